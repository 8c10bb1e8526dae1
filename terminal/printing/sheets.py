"""Artwork on pages: the grid, its crop marks and the caption in the margin."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from terminal.printing.artwork import Artwork, Shape
from terminal.printing.typeset import SANS, Box, Style, font
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.wording import Words, joined, phrase, say
from terminal.wording.cards import day

CREATOR = "larp-terminal"
MARGIN = 7.5  # the most that fits on Letter paper with three rows of cards


class Paper(NamedTuple):
    width: float
    height: float


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}


class Edition(NamedTuple):
    """Printed in every page's margin, so that sheets from two print runs can be told apart."""

    fingerprint: str
    made: datetime


class Piece(NamedTuple):
    """Something to cut out. A checklist has no card and no code."""

    artwork: Artwork
    card: Card | None = None
    code: str = ""


@dataclass(frozen=True)
class Page:
    """Pieces of one size, edge to edge so that one cut serves two. A full-page piece is not cut."""

    pieces: Sequence[Piece]
    columns: int = 1
    rows: int = 1
    cut: bool = True


def paginate(pieces: Iterable[Piece], paper: Paper) -> Iterator[Page]:
    by_size: dict[tuple[float, float], list[Piece]] = {}
    for piece in pieces:
        by_size.setdefault((piece.artwork.width, piece.artwork.height), []).append(piece)
    for (width, height), alike in by_size.items():
        columns = int((paper.width - 2 * MARGIN) // width)
        rows = int((paper.height - 2 * MARGIN) // height)
        for start in range(0, len(alike), columns * rows):
            yield Page(alike[start : start + columns * rows], columns, rows)


def render(
    pages: Sequence[Page],
    paper: Paper,
    title: Words,
    edition: Edition,
    language: Language,
    page_done: Callable[[], None],
) -> bytes:
    out = io.BytesIO()
    size = paper.width * mm, paper.height * mm
    # Without initialFontName the PDF would name Helvetica, which is not embedded. The type stubs
    # have that argument wrong.
    canvas = Canvas(out, size, lang=language, initialFontName=font(SANS).fontName)  # type: ignore[arg-type]
    canvas.setCreator(CREATOR)
    canvas.setAuthor("")
    canvas.setSubject(edition.fingerprint)
    canvas.setTitle(say(title, language))
    # Viewers shrink a page to the printer's margins unless told not to.
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    for number, page in enumerate(pages, 1):
        canvas.translate(0, size[1])
        caption = [title, day(edition.made), edition.fingerprint, f"{number}/{len(pages)}"]
        if page.cut:
            caption.append(phrase("print at 100%, single-sided"))
        _draw_page(canvas, page, paper, joined(caption, " · "), language)
        canvas.showPage()
        page_done()
    canvas.save()
    return out.getvalue()


def _draw_page(
    canvas: Canvas, page: Page, paper: Paper, caption: Words, language: Language
) -> None:
    width, height = page.pieces[0].artwork.width, page.pieces[0].artwork.height
    left = (paper.width - page.columns * width) / 2
    top = (paper.height - page.rows * height) / 2
    corners = set()
    for index, piece in enumerate(page.pieces):
        row, column = divmod(index, page.columns)
        piece.artwork.draw(canvas, left + column * width, top + row * height, piece.code)
        corners |= {(column + dx, row + dy) for dx in (0, 1) for dy in (0, 1)}

    marks = Artwork(*paper, language)
    for column, row in sorted(corners) if page.cut else ():
        # A cross at every corner, since a printer may not reach the marks in the margin.
        west, east, north, south = (
            1.2 if (column + dx, row + dy) in corners else 4.5
            for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))
        )
        cross = f"M {-west} 0 L {east} 0 M 0 {-north} L 0 {south}"
        marks.add(Shape(cross, 0.12, x=left + column * width, y=top + row * height))
    marks.draw(canvas, 0, 0)

    strip = Artwork(180, 3, language)
    strip.write(Box(0, 0, 180, 3), [strip.text("", caption, Style(SANS, 6, centred=True))])
    if top >= 13:
        strip.draw(canvas, (paper.width - 180) / 2, paper.height - top + 5)
    else:
        strip.draw(canvas, left - 8, (paper.height + 180) / 2, turn=90)
