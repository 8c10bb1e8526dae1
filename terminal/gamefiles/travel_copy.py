"""The copy of a game that goes on a stick or a Pi's card, which a stranger may come to hold.

The master's files also keep players' contacts, in columns, sheets, comments and links that no
search could find for certain. So the tables are written anew, from the cells that the game reads.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from terminal.gamefiles.folder import GameFolder, game_files, load_game
from terminal.gamefiles.keywords import PRIVATE, TABLES
from terminal.gamefiles.parse.cells import Cell, Formatted, exactly, shown
from terminal.gamefiles.parse.columns import COLUMNS
from terminal.gamefiles.parse.header import LINK
from terminal.gamefiles.parse.notes import is_worded_as_heading
from terminal.gamefiles.parse.tables import Row
from terminal.gamefiles.problems import Unreadable
from terminal.gamefiles.read.sources import is_table_file
from terminal.wording import UserError, phrase

WORKBOOK = "game.xlsx"


def travel_copy(folder: GameFolder) -> dict[str, bytes]:
    """Each file's content, by name. They are opened once here, to prove that the game is whole."""
    files = {it.name: it.read_bytes() for it in game_files(folder.path) if not is_table_file(it)}
    files[WORKBOOK] = _workbook(folder)
    with TemporaryDirectory() as scratch, suppress(UserError):
        for name, content in files.items():
            Path(scratch, name).write_bytes(content)
        if load_game(Path(scratch)).fingerprint == folder.fingerprint:
            return files
    message = phrase(
        "This game could not be copied exactly, so nothing was written. Try again. If it fails "
        "again, copy the game's folder to a stick yourself, without players' contacts, "
        "and load it at the terminal's desk."
    )
    raise UserError("inexact_copy", message)


def _workbook(folder: GameFolder) -> bytes:
    from xlsxwriter import Workbook  # slow to import, and a terminal only loads games

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        as_text = book.add_format({"num_format": "@"})
        for table in (it for it in folder.tables if folder.tables[it].rows):
            sheet = book.add_worksheet(TABLES.spelt(table, folder.game.language))
            for number, texts in _lines(table, folder.tables[table].rows):
                for at, text in enumerate(texts):
                    if text:
                        sheet.write_string(number - 1, at, text, as_text)
    return content.getvalue()


def _lines(table: str, rows: list[Row]) -> Iterator[tuple[int, list[str]]]:
    """Rows keep their numbers, so that a terminal's message fits the master's own file."""
    for headings, alike in groupby(rows, key=lambda it: it.headings):
        part = list(alike)
        # With its unread cells gone, a row such as "[Ghost]" would pass for a heading.
        fillers = ["·" * is_worded_as_heading(shown(it.cells["name"])) for it in part]
        yield (part[0].place.row or 0) - 1, [*headings.values(), PRIVATE * any(fillers)]
        for row, filler in zip(part, fillers, strict=True):
            yield row.place.row or 0, [*(_text(table, row, it) for it in headings), filler]


def _text(table: str, row: Row, column: str) -> str:
    if column == LINK:
        return f"character/{row.joinrpg_number}/" if row.joinrpg_number is not None else ""
    cell: Cell = row.cells.get(column, "")
    if not isinstance(cell, float | Formatted):
        return cell if isinstance(cell, str) else shown(cell)
    # As text, a number such as 1.125 could be thousands.
    read = COLUMNS[table][column].read
    with suppress(Unreadable):
        if read(shown(cell)) == read(cell):
            return shown(cell)
    return cell.figures if isinstance(cell, Formatted) else exactly(cell)
