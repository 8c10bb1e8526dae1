"""The reader of ods (OpenDocument 1.3, part 3, section 9)."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from terminal.gamefiles import limits
from terminal.gamefiles.parse.cells import FAILED_FORMULA, UNCALCULATED, Cell, struck
from terminal.gamefiles.parse.grid import BOLD, Look, Mark, too_large
from terminal.gamefiles.read import formats
from terminal.gamefiles.read.markup import elements
from terminal.gamefiles.read.sheet import EVERY, Sheet, Size

CONTENT = "content.xml"

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_CELLS = ("table-cell", "covered-table-cell")
_VALUES = {"value": "n", "date-value": "d", "time-value": "t", "boolean-value": "b"}
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_PAPER = "#ffffff"
_DEEPEST_STYLE = 20  # ends the search in styles that inherit from each other


class _Run(NamedTuple):
    """A piece of a paragraph."""

    text: str
    times: int = 1
    is_struck: bool = False
    is_off_line: bool = False  # raised or lowered


class _Styles:
    def __init__(self) -> None:
        self.look, self.is_invisible = cache(self._look), cache(self._is_invisible)
        self._styles: dict[tuple[str | None, str | None], tuple[str | None, dict[str, str]]] = {}

    def add(self, style: Element) -> None:
        properties = {name: value for part in style for name, value in part.items()}
        applied = (it.get(f"{_STYLE}apply-style-name") for it in style.iterfind(f"{_STYLE}map"))
        # LibreOffice may save either of the two alone.
        strokes = [properties.get(f"{_STYLE}text-line-through-{it}") for it in ("style", "type")]
        is_automatic = properties.get(f"{_STYLE}use-window-font-color") == "true"
        kept = {
            "stroke": "none" if "none" in strokes else strokes[0] or strokes[1],
            "display": properties.get(f"{_TABLE}display"),
            "weight": properties.get(f"{_FO}font-weight"),
            "fill": properties.get(f"{_FO}background-color"),
            "ink": "auto" if is_automatic else properties.get(f"{_FO}color"),
            "level": properties.get(f"{_STYLE}text-position", "").partition(" ")[0],
            "rule": "strikes" if any(self.strikes("table-cell", it) for it in applied) else None,
        }
        self._styles[style.get(f"{_STYLE}family"), style.get(f"{_STYLE}name")] = (
            style.get(f"{_STYLE}parent-style-name"),
            {name: value for name, value in kept.items() if value},
        )

    def get(self, family: str, name: str | None, wanted: str) -> str | None:
        for _ in range(_DEEPEST_STYLE):
            name, properties = self._styles.get((family, name), (None, {}))
            if wanted in properties or not name:
                return properties.get(wanted)
        return None

    def strikes(self, family: str, name: str | None, inherited: bool = False) -> bool:
        stroke = self.get(family, name, "stroke")
        return stroke != "none" if stroke else inherited

    def _look(self, name: str | None) -> Look:
        is_bold = self.get("table-cell", name, "weight") in ("bold", "600", "700", "800", "900")
        fill = self._fill(name)
        return (BOLD,) * is_bold + (fill,) * (fill != _PAPER)

    def _is_invisible(self, name: str | None) -> bool:
        return (self.get("table-cell", name, "ink") or "").lower() == self._fill(name)

    def _fill(self, name: str | None) -> str:
        fill = self.get("table-cell", name, "fill") or _PAPER
        return fill.lower().replace("transparent", _PAPER)


def sheets(parts: Mapping[str, bytes]) -> list[Sheet]:
    styles, size, found = _Styles(), Size(), []
    for tag, element in elements(parts.get("styles.xml", b"<none/>"), "style"):
        if tag == "style":
            styles.add(element)
    reader = _Reader(Sheet("", False, size), styles)
    for tag, element in elements(parts[CONTENT], "style", *_CELLS):
        if tag in _CELLS:
            reader.cell(element)
        elif tag == "table-row":
            reader.row(element)
        elif tag == "table-column":
            reader.column(element)
        elif tag == "style":
            styles.add(element)
        elif tag == "table":
            hidden = styles.get("table", element.get(f"{_TABLE}style-name"), "display") == "false"
            reader = _Reader(Sheet(element.get(f"{_TABLE}name", ""), hidden, size), styles)
            found.append(reader.sheet)
    return [sheet for sheet in found if sheet.name]  # one with no name is a link's cache


class _Reader:
    """Follows one sheet's columns, rows and cells. Each may stand for many equal ones."""

    def __init__(self, sheet: Sheet, styles: _Styles) -> None:
        self.sheet, self._styles = sheet, styles
        self._rows, self._columns = range(1, 1), range(0)
        self._row_style: str | None = None
        self._column_styles: list[tuple[range, str | None]] = []

    def column(self, column: Element) -> None:
        self._columns = _next(self._columns, column, "columns")
        self._column_styles.append((self._columns, column.get(f"{_TABLE}default-cell-style-name")))
        if column.get(f"{_TABLE}visibility", "visible") != "visible":
            self.sheet.mark(Mark.HIDDEN_COLUMN, EVERY, self._columns)

    def row(self, row: Element) -> None:
        self._rows, self._columns = _next(self._rows, row, "rows"), range(0)
        self._row_style = row.get(f"{_TABLE}default-cell-style-name")
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            self.sheet.mark(Mark.HIDDEN_ROW, self._rows, EVERY)

    def cell(self, cell: Element) -> None:
        rows, self._columns = self._rows, _next(self._columns, cell, "columns")
        top, left = rows.start, self._columns.start
        down = int(cell.get(f"{_TABLE}number-rows-spanned", 1))
        across = int(cell.get(f"{_TABLE}number-columns-spanned", 1))
        if down > 1 or across > 1:
            self.sheet.mark(Mark.MERGED, range(top, top + down), range(left, left + across))
        if len(cell) or cell.get(f"{_OFFICE}value-type") or cell.get(f"{_TABLE}formula"):
            for columns, style in self._styled(cell.get(f"{_TABLE}style-name") or self._row_style):
                self.sheet.put(rows, columns, self._shown(cell, style), self._styles.look(style))
                if self._styles.get("table-cell", style, "rule"):
                    self.sheet.mark(Mark.STRUCK_BY_RULE, rows, columns)
                if self._styles.is_invisible(style):
                    self.sheet.mark(Mark.INVISIBLE, rows, columns)

    def _styled(self, own: str | None) -> Iterator[tuple[range, str | None]]:
        """The columns of a repeated cell. With no style of its own, it takes each column's."""
        start, stop = self._columns.start, self._columns.stop
        at = bisect_right(self._column_styles, start, key=lambda it: it[0].stop)
        while not own and start < stop and at < len(self._column_styles):
            columns, style = self._column_styles[at]
            yield range(start, min(stop, columns.stop)), style
            start, at = columns.stop, at + 1
        if start < stop:
            yield range(start, stop), own

    def _shown(self, cell: Element, style: str | None) -> Cell:
        if cell.get(f"{_CALC}value-type") == "error":
            return FAILED_FORMULA
        is_struck = self._styles.strikes("table-cell", style)
        lines = [[*self._runs(line, is_struck)] for line in cell.iterfind(f"{_TEXT}p")]
        if sum(len(run.text) * run.times for line in lines for run in line) > limits.FILE_BYTES:
            raise too_large()
        for line in lines:
            if line[1:] and formats.joins_digits((run.text, run.is_off_line) for run in line):
                return formats.RAISED_DIGITS
        shows = "\n".join("".join(run.text * run.times for run in line) for line in lines)
        values = (
            formats.held(kind, saved)
            for name, kind in _VALUES.items()
            if (saved := cell.get(f"{_OFFICE}{name}"))
        )
        value = next(values, cell.get(f"{_OFFICE}string-value") or shows)
        if lines:
            value = formats.by_text(value, shows)
            is_struck = any(run.is_struck and run.text.strip() for line in lines for run in line)
        elif cell.get(f"{_OFFICE}value-type") == "percentage":
            value = formats.by_code(value, "0.##########%")
        elif cell.get(f"{_TABLE}formula") and not cell.get(f"{_OFFICE}value-type"):
            return UNCALCULATED
        return struck(value) if is_struck else value

    def _runs(self, text: Element, is_struck: bool) -> Iterator[_Run]:
        family = "paragraph" if text.tag == f"{_TEXT}p" else "text"
        style = text.get(f"{_TEXT}style-name")
        is_struck = self._styles.strikes(family, style, is_struck)
        is_off_line = self._styles.get(family, style, "level") not in (None, "0%")
        yield _Run(text.text or "", 1, is_struck, is_off_line)
        for child in text:
            if child.tag in _SPACES:
                yield _Run(_SPACES[child.tag], max(1, int(child.get(f"{_TEXT}c", 1))))
            elif child.tag.startswith(_TEXT):
                yield from self._runs(child, is_struck)
            yield _Run(child.tail or "", 1, is_struck, is_off_line)


def _next(before: range, element: Element, what: str) -> range:
    times = int(element.get(f"{_TABLE}number-{what}-repeated") or 1)
    return range(before.stop, before.stop + max(1, times))
