"""Which of a workbook's sheets are the tables."""

from terminal.gamefiles.keywords import PRIVATE, TABLES, loosely
from terminal.gamefiles.parse.cells import shown
from terminal.gamefiles.parse.grid import likeness_to_header
from terminal.gamefiles.read.names import Named, table_named
from terminal.gamefiles.read.workbook import Workbook

_NUMBERS_COVER = ("export summary", "обзор экспорта")


def own_sheets(book: Workbook) -> list[str]:
    """The sheets that hold something, except private ones and the cover that Numbers adds."""
    return [
        sheet
        for sheet in book.filled_sheets
        if not sheet.startswith(PRIVATE) and loosely(sheet) not in _NUMBERS_COVER
    ]


def sheet_of(table: str, book: Workbook) -> str | None:
    """The table's sheet, in a file that holds only that table. Of equals, the first."""

    def rank(sheet: str) -> tuple[bool, ...]:
        named = table_named(sheet)
        ours = named is not None and named.table == table
        visible = sheet not in book.hidden_sheets
        headed = (ours or not named) and _has_header(table, book, sheet)
        exact = named == Named(table, exact=True)
        return visible and ours, visible and headed, exact, ours, headed, visible

    sheets = own_sheets(book)
    return max(sheets, key=rank) if len(sheets) > 1 else next(iter(sheets), None)


def tables_in(book: Workbook) -> dict[str, Named]:
    """The sheets that are named as tables. A hidden one gives way to a visible one."""
    named = {sheet: it for sheet in own_sheets(book) if (it := table_named(sheet))}
    seen = {it.table for sheet, it in named.items() if sheet not in book.hidden_sheets}
    return {
        sheet: it
        for sheet, it in named.items()
        if sheet not in book.hidden_sheets or it.table not in seen
    }


def _has_header(table: str, book: Workbook, sheet: str) -> bool:
    # On a cover, "Оружие" alone is a title, though it could head the names.
    return any(
        likeness_to_header(table, cells) > 1 + any(TABLES.meaning(shown(it)) for it in cells)
        for _, cells in book.top(sheet)
    )
