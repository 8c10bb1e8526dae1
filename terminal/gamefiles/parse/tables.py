"""A grid of cells -> rows of values, each of which remembers where it stands."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from terminal.gamefiles.keywords import PRIVATE, TABLES, UNLIMITED, YES_NO, loosely
from terminal.gamefiles.parse.cells import Cell, is_blank, minutes, shown, split
from terminal.gamefiles.parse.columns import COLUMNS, HEADINGS, LIMITING, ONCE_UNREAD, heading_of
from terminal.gamefiles.parse.grid import (
    GridRow,
    column_headed,
    column_letters,
    header_index,
    likeness_to_header,
)
from terminal.gamefiles.parse.header import LINK, check_header, check_tiers, find_columns
from terminal.gamefiles.parse.marks import Layout
from terminal.gamefiles.parse.notes import doubtful, is_note
from terminal.gamefiles.parse.units import TIME
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.wording import Words, phrase
from terminal.wording.excerpt import excerpt

_TOTAL = re.compile(
    r"((grand |sub ?)?totals?|(общий |промежуточный )?итого?|всего)(:.*| [0-9].*| (?P<of>\w+))?"
)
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
    if likeness_to_header(table, titles):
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

    for line in lines[:start]:
        _check_above_header(table, line, row_of(line), problems)
    check_header(table, place, lines[: start + 1], columns, problems)
    check_tiers(table, place, lines, start, columns, problems)
    layout = Layout(place, header, columns, problems)
    below = [line for line in lines[start + 1 :] if not _repeats(table, line, header)]
    body = [*layout.unmerged([line for line in below if not is_note(line, columns)])]
    _report_unheaded(place, header, body, problems)
    read = [(line, row) for line in body if not _is_empty(row := row_of(line))]
    layout.report([line for line, _ in read])
    doubts = doubtful([line for line, _ in read], columns)
    for line, row in read:
        _read_cells(table, row, problems)
        if line.number in doubts:
            message = phrase(
                "“{name}” looks like a heading or a note. If it is one, start it with #. "
                "If it is part of the game, write the same in an “id” column too.",
                name=excerpt(shown(row.cells["name"])),
            )
            problems.error(row.at("name"), message)
        elif "id" in row.cells and is_note(line, {"name": columns["name"]}):
            message = phrase(
                "This row has an id, and is read. To leave it out, start the id with #."
            )
            problems.warn(row.at("name"), message)
    return Table([row for _, row in read])


def if_own(column: str) -> Words | None:
    own = phrase("If this column is only for you, start its heading with #.")
    return own if column in ONCE_UNREAD else None


def _repeats(table: str, line: GridRow, header: GridRow) -> bool:
    """Whether the row says what the header does, perhaps in the other language."""
    return len(line.cells) == len(header.cells) and all(
        cell == title
        or (line.merges() and heading_of(table, shown(cell)) == heading_of(table, shown(title)))
        for cell, title in zip(line.cells, header.cells, strict=True)
    )


def _is_empty(row: Row) -> bool:
    """Whether the row holds nothing but unticked check boxes, which often run far down a sheet."""
    return "name" not in row.cells and all(
        YES_NO.meaning(shown(cell)) is False for cell in row.cells.values()
    )


def _read_cells(table: str, row: Row, problems: Problems) -> None:
    for column, cell in row.cells.items():
        if column in LIMITING and UNLIMITED.meaning(shown(cell)):
            continue
        try:
            kind = COLUMNS[table][column]
            if kind.units is TIME and (unit := heading_of(table, row.headings[column]).unit):
                row.values[column] = minutes(cell, unit)
            else:
                row.values[column] = kind.read(cell)
        except Unreadable as fault:
            problems.error(row.at(column), fault.message, if_own(column))
    if "name" not in row.cells:
        problems.error(row.at("name"), phrase("This row has no name. Name it, or clear the row."))
    elif "id" not in row.cells and _is_total(shown(row.cells["name"])):
        message = phrase(
            "This row looks like a sum. If it is one, delete it. If it is part of the game, "
            "write “{name}” in an “id” column too.",
            name=excerpt(row.id),
        )
        problems.error(row.at("name"), message)
    in_combat = row.values.get("type", "type" not in row.cells)
    if table == "skills" and in_combat and "power" not in row.cells:
        message = phrase(
            "A combat skill needs a power. Write one such as 3 or 3+, or make its type “noncombat”."
        )
        problems.error(row.at("power"), message)


def _is_total(name: str) -> bool:
    """As "Total", "Итого: 5" or "Total drugs" is, and "Total recall" is not."""
    total = _TOTAL.fullmatch(loosely(name))
    return bool(total and (not total["of"] or TABLES.meaning(total["of"])))


def _check_above_header(table: str, line: GridRow, row: Row, problems: Problems) -> None:
    """A row up there may be a title, or may group the columns. Sorting can put real rows there."""
    first = next((shown(cell) for cell in line.cells if not is_blank(cell)), "")
    has_headings = any(column_headed(table, cell) for cell in row.cells.values())
    if first.startswith(PRIVATE) or has_headings or any(span[1:] for span in line.merges()):
        return
    faults = Problems()
    _read_cells(table, row, faults)
    if not faults.errors and row.cells.keys() - {"id", "name"}:
        message = phrase(
            "This row is above the header, and is not read. Move the header up. "
            "If the row is a title, start it with #."
        )
        problems.error(row.place, message)


def _report_unheaded(
    place: Place, header: GridRow, body: list[GridRow], problems: Problems
) -> None:
    covered = {at for span in header.merges() for at in span[1:]}
    unheaded = [at for at, it in enumerate(header.cells) if not shown(it) and at not in covered]
    first_rows: dict[int, int] = {}
    for number, cells, _, _ in body:
        # A spreadsheet never saves a row wider than the header, so such a row was typed by hand.
        if not all(map(is_blank, cells[len(header.cells) :])):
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
