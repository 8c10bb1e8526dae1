"""What calamine does not tell about a workbook, read from its XML beforehand.

Calamine fills a sheet's whole rectangle, so one far-away cell can exhaust the memory. It also
gives a failed formula as an empty cell, and a merged cell's value to its first row only, and
knows nothing of a number format that shows 3 as 3+.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Survey:
    """One sheet. Rows count from 1, as they are shown, and columns from 0."""

    height: int = 0
    width: int = 0
    letters: int = 0  # with every repeated text counted each time
    failed: list[tuple[range, range]] = field(default_factory=list)  # rows, columns
    merged: list[tuple[range, int]] = field(default_factory=list)  # rows, column
    plussed: list[tuple[range, range]] = field(default_factory=list)  # rows, columns

    def add(self, rows: range, columns: range, letters: int, failed: bool) -> None:
        self.height = max(self.height, rows.stop - 1)
        self.width = max(self.width, columns.stop)
        self.letters += letters * len(rows) * len(columns)
        if failed:
            self.failed.append((rows, columns))


def survey(parts: Mapping[str, bytes]) -> dict[str, Survey]:
    """The sheets by name, from the unpacked files of an ods or xlsx."""
    if "content.xml" in parts:
        sheets = fromstring(parts["content.xml"]).iter(f"{_TABLE}table")
        return {sheet.attrib[f"{_TABLE}name"]: _ods_sheet(sheet) for sheet in sheets}
    strings = fromstring(parts.get("xl/sharedstrings.xml", b"<none/>"))
    lengths = [_length(string) for string in strings]
    formats = _xlsx_formats(fromstring(parts.get("xl/styles.xml", b"<none/>")))
    return {
        name: _xlsx_sheet(fromstring(parts[at]), lengths, formats)
        for name, at in _xlsx_paths(parts)
    }


def _ods_sheet(sheet: Element) -> Survey:
    found = Survey()
    rows = range(1, 1)
    for row in sheet.iter(f"{_TABLE}table-row"):
        rows = _next(rows, row.get(f"{_TABLE}number-rows-repeated"))
        columns = range(0)
        for cell in row:
            columns = _next(columns, cell.get(f"{_TABLE}number-columns-repeated"))
            has_value = any(name.startswith(_OFFICE) for name in cell.attrib)
            if has_value or cell.get(f"{_TABLE}formula"):
                never_worked_out = not has_value and len(cell) == 0
                failed = never_worked_out or cell.get(f"{_CALC}value-type") == "error"
                found.add(rows, columns, _length(cell), failed)
                is_number = cell.get(f"{_OFFICE}value-type") == "float"
                if is_number and cell.findtext("{*}p", "").rstrip().endswith("+"):
                    found.plussed.append((rows, columns))
                if span := cell.get(f"{_TABLE}number-rows-spanned"):
                    found.merged.append((range(rows.start, rows.start + int(span)), columns.start))
    return found


def _xlsx_paths(parts: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    links = fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    for sheet in fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        [link] = (value for name, value in sheet.items() if name.endswith("}id"))
        yield sheet.attrib["name"], posixpath.join("/xl", targets[link]).lstrip("/").lower()


def _xlsx_formats(styles: Element) -> dict[str, str]:
    """Cell style -> number format, for the formats that contain a plus."""
    formats = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = {it.get("numFmtId"): it.get("formatCode", "") for it in formats}
    used = (codes.get(it.get("numFmtId"), "") for it in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(style): code for style, code in enumerate(used) if "+" in code}


def _shows_a_plus(code: str, number: float) -> bool:
    """Whether the number format `code` shows this number with a trailing plus.

    A format's second part is for negative numbers, and its third for zero.
    """
    parts = dict(enumerate(code.split(";")))
    return parts.get((number < 0) + 2 * (number == 0), parts[0]).rstrip('" \\').endswith("+")


def _xlsx_sheet(sheet: Element, string_lengths: list[int], formats: Mapping[str, str]) -> Survey:
    found = Survey()
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.get("r", number + 1)), -1
        for cell in row:
            number, column = _position(cell.attrib["r"]) if cell.get("r") else (number, column + 1)
            content = {child.tag.rpartition("}")[2]: child.text for child in cell}
            if not content:
                continue  # only a border or a colour
            kind, value = cell.get("t"), content.get("v")
            never_worked_out = "f" in content and not value and kind != "str"
            letters = string_lengths[int(value)] if kind == "s" and value else 0
            rows, columns = range(number, number + 1), range(column, column + 1)
            found.add(rows, columns, letters, kind == "e" or never_worked_out)
            code = formats.get(cell.get("s", "0"))
            if code and value and kind in (None, "n") and _shows_a_plus(code, float(value)):
                found.plussed.append((rows, columns))
    for merge in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
        corners = [_position(corner) for corner in merge.attrib["ref"].split(":")]
        (top, column), (bottom, _) = corners[0], corners[-1]
        found.merged.append((range(top, bottom + 1), column))
    return found


def _position(address: str) -> tuple[int, int]:
    letters, number = re.findall(r"[A-Z]+|[0-9]+", address.upper())
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(number), column - 1


def _next(before: range, repeated: str | None) -> range:
    return range(before.stop, before.stop + max(1, int(repeated or 1)))


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))
