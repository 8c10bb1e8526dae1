"""A grid of cells -> rows of values, each of which remembers where it stands."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from terminal.gamefiles.keywords import YES_NO, loosely
from terminal.gamefiles.parse.cells import Cell, doubt, is_blank, shown, split
from terminal.gamefiles.parse.columns import COLUMNS, HEADINGS, ONCE_UNREAD
from terminal.gamefiles.parse.grid import GridRow, column_letters, header_index
from terminal.gamefiles.parse.header import LINK, find_columns
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.wording import Words, phrase

_TOTALS = ("total", "grand total", "итого", "итог", "всего")
_LAST_NUMBER = re.compile(r"/([0-9]{1,12})(/[^0-9]*)?$")


@dataclass(slots=True)
class Row:
    place: Place
    headings: Mapping[str, str]
    cells: Mapping[str, Cell]  # by column, without the blank ones
    values: dict[str, Any] = field(default_factory=dict)  # parsed cells, without the bad ones
    joinrpg_number: int | None = None

    @property
    def id(self) -> str:
        return str(self.values.get("id") or self.values.get("name", ""))

    def at(self, column: str) -> Place:
        return self.place._replace(column=self.headings.get(column, column))


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    complete: bool = True  # False if rows may be unread; unknown names are then not reported


def read_table(table: str, place: Place, lines: Sequence[GridRow], problems: Problems) -> Table:
    if all(is_blank(cell) for line in lines for cell in line.cells):
        problems.warn(place, phrase("This table is empty. Save it again, or remove it."))
        return Table()
    start = header_index(table, lines)
    header = lines[start]
    titles = [shown(cell) for cell in header.cells]
    columns = {}
    # A row that names no column is no header. It may hold a phone number, so it is not quoted.
    if any(map(HEADINGS[table].meaning, titles)):
        columns = find_columns(table, place._replace(row=header.number), titles, problems)
    if "name" not in columns:
        message = phrase("No header row has a column of names. Head that column “name”.")
        unsplit = phrase("If each row is all in one cell, open the CSV with the right separator.")
        hint = unsplit if "name" in map(HEADINGS[table].meaning, split(titles[0])) else None
        problems.error(place._replace(row=header.number, column="name"), message, hint)
        return Table(complete=False)
    headings = {column: titles[index] for column, index in columns.items()}

    def row_of(line: GridRow) -> Row:
        cells = {name: line.cells[at] for name, at in columns.items() if at < len(line.cells)}
        filled = {name: cell for name, cell in cells.items() if not is_blank(cell)}
        link = _LAST_NUMBER.search(shown(filled.pop(LINK, "")))
        number = int(link[1]) if link else None
        return Row(place._replace(row=line.number), headings, filled, joinrpg_number=number)

    for row in map(row_of, lines[:start]):
        _warn_unless_title(table, row, problems)
    body = [line for line in lines[start + 1 :] if line.cells != header.cells]
    _report_unheaded(place, titles, body, problems)
    rows = [row for row in map(row_of, body) if not _is_empty(row)]
    for row in rows:
        _read_cells(table, row, problems)
    return Table(rows)


def if_own(column: str) -> Words | None:
    own = phrase("If this column is only for you, start its heading with #.")
    return own if column in ONCE_UNREAD else None


def _is_empty(row: Row) -> bool:
    """Whether the row holds nothing but unticked check boxes, which often run far down a sheet."""
    return "name" not in row.cells and all(
        YES_NO.meaning(shown(cell)) is False for cell in row.cells.values()
    )


def _read_cells(table: str, row: Row, problems: Problems) -> None:
    for column, cell in row.cells.items():
        try:
            row.values[column] = COLUMNS[table][column].read(cell)
            if warning := doubt(cell, row.values[column]):
                problems.warn(row.at(column), warning)
        except Unreadable as fault:
            problems.error(row.at(column), fault.message, if_own(column))
    if "name" not in row.cells:
        problems.error(row.at("name"), phrase("This row has no name. Name it, or clear the row."))
    elif loosely(shown(row.cells["name"])) in _TOTALS:
        problems.warn(
            row.at("name"), phrase("This row is read as data. If it is a sum, delete it.")
        )
    in_combat = row.values.get("type", "type" not in row.cells)
    if table == "skills" and in_combat and "power" not in row.cells:
        message = phrase(
            "A combat skill needs a power. Write one such as 3 or 3+, or make its type “noncombat”."
        )
        problems.error(row.at("power"), message)


def _warn_unless_title(table: str, row: Row, problems: Problems) -> None:
    """Warn if a row above the header reads as real data. Sorting a sheet can put rows there."""
    faults = Problems()
    _read_cells(table, row, faults)
    if not faults.errors and row.cells.keys() - {"id", "name"}:
        message = phrase("This row is above the header, and is not read. Move the header up.")
        problems.warn(row.place, message)


def _report_unheaded(
    place: Place, titles: list[str], body: list[GridRow], problems: Problems
) -> None:
    unheaded = [index for index, title in enumerate(titles) if not title]
    first_rows: dict[int, int] = {}
    for number, cells in body:
        # A spreadsheet never saves a row wider than the header, so such a row was typed by hand.
        if not all(map(is_blank, cells[len(titles) :])):
            message = phrase(
                "This row has more cells than the header. "
                "Put a list or a text that holds commas in double quotes."
            )
            problems.error(place._replace(row=number), message)
        for index in unheaded:
            if index >= len(cells):
                break
            if not is_blank(cells[index]):
                first_rows.setdefault(index, number)
    for index, number in first_rows.items():
        message = phrase("This column has no heading, and is not read. Head it, if only with #.")
        problems.warn(place._replace(row=number, column=column_letters(index)), message)
