"""A grid of cells -> rows of values, each of which remembers where it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from terminal.gamefiles.cells import Cell, is_blank, shown
from terminal.gamefiles.columns import COLUMNS, HEADINGS, NOTES
from terminal.gamefiles.grid import Line, header_index
from terminal.gamefiles.keywords import YES_NO, loosely
from terminal.gamefiles.problems import Place, Problems, Unreadable, excerpt
from terminal.wording import phrase

_JOINRPG_NAME = "персонаж"


@dataclass
class Row:
    place: Place
    headings: Mapping[str, str]
    values: dict[str, Any] = field(default_factory=dict)  # of the cells that could be read
    filled: set[str] = field(default_factory=set)  # the columns that are not blank

    @property
    def id(self) -> str:
        return str(self.values.get("id") or self.values.get("name", ""))

    def at(self, column: str) -> Place:
        return self.place._replace(column=self.headings.get(column, column))


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    complete: bool = True  # if not, a name that is missing from it may yet be right


def read_table(table: str, place: Place, lines: Sequence[Line], problems: Problems) -> Table:
    if all(is_blank(cell) for line in lines for cell in line.cells):
        return Table()
    start = header_index(table, lines)
    header = lines[start]
    titles = [shown(cell) for cell in header.cells]
    if not any(map(HEADINGS[table].meaning, titles)):
        # No cell is quoted: without a header, this row may be a player's phone number.
        raise Unreadable(
            phrase("There is no header row. Above the rows, head each column: name, id and so on."),
            row=header.number,
        )
    columns = _columns(table, place._replace(row=header.number), titles, problems)
    if "name" not in columns:
        message = phrase("The column of names is missing. Head it “name”.")
        problems.error(place._replace(row=header.number, column="name"), message)
        return Table(complete=False)
    body = [line for line in lines[start + 1 :] if line.cells != header.cells]
    _report_unheaded(place, titles, body, problems)
    headings = {column: titles[index] for column, index in columns.items()}
    rows = []
    for number, cells in body:
        filled = {
            column: cells[index]
            for column, index in columns.items()
            if index < len(cells) and not is_blank(cells[index])
        }
        # Check boxes are often drawn far down a sheet, beside rows that are not there.
        if "name" in filled or any(
            YES_NO.meaning(shown(it)) is not False for it in filled.values()
        ):
            rows.append(_row(table, Row(place._replace(row=number), headings), filled, problems))
    return Table(rows)


def _columns(table: str, place: Place, titles: list[str], problems: Problems) -> dict[str, int]:
    headings = HEADINGS[table]
    columns: dict[str, int] = {}
    loose = [loosely(title) for title in titles]
    # JoinRPG heads both the name and a link "Персонаж", and its "Имя" may be the player's.
    joinrpg = table == "characters" and _JOINRPG_NAME in loose
    if joinrpg:
        columns["name"] = loose.index(_JOINRPG_NAME)
    for index, title in enumerate(titles):
        column = headings.meaning(title)
        if not title or column == NOTES or (joinrpg and loose[index] == _JOINRPG_NAME):
            continue
        here = place._replace(column=excerpt(title))
        unread = phrase(
            "The column “{title}” is not understood, and is not read.", title=here.column
        )
        if column is None:
            problems.warn(here, unread, problems.guess(excerpt(loose[index]), headings.known))
        elif joinrpg and column == "name":
            problems.warn(here, unread)
        elif columns.setdefault(column, index) != index:
            message = phrase(
                "This column means the same as “{other}” before it. Remove or rename one.",
                other=titles[columns[column]],
            )
            problems.error(here, message)
    return columns


def _report_unheaded(place: Place, titles: list[str], body: list[Line], problems: Problems) -> None:
    unheaded = [index for index, title in enumerate(titles) if not title]
    first_rows: dict[int, int] = {}
    for number, cells in body:
        # A spreadsheet saves every row as wide as the header, so this one was typed.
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
        message = phrase("This column has no heading, and is not read. Head your own “notes”.")
        problems.warn(place._replace(row=number, column=column_letters(index)), message)


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _row(table: str, row: Row, filled: Mapping[str, Cell], problems: Problems) -> Row:
    row.filled.update(filled)
    for column, cell in filled.items():
        try:
            row.values[column] = COLUMNS[table][column].read(cell)
        except Unreadable as fault:
            problems.error(row.at(column), fault.message)
    if "name" not in filled:
        problems.error(row.at("name"), phrase("This row has no name. Name it, or clear the row."))
    in_combat = row.values.get("type", "type" not in filled)
    if table == "skills" and in_combat and "power" not in filled:
        message = phrase(
            "A combat skill needs a power. Write one such as 3 or 3+, or make its type “noncombat”."
        )
        problems.error(row.at("power"), message)
    return row
