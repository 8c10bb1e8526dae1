"""The survey of an ods file."""

from functools import partial
from xml.etree.ElementTree import Element

from terminal.gamefiles.read import formats
from terminal.gamefiles.read.survey import (
    Correction,
    Survey,
    elements,
    failed,
    length,
    span,
    uncalculated,
)

CONTENT = "content.xml"
LABELS = {
    "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": b"<manifest/>",
}

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ODS_CELLS = ("table-cell", "covered-table-cell")


def survey(content: bytes) -> dict[str, Survey]:
    sheets: dict[str, Survey] = {}
    found, rows, columns = Survey(), range(1, 1), range(0)
    for tag, element in elements(content, *_ODS_CELLS):
        if tag == "table":
            found, rows = Survey(), range(1, 1)
            if name := element.get(f"{_TABLE}name"):
                sheets[name] = found
        elif tag == "table-row":
            rows, columns = _next(rows, element.get(f"{_TABLE}number-rows-repeated")), range(0)
        elif tag in _ODS_CELLS:
            columns = _next(columns, element.get(f"{_TABLE}number-columns-repeated"))
            _add_ods_cell(found, rows, columns, element)
    return sheets


def _add_ods_cell(found: Survey, rows: range, columns: range, cell: Element) -> None:
    has_value = any(name.startswith(_OFFICE) for name in cell.attrib)
    formula = cell.get(f"{_TABLE}formula", "")
    if not has_value and not formula:
        return
    kind = cell.get(f"{_OFFICE}value-type")
    correct: Correction | None = None
    if cell.get(f"{_CALC}value-type") == "error":
        correct = failed
    elif not has_value and len(cell) == 0:
        correct = uncalculated
    elif kind in ("float", "currency", "percentage", "date", "time"):
        shows = "".join(text for line in cell.iterfind(f"{_TEXT}p") for text in line.itertext())
        if kind != "float" or shows != cell.get(f"{_OFFICE}value"):
            correct = partial(formats.by_ods_text, kind, shows)
    spaces = sum(int(it.get(f"{_TEXT}c", 1)) for it in cell.iter(f"{_TEXT}s"))
    letters = max(length(cell) + spaces, len(cell.get(f"{_OFFICE}string-value", "")), len(formula))
    found.add(rows, columns, letters, correct)
    if merged := cell.get(f"{_TABLE}number-rows-spanned"):
        found.merged.append((range(rows.start, rows.start + int(merged)), columns.start))


def _next(before: range, repeated: str | None) -> range:
    return span(before.stop, before.stop + max(1, int(repeated or 1)))
