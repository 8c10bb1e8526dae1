"""The reader of xlsx (ECMA-376, part 1, section 18)."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from terminal.gamefiles.parse.cells import (
    FAILED_FORMULA,
    UNCALCULATED,
    Broken,
    Cell,
    Formatted,
    exactly,
    struck,
)
from terminal.gamefiles.parse.grid import BOLD, Look, Mark
from terminal.gamefiles.read import formats
from terminal.gamefiles.read.markup import bare_tag, elements
from terminal.gamefiles.read.sheet import EVERY, Sheet, Size
from terminal.wording import phrase

_YES = ("1", "true")
_NO_PART = b"<none/>"
_ADDRESS = re.compile(r"\$?([A-Z]{0,7})\$?([0-9]{0,12})")
_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")
_WHITE = re.compile("rgb=(..)?FFFFFF|theme=0|indexed=[19]", re.IGNORECASE)
_BLACK = re.compile("^(rgb=(..)?000000|theme=1|indexed=[08])$")
_SHOWN_TWO_WAYS = Broken(
    phrase(
        "This cell lacks the format of its row or column, and spreadsheets differ in how they "
        "show that. Format it as text and type what you mean."
    )
)


class _Style(NamedTuple):
    code: str = ""  # the number format
    is_struck: bool = False
    look: Look = ()
    is_centred_across: bool = False
    is_invisible: bool = False


_PLAIN = _Style()


class _Text(NamedTuple):
    letters: str | Broken
    is_struck: bool = False  # in part, by that part's own font
    takes_font: bool = True  # some part has no font of its own, and takes the cell's


def sheets(parts: Mapping[str, bytes]) -> Iterator[Sheet]:
    links = elements(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target", "") for _, link in links}
    reader, size, listed = _Reader(parts), Size(), {}
    for tag, element in elements(parts["xl/workbook.xml"]):
        if tag == "sheet":
            [link] = (value for name, value in element.items() if name.endswith("}id"))
            path = posixpath.join("/xl", targets[link]).lstrip("/").lower()
            hidden = element.get("state", "visible") != "visible"
            listed[path] = Sheet(element.attrib["name"], hidden, size)
        if element.get("date1904") in _YES:
            reader.epoch = formats.MAC_EPOCH
        reader.is_stale |= element.get("fullCalcOnLoad") in _YES
    for path, sheet in listed.items():
        reader.fill(sheet, parts[path])
        yield sheet


class _Reader:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        self.epoch = formats.EPOCH
        self.is_stale = False  # the program that wrote it asks for formulas to be worked out again
        strings = elements(parts.get("xl/sharedstrings.xml", _NO_PART), "si")
        self._strings = [_text(string) for tag, string in strings if tag == "si"]
        self._styles: dict[str, _Style] = {}
        self._rule_strikes: list[bool] = []  # for each style that a conditional format can apply
        self._row_style: str | None = None
        self._column_styles: list[tuple[range, str]] = []
        self._read_styles(parts.get("xl/styles.xml", _NO_PART))

    def _read_styles(self, part: bytes) -> None:
        codes = {str(number): code for number, code in formats.BUILT_IN.items()}
        fonts: dict[str, _Style] = {}
        inks: dict[str, Look | None] = {}  # each font's colour, named as a fill is
        fills: dict[str, Look] = {}
        in_cell_styles = False
        for tag, element in elements(part, "font", "fill", "xf", "dxf"):
            if tag == "numFmt":
                codes[element.get("numFmtId", "")] = element.get("formatCode", "")
            elif tag == "font":
                bold = (BOLD,) * _has(element, "b")
                fonts[str(len(fonts))] = _Style(is_struck=_has(element, "strike"), look=bold)
                inks[str(len(inks))] = _colour(element.find("{*}color"))
            elif tag == "fill":
                solid = element.find("{*}patternFill[@patternType='solid']/{*}fgColor")
                fills[str(len(fills))] = _colour(solid) or ()
            elif tag == "dxf":
                self._rule_strikes.append(_has(element, "strike"))
            elif tag in ("cellStyleXfs", "cellXfs"):
                in_cell_styles = tag == "cellXfs"  # these repeat what they take from a named style
            elif tag == "xf" and in_cell_styles:
                code = codes.get(element.get("numFmtId", ""), "")
                font = fonts.get(element.get("fontId", "0"), _Style())
                fill = fills.get(element.get("fillId", "0"), ())
                self._styles[str(len(self._styles))] = _Style(
                    "" if code.lower() in ("general", "@") else code,
                    font.is_struck,
                    font.look + fill,
                    element.find("{*}alignment[@horizontal='centerContinuous']") is not None,
                    is_invisible=inks.get(element.get("fontId", "0")) == fill,
                )

    def fill(self, sheet: Sheet, part: bytes) -> None:
        rows, columns = range(1), range(0)
        self._row_style, self._column_styles = None, []
        centred: list[tuple[range, range]] = []
        for tag, element in elements(part, "c", "conditionalFormatting"):
            if tag == "c":
                columns = range(columns.stop, columns.stop + 1)
                if address := element.get("r"):
                    rows, columns = _area(address)
                if len(element):  # not only a border or a colour
                    self._put(sheet, rows, columns, element)
                if self._styles.get(element.get("s", "0"), _PLAIN).is_centred_across:
                    _centre(centred, rows, columns, is_filled=len(element) > 0)
            elif tag == "row":
                number = int(element.get("r", rows.stop))
                rows, columns = range(number, number + 1), range(0)
                self._row_style = element.get("s") if element.get("customFormat") in _YES else None
                if _is_hidden(element, "ht"):
                    sheet.mark(Mark.HIDDEN_ROW, rows, EVERY)
            elif tag == "col":
                self._column(sheet, element)
            elif tag == "mergeCell":
                sheet.mark(Mark.MERGED, *_area(element.attrib["ref"]))
            elif tag == "conditionalFormatting":
                for area in self._struck_by_rule(element):
                    sheet.mark(Mark.STRUCK_BY_RULE, *_area(area))
        _mark_merged(sheet, centred)

    def _column(self, sheet: Sheet, element: Element) -> None:
        columns = range(int(element.get("min", 1)) - 1, int(element.get("max", 0)))
        self._column_styles.append((columns, element.get("style", "0")))
        if _is_hidden(element, "width"):
            sheet.mark(Mark.HIDDEN_COLUMN, EVERY, columns)

    def _style_around(self, column: int) -> _Style:
        """LibreOffice gives this to a cell with no style of its own, and Excel does not."""
        at = bisect_right(self._column_styles, column, key=lambda it: it[0].stop)
        styles = (style for columns, style in self._column_styles[at : at + 1] if column in columns)
        return self._styles.get(self._row_style or next(styles, "0"), _Style())

    def _struck_by_rule(self, rules: Element) -> list[str]:
        numbers = (int(it.attrib["dxfId"]) for it in rules if "dxfId" in it.attrib)
        strikes = any(self._rule_strikes[it : it + 1] == [True] for it in numbers)
        strikes |= _has(rules, "strike")  # a rule that looks at another sheet holds its own style
        areas = rules.get("sqref") or rules.findtext("{*}sqref") or ""
        return areas.split() if strikes else []

    def _put(self, sheet: Sheet, rows: range, columns: range, element: Element) -> None:
        content = {bare_tag(child): child for child in element}
        kind = element.get("t", "n")
        saved = (content["v"].text or "") if "v" in content else ""
        style = self._styles.get(element.get("s", "0"), _PLAIN)
        code, is_struck = style.code, style.is_struck
        around = _Style() if element.get("s") else self._style_around(columns.start)
        is_struck |= around.is_struck
        value: Cell
        if "is" in content or (kind == "s" and saved):
            text = _text(content["is"]) if "is" in content else self._strings[int(saved)]
            value, is_struck = text.letters, text.is_struck or (is_struck and text.takes_font)
        elif kind == "e":
            value = FAILED_FORMULA
        # Programs that cannot work a formula out save nothing for it, or 0.
        elif "f" in content and ((not saved and kind != "str") or (self.is_stale and saved == "0")):
            value = UNCALCULATED
        else:
            value = formats.held(kind, _unescaped(saved))
            if "f" in content and self.is_stale:
                sheet.mark(Mark.STALE, rows, columns)
        cell = formats.by_code(value, code, self.epoch)
        if around.code not in ("", code) and not _is_plain(
            formats.by_code(value, around.code), value
        ):
            cell = _SHOWN_TWO_WAYS
        sheet.put(rows, columns, struck(cell) if is_struck else cell, around.look or style.look)
        if style.is_invisible:
            sheet.mark(Mark.INVISIBLE, rows, columns)


def _centre(areas: list[tuple[range, range]], rows: range, at: range, is_filled: bool) -> None:
    """With "centre across selection", a text spreads over empty cells and looks merged."""
    if is_filled:
        areas.append((rows, at))
    elif areas and areas[-1][0] == rows and areas[-1][1].stop == at.start:
        areas[-1] = rows, range(areas[-1][1].start, at.stop)


def _mark_merged(sheet: Sheet, areas: list[tuple[range, range]]) -> None:
    for rows, columns in areas:
        if len(columns) > 1:
            sheet.mark(Mark.MERGED, rows, columns)


def _is_plain(cell: Cell, value: Cell) -> bool:
    """Whether the format only pads the value."""
    if isinstance(cell, Formatted) and isinstance(value, float):
        return cell.figures == exactly(value)
    return cell == value


def _text(string: Element) -> _Text:
    runs, is_struck, takes_font = [], False, False
    for run in (string, *(child for child in string if bare_tag(child) == "r")):
        content = {bare_tag(child): child for child in run}
        piece = (content["t"].text or "") if "t" in content else ""
        level = content["rPr"].find("{*}vertAlign") if "rPr" in content else None
        runs.append((piece, level is not None and level.get("val") != "baseline"))
        if piece.strip():
            is_struck |= "rPr" in content and _has(content["rPr"], "strike")
            takes_font |= "rPr" not in content
    if len(runs) > 1 and formats.joins_digits(runs):
        return _Text(formats.RAISED_DIGITS)
    return _Text(_unescaped("".join(piece for piece, _ in runs)), is_struck, takes_font)


def _unescaped(letters: str) -> str:
    return _ESCAPE.sub(lambda it: chr(int(it[1], 16)), letters) if "_x" in letters else letters


def _has(font: Element, tag: str) -> bool:
    return any(it.get("val", "1") in _YES for it in font.iterfind(f".//{{*}}{tag}"))


def _colour(colour: Element | None) -> Look | None:
    """None if it is not set. White has no name, like the paper."""
    name = "" if colour is None else " ".join(sorted(map("=".join, colour.items())))
    if not name:
        return None
    return () if _WHITE.fullmatch(name) else (_BLACK.sub("black", name),)


def _is_hidden(line: Element, size: str) -> bool:
    return line.get("hidden") in _YES or float(line.get(size) or 1) == 0


def _area(reference: str) -> tuple[range, range]:
    """The rows and columns of `B2`, `B2:C9`, `B:C` or `2:9`."""
    first, _, last = reference.upper().partition(":")
    top, left = _position(first)
    bottom, right = _position(last) if last else (top, left)
    return range(top, bottom + 1) if top else EVERY, range(left - 1, right) if left else EVERY


def _position(address: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(address)):
        raise ValueError("no such address")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2] or 0), column
