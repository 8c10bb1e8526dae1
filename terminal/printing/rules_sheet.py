"""The players' one page of rules, set in two columns."""

from terminal.printing import ornaments
from terminal.printing.artwork import Artwork
from terminal.printing.cards import SCOOPED
from terminal.printing.sheets import Paper
from terminal.printing.typeset import ITALIC, SANS, TITLE, Box, Style, Text, fit
from terminal.rules.game import Game, Language
from terminal.wording import phrase
from terminal.wording.rules_text import Chapter, chapters

HEADING = phrase("Rules for players")
BOOK, HOUSE = "◆", "◇"
WIDTH, COLUMN = 186, 82


def rules_artwork(game: Game, paper: Paper, language: Language) -> Artwork:
    art = Artwork(WIDTH, paper.height - 28, language)
    art.add(*ornaments.frame(Box(0, 0, WIDTH, art.height), SCOOPED))
    title = phrase("Game title")
    art.write(
        Box(28, 5, WIDTH - 56, 17),
        [
            art.text(title, HEADING, Style(TITLE, 22, centred=True)),
            art.text(title, game.title, Style(ITALIC, 12, centred=True)),
        ],
    )
    art.add(*ornaments.seal("swords", 16, 14, 8), *ornaments.seal("liquid", WIDTH - 16, 14, 8))
    art.add(*ornaments.divider(WIDTH / 2, 24.5, 66))

    height = art.height - 41
    for x, column in zip((7.5, WIDTH - 7.5 - COLUMN), _columns(art, game, height), strict=True):
        art.write(Box(x, 28.5, COLUMN, height), column, sink=0)

    legend = phrase(
        "{book} from the rulebook · {house} house rule, not in the rulebook",
        book=BOOK,
        house=HOUSE,
    )
    box = Box(8, art.height - 10, WIDTH - 16, 6)
    art.write(box, [art.text("", legend, Style(SANS, 9, centred=True))])
    return art


def _columns(art: Artwork, game: Game, height: float) -> list[tuple[Text, ...]]:
    """Two columns as even as whole chapters allow, in the largest type that both can take."""
    size, parts = 11.0, chapters(game)
    while True:
        texts = [_texts(art, chapter, size) for chapter in parts]
        splits = ([sum(texts[:n], ()), sum(texts[n:], ())] for n in range(len(texts), 0, -1))
        columns = min(splits, key=_tallest)
        if _tallest(columns) <= height:
            return columns
        size -= 0.2


def _tallest(columns: list[tuple[Text, ...]]) -> float:
    return max(fit(column, Box(0, 0, COLUMN, 1000)).height for column in columns)


def _texts(art: Artwork, chapter: Chapter, size: float) -> tuple[Text, ...]:
    heading = Style(TITLE, size * 1.25, centred=True, ruled=True, before=size * 0.35)
    rules = (
        art.text("", text, Style(SANS, size, before=size * 0.13, bullet=BOOK if book else HOUSE))
        for book, text in chapter.rules
    )
    return art.text("", chapter.heading, heading), *rules
