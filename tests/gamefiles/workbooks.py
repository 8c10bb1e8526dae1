"""Workbooks with number formats, formulas and hidden sheets, as programs write them."""

import io
import zipfile
from typing import NamedTuple

import xlsxwriter

NAMESPACES = (
    " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    + ' xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'
)
FILLS = ("FFFFFF", "FFCC00", "99CCFF")
STYLES = (
    '<office:automatic-styles><style:style style:name="hidden" style:family="table">'
    '<style:table-properties table:display="false"/></style:style>'
    + "".join(
        f'<style:style style:name="struck" style:family="{family}">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
        for family in ("table-cell", "text")
    )
    + '<style:style style:name="inherits" style:family="table-cell" '
    'style:parent-style-name="struck"/><style:style style:name="rule" style:family="table-cell">'
    '<style:map style:condition="cell-content()=1" style:apply-style-name="struck"/></style:style>'
    + "".join(
        f'<style:style style:name="{bold}{fill}" style:family="table-cell">'
        f'<style:table-cell-properties fo:background-color="#{fill}"/>'
        f'<style:text-properties fo:font-weight="{"bold" if bold else "normal"}"/></style:style>'
        for bold in (False, True)
        for fill in FILLS
    )
    + "".join(
        f'<style:style style:name="{ink}on{fill}" style:family="table-cell">'
        f'<style:table-cell-properties fo:background-color="{paper}"/>'
        f'<style:text-properties fo:color="#{ink}"/></style:style>'
        for ink in FILLS
        for fill, paper in (("", "transparent"), *((it, f"#{it}") for it in FILLS))
    )
    + "".join(
        f'<style:style style:name="script{script}" style:family="text">'
        f'<style:text-properties style:text-position="{position}"/></style:style>'
        for script, position in enumerate(("0% 100%", "super 58%", "-33% 58%"))
    )
    + "</office:automatic-styles>"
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


class Struck(NamedTuple):
    """With `kept`, the cell begins with that text, which is not struck out."""

    value: object
    kept: str = ""


class Dressed(NamedTuple):
    value: object
    bold: bool = False
    fill: str = FILLS[0]


class Inked(NamedTuple):
    value: object
    ink: str
    fill: str = ""


class Scripted(NamedTuple):
    """A text whose second part is on the line (0), raised (1) or lowered (2)."""

    first: str
    second: str
    script: int


class Merged(NamedTuple):
    value: object
    across: int = 1
    down: int = 1


class Looks(NamedTuple):
    """Rows and columns, counted from 0."""

    hidden_rows: tuple = ()
    hidden_columns: tuple = ()
    struck_rows: tuple = ()
    struck_columns: tuple = ()
    columns_with_a_rule: tuple = ()  # a conditional format that strikes out


PLAIN = Looks()


def written_xlsx(sheets, hidden=(), looks=PLAIN, **options):
    """Like every file from XlsxWriter, it asks to be recalculated on opening."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, **options}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.hide() if name in hidden else sheet.activate()
            stroke = book.add_format({"font_strikeout": True})
            for row in looks.hidden_rows:
                sheet.set_row(row, options={"hidden": True})
            for row in looks.struck_rows:
                sheet.set_row(row, None, stroke)
            for at in looks.hidden_columns:
                sheet.set_column(at, at, options={"hidden": True})
            for at in looks.struck_columns:
                sheet.set_column(at, at, None, stroke)
            for at in looks.columns_with_a_rule:
                rule = {"type": "cell", "criteria": "==", "value": 1, "format": stroke}
                sheet.conditional_format(0, at, 999, at, rule)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    _write(book, sheet, (row, column), cell)
    return content.getvalue()


def _write(book, sheet, at, cell):
    match cell:
        case Formatted(value, code):
            sheet.write(*at, value, book.add_format({"num_format": code}))
        case Formula(text, result):
            sheet.write_formula(*at, text, None, result)
        case Struck(value, ""):
            sheet.write(*at, value, book.add_format({"font_strikeout": True}))
        case Struck(value, kept):
            sheet.write_rich_string(*at, kept, book.add_format({"font_strikeout": True}), value)
        case Dressed(value, bold, fill):
            sheet.write(*at, value, book.add_format({"bold": bold, "bg_color": f"#{fill}"}))
        case Inked(value, ink, fill):
            filled = {"bg_color": f"#{fill}"} if fill else {}
            sheet.write(*at, value, book.add_format({"font_color": f"#{ink}", **filled}))
        case Scripted(first, second, script):
            sheet.write_rich_string(*at, first, book.add_format({"font_script": script}), second)
        case Merged(value, across, down):
            sheet.merge_range(*at, at[0] + down - 1, at[1] + across - 1, value)
        case _:
            sheet.write(*at, cell)


def written_ods(sheets, hidden=(), looks=PLAIN):
    """Only the content: no `mimetype` and no manifest."""

    def line(tag, at, hidden, styles, content=""):
        visibility = ' table:visibility="collapse"' * (at in hidden)
        style = f' table:default-cell-style-name="{styles[at]}"' if at in styles else ""
        return f"<table:table-{tag}{visibility}{style}>{content}</table:table-{tag}>"

    of_rows = dict.fromkeys(looks.struck_rows, "struck")
    of_columns = dict.fromkeys(looks.struck_columns, "struck")
    of_columns |= dict.fromkeys(looks.columns_with_a_rule, "rule")
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"hidden" if name in hidden else ""}">'
        + "".join(line("column", at, looks.hidden_columns, of_columns) for at in range(9))
        + "".join(
            line("row", at, looks.hidden_rows, of_rows, "".join(map(_cell, row)))
            for at, row in enumerate(rows)
        )
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped({"content.xml": ods_content(tables)})


def ods_content(tables):
    return (
        f"<office:document-content {NAMESPACES}>{STYLES}<office:body><office:spreadsheet>"
        f"{tables}</office:spreadsheet></office:body></office:document-content>"
    )


def _cell(cell, more=""):
    match cell:
        case Struck(value, ""):
            return _cell(value, 'table:style-name="inherits"')
        case Struck(value, kept):
            span = f'<text:span text:style-name="struck">{value}</text:span>'
            return _cell(Shown("string", kept + value, kept + span))
        case Dressed(value, bold, fill):
            return _cell(value, f'table:style-name="{bold}{fill}"')
        case Inked(value, ink, fill):
            return _cell(value, f'table:style-name="{ink}on{fill}"')
        case Scripted(first, second, script):
            span = f'<text:span text:style-name="script{script}">{second}</text:span>'
            return _cell(Shown("string", first + second, first + span))
        case Merged(value, across, down):
            spans = f'table:number-columns-spanned="{across}" table:number-rows-spanned="{down}"'
            return _cell(value, spans)
    if not isinstance(cell, Shown):
        cell = Shown("string" if isinstance(cell, str) else "float", cell, cell)
    name = f"{cell.kind}-value" if cell.kind in ("date", "time", "string") else "value"
    return (
        f'<table:table-cell office:value-type="{cell.kind}" office:{name}="{cell.value}" {more}>'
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
