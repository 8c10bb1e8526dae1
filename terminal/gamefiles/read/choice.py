"""Which of a workbook's sheets are the tables."""

from collections.abc import Sequence

from terminal.gamefiles.keywords import PRIVATE, TABLES, loosely
from terminal.gamefiles.parse.cells import shown
from terminal.gamefiles.parse.grid import likeness_to_header
from terminal.gamefiles.read.names import Named, table_named
from terminal.gamefiles.read.sheet import Sheet

_NUMBERS_COVER = ("export summary", "обзор экспорта")


def is_private(sheet: Sheet) -> bool:
    """Whether it is the master's own, or the cover that Numbers adds."""
    return sheet.name.startswith(PRIVATE) or loosely(sheet.name) in _NUMBERS_COVER


def sheet_of(table: str, sheets: Sequence[Sheet]) -> Sheet:
    """The table's sheet, in a file that holds only that table. Of equals, the first."""

    def rank(sheet: Sheet) -> tuple[bool, ...]:
        named = table_named(sheet.name)
        ours = named is not None and named.table == table
        visible = not sheet.hidden
        headed = (ours or not named) and _has_header(table, sheet)
        exact = named == Named(table, exact=True)
        return visible and ours, visible and headed, exact, ours, headed, visible

    return max(sheets, key=rank)


def tables_in(sheets: Sequence[Sheet]) -> dict[str, Named]:
    """The sheets that are named as tables, by name. A hidden one gives way to a visible one."""
    named = [(sheet, it) for sheet in sheets if (it := table_named(sheet.name))]
    seen = {it.table for sheet, it in named if not sheet.hidden}
    return {sheet.name: it for sheet, it in named if not sheet.hidden or it.table not in seen}


def _has_header(table: str, sheet: Sheet) -> bool:
    # On a cover, "Оружие" alone is a title, though it could head the names.
    return any(
        likeness_to_header(table, cells) > 1 + any(TABLES.meaning(shown(it)) for it in cells)
        for cells in sheet.top()
    )
