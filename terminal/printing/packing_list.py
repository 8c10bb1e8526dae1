"""The first pages of a file of changes: what to take out of each envelope, and what to put in."""

from collections.abc import Iterator, Sequence

from terminal.printing import ornaments
from terminal.printing.artwork import Artwork, Shape
from terminal.printing.sheets import Paper
from terminal.printing.typeset import BOLD, ITALIC, SANS, TITLE, Box, Style, Text, fit
from terminal.rules.game import Language
from terminal.wording import Words, phrase, phrase_in, say
from terminal.wording.excerpt import excerpt
from terminal.wording.packing import Packing

HEADING = phrase_in("file", "Changes")
WIDTH = 180
_TOP = 20
_NOTE, _PLACE, _STEP = Style(BOLD, 10), Style(TITLE, 12), Style(SANS, 10, bullet="☐")
_ABOVE = {_NOTE: 1.5, _PLACE: 4.5, _STEP: 1.2}
_LONGEST = 1000  # characters of a line


def list_artwork(
    notes: Sequence[Words], lists: Sequence[Packing], paper: Paper, language: Language
) -> list[Artwork]:
    height = paper.height - 30
    pages, y = [_headed_page(height, language)], float(_TOP)
    for words, style in _lines(notes, lists):
        text = (Text("", excerpt(say(words, language), _LONGEST), style),)
        tall = fit(text, Box(0, 0, WIDTH, 100)).height
        y += _ABOVE[style]
        if y + tall + (12 if style == _PLACE else 0) > height:  # no heading alone at the foot
            pages.append(_headed_page(height, language))
            y = _TOP + _ABOVE[style]
        y += pages[-1].write(Box(0, y, WIDTH, 100), text, sink=0)
    return pages


def _lines(notes: Sequence[Words], lists: Sequence[Packing]) -> Iterator[tuple[Words, Style]]:
    yield from ((note, _NOTE) for note in notes)
    for packing in lists:
        yield packing.heading, _PLACE
        yield from ((line, _STEP) for line in packing.lines())


def _headed_page(height: float, language: Language) -> Artwork:
    art = Artwork(WIDTH, height, language)
    warning = phrase("Not for players. Take all the old cards out first, then put the new ones in.")
    art.add(*ornaments.seal("envelope", 8, 8, 8), Shape(f"M 0 18.5 L {WIDTH} 18.5", 0.5))
    texts = art.text("", HEADING, Style(TITLE, 19)), art.text("", warning, Style(ITALIC, 8.5))
    art.write(Box(19, 0, WIDTH - 19, 16), texts)
    return art
