"""Workbooks with number formats, formulas and hidden sheets, as programs write them."""

import io
import zipfile
from typing import NamedTuple

import xlsxwriter

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)
HIDING = (
    '<office:automatic-styles><style:style style:name="hidden" style:family="table">'
    '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
)


class Formatted(NamedTuple):
    value: object
    code: str | int


class Formula(NamedTuple):
    text: str
    result: object = 0


class Shown(NamedTuple):
    """An ods cell."""

    kind: str
    value: object
    text: str


def written_xlsx(sheets, hidden=(), **options):
    """Like every file from XlsxWriter, it asks to be recalculated on opening."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, **options}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.hide() if name in hidden else sheet.activate()
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, Formatted):
                        style = book.add_format({"num_format": cell.code})
                        sheet.write(row, column, cell.value, style)
                    elif isinstance(cell, Formula):
                        sheet.write_formula(row, column, cell.text, None, cell.result)
                    else:
                        sheet.write(row, column, cell)
    return content.getvalue()


def written_ods(sheets, hidden=()):
    """Only the content: no `mimetype` and no manifest."""
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"hidden" if name in hidden else ""}">'
        + "".join(f"<table:table-row>{''.join(map(_cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped({"content.xml": ods_content(tables)})


def ods_content(tables):
    return (
        f"<office:document-content {NAMESPACES}>{HIDING}<office:body><office:spreadsheet>"
        f"{tables}</office:spreadsheet></office:body></office:document-content>"
    )


def _cell(cell):
    if not isinstance(cell, Shown):
        cell = Shown("string" if isinstance(cell, str) else "float", cell, cell)
    name = f"{cell.kind}-value" if cell.kind in ("date", "time", "string") else "value"
    return (
        f'<table:table-cell office:value-type="{cell.kind}" office:{name}="{cell.value}">'
        f"<text:p>{cell.text}</text:p></table:table-cell>"
    )


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def edited(workbook, name, old, new):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {it: archive.read(it) for it in archive.namelist()}
    assert old in parts[name]
    return zipped(parts | {name: parts[name].replace(old, new)})
