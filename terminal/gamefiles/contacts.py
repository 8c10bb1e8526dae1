"""Keeping players' contacts on the laptop. A table's file travels whole, with its unread cells."""

import re
from collections.abc import Iterator
from pathlib import Path

from terminal.gamefiles.folder import GameFolder, game_files
from terminal.gamefiles.parse.cells import shown
from terminal.gamefiles.parse.grid import column_letters
from terminal.gamefiles.problems import Place
from terminal.gamefiles.read.sources import all_cells, table_files
from terminal.wording import UserError, Words, joined, phrase
from terminal.wording.excerpt import excerpt

_CONTACT = re.compile(
    r"\w@[\w-]{1,63}\.\w"  # an e-mail address
    r"|(?<![\w/=.-])(?![0-9]{4} [0-9]{4} [0-9]{4})"  # a phone, but not a card's code
    r"[0-9](?:[ ()-]{0,2}[0-9]){9,12}(?![.:/-]?\w)"  # or a date and time
    r"|^@\w{5,32}$|\b(?:t\.me|vk\.com|vk\.ru)/\w"
)


def files_to_carry(folder: GameFolder) -> list[Path]:
    """The files for a stick or a Pi's card, either of which a stranger may come to hold."""
    if found := [*_unread_contacts(folder)]:
        message = phrase(
            "The game's files would be copied whole, and they seem to hold people's contacts: "
            "{cells}. Delete those columns, or move them to a file whose name starts with #, "
            "which stays on this laptop.",
            cells=joined(found, "; "),
        )
        raise UserError("contacts", message)
    return game_files(folder.path)


def _unread_contacts(folder: GameFolder) -> Iterator[Words]:
    """The first cell of each such column. A number on a card is part of the game."""
    rows = (*folder.rows.values(), *folder.effect_rows)
    read = {shown(cell) for row in rows for cell in row.cells.values()}
    for path in table_files(folder.path):
        for sheet, lines in all_cells(path, folder.game.language):
            first_rows: dict[int, int] = {}
            for number, cells in lines:
                for at, cell in enumerate(cells):
                    if cell != "" and _CONTACT.search(text := shown(cell)) and text not in read:
                        first_rows.setdefault(at, number)
            if first_rows:
                found = [f"{column_letters(at)}{row}" for at, row in sorted(first_rows.items())]
                place = Place(path.name, sheet).words()
                yield joined((place, excerpt(", ".join(found), 200)), ", ")
