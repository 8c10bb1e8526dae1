"""The survey of an xlsx file."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple
from xml.etree.ElementTree import Element

from terminal.gamefiles.parse.cells import Broken, Cell, Doubtful
from terminal.gamefiles.read import formats
from terminal.gamefiles.read.survey import (
    Correction,
    Survey,
    bare_tag,
    elements,
    failed,
    length,
    span,
    uncalculated,
)

STYLES = "xl/styles.xml"


class _Book(NamedTuple):
    string_lengths: list[int]
    styles: Mapping[str, Correction]
    stale: bool  # the program that wrote it asks for every formula to be worked out again


def survey(parts: Mapping[str, bytes]) -> dict[str, Survey]:
    links = elements(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target", "") for _, link in links}
    paths, epoch, stale = {}, formats.EPOCH, False
    for tag, element in elements(parts["xl/workbook.xml"]):
        if tag == "sheet":
            [link] = (value for name, value in element.items() if name.endswith("}id"))
            paths[element.attrib["name"]] = posixpath.join("/xl", targets[link]).lstrip("/").lower()
        if element.get("date1904") in ("1", "true"):
            epoch = formats.MAC_EPOCH
        stale |= element.get("fullCalcOnLoad") in ("1", "true")
    strings = elements(parts.get("xl/sharedstrings.xml", b"<none/>"), "si")
    book = _Book(
        [length(string) for tag, string in strings if tag == "si"],
        {
            style: partial(formats.by_xlsx_format, code, epoch)
            for style, code in _formats(parts.get(STYLES, b"<none/>"))
        },
        stale,
    )
    sheets = {path: _sheet(parts[path], book) for path in set(paths.values())}
    return {name: sheets[path] for name, path in paths.items()}


def _formats(styles: bytes) -> Iterator[tuple[str, str]]:
    """Each cell style that has a number format, with that format."""
    codes = {str(number): code for number, code in formats.BUILT_IN.items()}
    section, style = "", 0
    for tag, element in elements(styles):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            codes[element.get("numFmtId", "")] = element.get("formatCode", "")
        elif (section, tag) == ("cellXfs", "xf"):
            code = codes.get(element.get("numFmtId", ""), "")
            if code.lower() not in ("", "general", "@"):
                yield str(style), code
            style += 1


def _sheet(sheet: bytes, book: _Book) -> Survey:
    found = Survey()
    number, column = 0, -1
    for tag, element in elements(sheet, "c"):
        if tag == "row":
            number, column = int(element.get("r", number + 1)), -1
        elif tag == "c":
            address = element.get("r")
            number, column = _position(address) if address else (number, column + 1)
            if len(element):  # not only a border or a colour
                where = span(number, number + 1), span(column, column + 1)
                found.add(*where, *_cell(element, book))
        elif tag == "mergeCell":
            corners = [_position(corner) for corner in element.attrib["ref"].split(":")]
            (top, left), (bottom, _) = corners[0], corners[-1]
            found.merged.append((range(top, bottom + 1), left))
    return found


def _cell(cell: Element, book: _Book) -> tuple[int, Correction | None]:
    """How many letters the cell borrows from the shared strings, and how to correct it."""
    content = {bare_tag(child): child.text for child in cell}
    kind, value = cell.get("t"), content.get("v")
    letters = book.string_lengths[int(value)] if kind == "s" and value else 0
    style = book.styles.get(cell.get("s", "0")) if value and kind in (None, "n", "d") else None
    if kind == "e":
        return 0, failed
    if "f" not in content:
        return letters, style
    # Programs that cannot work a formula out save nothing for it, or 0.
    if (not value and kind != "str") or (book.stale and value == "0"):
        return 0, uncalculated
    return letters, _stale(style) if book.stale and value else style


@lru_cache
def _stale(style: Correction | None) -> Correction:
    def correct(held: Cell) -> Cell:
        cell = style(held) if style else held
        return cell if isinstance(cell, Broken | Doubtful) else Doubtful(cell, None)

    return correct


def _position(address: str) -> tuple[int, int]:
    letters, number = re.findall(r"[A-Z]+|[0-9]+", address[:20].upper())
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(number), column - 1
