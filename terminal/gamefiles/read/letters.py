"""Letters that were guessed at in reading, or lost in saving."""

import re
from collections.abc import Sequence

from terminal.gamefiles.parse.cells import shown
from terminal.gamefiles.parse.grid import GridRow, likeness_to_header
from terminal.gamefiles.parse.tables import Row
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.wording import Words, phrase
from terminal.wording.excerpt import excerpt

_CYRILLIC = re.compile("[А-яЁё]")
_LOST_WORD = re.compile(r"(?<![\w?!])\?{2,}")
_GARBLED = re.compile(
    "\ufffd"
    r"|[A-Za-z]\?[a-z](?!\w*=)"  # "Ren?e", but not a link's "page?id="
    "|[À-ÿ]{5}"  # cp1251 opened as cp1252
    "|(?:[ÐÑ][^\0-\x7f]){2}|Ã[\xa1-\xbf]|â€"  # UTF-8 opened as cp1252
    "|(?:[РС][^\0-\x7fА-я]){3}"  # UTF-8 opened as cp1251
)


def refuse_lost_header(table: str, lines: Sequence[GridRow]) -> None:
    """If the table has no header because its letters are gone, give that as the cause."""
    if any(likeness_to_header(table, line.cells) > 1 for line in lines):
        return
    for number, cells, _, _ in lines:
        if lost := _lost_text([shown(cell) for cell in cells]):
            raise Unreadable(_loss(lost), number)


def check_letters(place: Place, rows: Sequence[Row], guessed: bool, problems: Problems) -> None:
    """Warn once if the code page was `guessed`, and once if letters are lost.

    Only cells that the game reads are quoted: the others may hold players' contacts.
    """
    texts = [cell for row in rows for cell in row.cells.values() if isinstance(cell, str)]
    if guessed:
        names = [shown(row.cells["name"]) for row in rows if "name" in row.cells]
        samples = [*names, *texts]
        sample = next((it for it in samples if not it.isascii()), samples[0] if samples else "")
        example = phrase("One cell was read as “{text}”.", text=excerpt(sample))
        problems.warn(
            place,
            phrase("This file is not in Unicode, so its letters are guessed."),
            example if sample else None,
            phrase("Save the table as CSV UTF-8."),
        )
    if lost := _lost_text(texts):
        cells = ((row, column) for row in rows for column, it in row.cells.items() if it == lost)
        row, column = next(cells)
        problems.warn(row.at(column), _loss(lost))


def check_settings_letters(place: Place, title: str, guessed: bool, problems: Problems) -> None:
    if guessed:
        message = phrase(
            "This file is not in Unicode, so its letters are guessed. "
            "The title was read as “{text}”. Save the file as UTF-8.",
            text=excerpt(title),
        )
        problems.warn(place, message)
    if _lost_text([title]):
        message = phrase(
            "Letters were lost when this file was saved: the title is “{text}”. "
            "Type it again, and save the file as UTF-8.",
            text=excerpt(title),
        )
        problems.warn(place, message)


def _lost_text(texts: Sequence[str]) -> str | None:
    """The first text that shows that a program has replaced the file's letters."""
    return next(filter(_GARBLED.search, texts), None) or _lost_word(texts)


def _lost_word(texts: Sequence[str]) -> str | None:
    suspects: list[tuple[str, str]] = []
    for text in texts:
        if _CYRILLIC.search(text):
            return None  # Russian letters have survived, so question marks are the master's own
        if len(suspects) < 2:
            suspects += [(text, marks) for marks in _LOST_WORD.findall(text)]
    # A lone "???" is how people write a mystery.
    return None if [marks for _, marks in suspects] in ([], ["???"]) else suspects[0][0]


def _loss(text: str) -> Words:
    return phrase(
        "Letters were lost when this file was saved: it holds “{text}”. "
        "Open the original, and save it as CSV UTF-8 or xlsx.",
        text=excerpt(text),
    )
