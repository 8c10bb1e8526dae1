"""The players' sheet: a picture guide to the kiosk, then the rules in two columns."""

from collections.abc import Callable, Sequence
from functools import partial

from terminal.printing import ornaments
from terminal.printing.artwork import Artwork
from terminal.printing.cards import SCOOPED
from terminal.printing.guide import draw_guide
from terminal.printing.sheets import Paper
from terminal.printing.typeset import ITALIC, SANS, TITLE, Box, Style, Text, fit
from terminal.rules.game import Game, Language
from terminal.wording import Words, phrase, phrase_in
from terminal.wording.rules_text import Chapter, chapters, reactions

HEADING = phrase("Rules for players")
GUIDE = phrase_in("sheet", "At the terminal")
WIDTH, COLUMN = 186, 82
OWN_TEXT = phrase_in("sheet", "From the masters")
_LARGEST, _STEP = 11.0, 0.2  # points
_READABLE = 7.5  # points: sooner than go below this, the game's own text takes another page

Part = Callable[[float], tuple[Text, ...]]
"""A chapter's texts at a given size."""


def rules_artwork(game: Game, paper: Paper, language: Language) -> list[Artwork]:
    guide = _framed_page(game, GUIDE, paper, language)
    draw_guide(guide, game, Box(7.5, 26.5, WIDTH - 15, guide.height - 31))

    art = _framed_page(game, HEADING, paper, language)
    pages, height = [guide, art], art.height - 41
    parts: list[Part] = [partial(_texts, art, chapter) for chapter in chapters(game)]
    own: list[Part] = [partial(_texts, art, chapter) for chapter in reactions(game)]
    if game.rules_text:
        own.append(partial(_own_texts, art, game))
    for part in own:
        if _tallest(_even([*parts, part], _READABLE)) <= height:
            parts.append(part)
        else:
            pages.append(extra := _framed_page(game, HEADING, paper, language))
            extra.write(Box(7.5, 28.5, WIDTH - 15, height), part(_LARGEST), sink=0)
    columns = _columns(parts, height)
    for x, column in zip((7.5, WIDTH - 7.5 - COLUMN), columns, strict=True):
        art.write(Box(x, 28.5, COLUMN, height), column, sink=0)
    return pages


def _framed_page(game: Game, heading: Words, paper: Paper, language: Language) -> Artwork:
    art = Artwork(WIDTH, paper.height - 28, language)
    art.add(*ornaments.frame(Box(0, 0, WIDTH, art.height), SCOOPED))
    title = phrase("Game title")
    art.write(
        Box(28, 5, WIDTH - 56, 17),
        [
            art.text(title, heading, Style(TITLE, 22, centred=True)),
            art.text(title, game.title, Style(ITALIC, 12, centred=True)),
        ],
    )
    art.add(*ornaments.seal("swords", 16, 14, 8), *ornaments.seal("liquid", WIDTH - 16, 14, 8))
    art.add(*ornaments.divider(WIDTH / 2, 24.5, 66))
    return art


def _columns(parts: Sequence[Part], height: float) -> list[tuple[Text, ...]]:
    """Two columns in the largest type that both can take."""
    size = _LARGEST
    while _tallest(columns := _even(parts, size)) > height:
        size -= _STEP
    return columns


def _even(parts: Sequence[Part], size: float) -> list[tuple[Text, ...]]:
    """Two columns as even as whole chapters allow."""
    texts = [part(size) for part in parts]
    splits = ([sum(texts[:n], ()), sum(texts[n:], ())] for n in range(len(texts), 0, -1))
    return min(splits, key=_tallest)


def _tallest(columns: list[tuple[Text, ...]]) -> float:
    return max(fit(column, Box(0, 0, COLUMN, 2000)).height for column in columns)


def _texts(art: Artwork, chapter: Chapter, size: float) -> tuple[Text, ...]:
    rules = (art.text("", text, _rule(size)) for text in chapter.rules)
    return art.text("", chapter.heading, _heading(size)), *rules


def _own_texts(art: Artwork, game: Game, size: float) -> tuple[Text, ...]:
    paragraphs = (art.text("rules_text", it, _rule(size)) for it in game.rules_text)
    return art.text("", OWN_TEXT, _heading(size)), *paragraphs


def _heading(size: float) -> Style:
    return Style(TITLE, size * 1.25, centred=True, ruled=True, before=size * 0.35)


def _rule(size: float) -> Style:
    return Style(SANS, size, before=size * 0.13, bullet="•")
