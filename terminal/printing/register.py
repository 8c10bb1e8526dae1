"""The master's register: what every code really is, and where it is printed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from terminal.codes import Deck, grouped
from terminal.printing import ornaments
from terminal.printing.artwork import Artwork, Shape
from terminal.printing.sheets import Paper
from terminal.printing.typeset import BOLD, ITALIC, SANS, TITLE, Box, Style, Text, fit
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.wording import Words, joined, phrase, phrase_in, say
from terminal.wording.excerpt import excerpt
from terminal.wording.sheets import in_register

HEADING = phrase("Master's register")
WIDTH = 180
_COLUMNS = (
    (phrase_in("register", "Code"), 0, 32),
    (phrase_in("register", "What it really is"), 34, 66),
    (phrase_in("register", "Reference"), 102, 40),
    (phrase_in("register", "File, page, place"), 144, 36),
)
_CELL, _STRONG = Style(SANS, 8), Style(BOLD, 8)
_LONGEST = 300  # characters of a name: more than any card holds, and enough to know it by


class _Row(NamedTuple):
    cells: Sequence[Words]
    style: Style


def register_artwork(
    deck: Deck, places: Mapping[Card, str], paper: Paper, language: Language
) -> list[Artwork]:
    """One row for each card of `places`, disguised labels first: a master looks for those most."""
    rows = (_row(deck, card, place) for card, place in places.items())
    pages: list[Artwork] = []
    height = paper.height - 30
    y = height
    for row in sorted(rows, key=lambda row: row.style != _STRONG):
        cells = [
            (Text(say(heading, language), excerpt(say(cell, language), _LONGEST), row.style),)
            for cell, (heading, _, _) in zip(row.cells, _COLUMNS, strict=True)
        ]
        tall = max(
            fit(it, Box(0, 0, c[2], 80)).height for it, c in zip(cells, _COLUMNS, strict=True)
        )
        if y + tall + 1.4 > height:
            pages.append(_headed_page(height, deck.game.master_pin, language))
            y = 25
        for cell, (_, x, width) in zip(cells, _COLUMNS, strict=True):
            pages[-1].write(Box(x, y + 0.7, width, 80), cell, sink=0)
        y += tall + 1.4
        pages[-1].add(Shape(f"M 0 {y} L {WIDTH} {y}", 0.08))
    return pages


def _row(deck: Deck, card: Card, place: str) -> _Row:
    disguised = card.kind == "drug" and deck.game.drugs[card.subject].looks_like
    cells = grouped(deck.code(card.ref)), in_register(deck.game, card), card.ref, place or "—"
    return _Row(cells, _STRONG if disguised else _CELL)


def _headed_page(height: float, pin: str | None, language: Language) -> Artwork:
    art = Artwork(WIDTH, height, language)
    warning = phrase(
        "Not for players. Labels in bold are not what they say. "
        "Places on a page count left to right, then down."
    )
    art.add(*ornaments.seal("crown", 8, 8, 8))
    if pin:
        warning = joined((phrase("The master's PIN: {pin}.", pin=pin), warning), " ")
    texts = art.text("", HEADING, Style(TITLE, 19)), art.text("", warning, Style(ITALIC, 8.5))
    art.write(Box(19, 0, WIDTH - 19, 16), texts)
    for heading, x, width in _COLUMNS:
        art.write(Box(x, 20, width, 4), [art.text("", heading, Style(BOLD, 6.5, spacing=0.06))])
    art.add(Shape(f"M 0 24.6 L {WIDTH} 24.6", 0.5))
    return art
