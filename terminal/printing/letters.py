"""Letters that the typefaces lack, traced to the cells that hold them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from terminal.codes import Deck
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.wording import Words, phrase, say
from terminal.wording.faces import face_text
from terminal.wording.sheets import sheet_text

# These are known to print, so `check` loads no typeface for an ordinary game.
USUAL = re.compile("[ -~\u00a0-\u017f\u0400-\u045f–—‘’“”„…№−]*")

_NAMED = 10  # characters in one warning

Cell = TypeVar("Cell")


def words_of(
    deck: Deck, cards: Iterable[Card], sheets: Iterable[str], language: Language
) -> Iterator[str]:
    """All that these cards and sheets say. The title is in the margin of every page."""
    yield say(deck.game.title, language)
    yield from (face_text(deck.game, card, language) for card in cards)
    yield from (sheet_text(deck, sheet, language) for sheet in sheets)


def unprintable(
    texts: Iterable[tuple[Cell, str]], on_paper: Iterable[str]
) -> Iterator[tuple[Cell, Words]]:
    """A warning for each cell whose text is `on_paper` and will not come out as it was typed."""
    unusual = [(cell, text) for cell, text in texts if not USUAL.fullmatch(text)]
    if not unusual:
        return
    from terminal.printing.typeset import STAND_IN, lacking

    paper = "\n".join({line for it in on_paper for line in it.splitlines() if lacking(line)})
    cells: dict[Cell, str] = defaultdict(str)
    for cell, text in unusual:
        if lacking(shown := say(text, "en")) and shown in paper:
            cells[cell] += shown
    for cell, text in cells.items():
        message = phrase(
            "These characters cannot be printed, and come out as {stand_in}: {characters}. "
            "Replace or delete them.",
            stand_in=STAND_IN,
            characters=" ".join(f"{c} (U+{ord(c):04X})" for c in lacking(text)[:_NAMED]),
        )
        yield cell, message
