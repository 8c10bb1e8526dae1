"""Turns words into rows of a given width, so that a screen can count what fits before it draws.

Everything passes through `say` and becomes Text: no string ever reaches a markup parser.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rich import box
from rich.console import Console, JustifyMethod
from rich.style import Style
from rich.text import Text

from terminal.rules.game import Language
from terminal.station.views import Line
from terminal.ui.lettering import lettered
from terminal.ui.theme import Palette
from terminal.wording import Words, phrase, say

Rows = list[Text]

_WRAPPER = Console(width=1000)


@dataclass(frozen=True)
class Canvas:
    width: int
    height: int
    language: Language
    palette: Palette

    def sized(self, width: int, height: int | None = None) -> Canvas:
        return replace(self, width=max(1, width), height=self.height if height is None else height)

    def style(self, ink: str, *, bold: bool = False) -> Style:
        return Style(color=getattr(self.palette, ink), bold=bold or None)

    def lit(self, ink: str) -> Style:
        """Dark on bright. Not bold, which the bare console would turn grey."""
        return Style(color=self.palette.ground, bgcolor=getattr(self.palette, ink))

    def text(self, words: Words, ink: str = "plain", *, bold: bool = False) -> Text:
        return Text.assemble((say(words, self.language), self.style(ink, bold=bold)))

    def row(self, text: Text, justify: JustifyMethod = "left") -> Text:
        """One row, exactly as wide as the canvas."""
        row = text.copy()
        row.truncate(self.width, overflow="ellipsis")
        row.align("center" if justify == "center" else "left", self.width)
        return row

    def wrap(self, text: Text, justify: JustifyMethod = "center") -> Rows:
        rows = text.wrap(_WRAPPER, self.width, overflow="fold")
        for row in rows:
            row.rstrip()
        return [self.row(row, justify) for row in rows]

    def title(self, words: Words, ink: str = "plain") -> Rows:
        return self.wrap(self.text(words, ink, bold=True))

    def lines(self, lines: Iterable[Line], justify: JustifyMethod = "center") -> Rows:
        return [row for line in lines for row in self.wrap(self.text(*line), justify)]

    def big(self, words: Words, ink: str, height: int) -> Rows:
        rows = lettered(say(words, self.language), self.width, height)
        return [self.row(self.text(row, ink), "center") for row in rows]

    def banner(self, words: Words, ink: str, height: int) -> Rows:
        """Big letters; or a band of colour, for words that are too long or in another script."""
        if rows := self.big(words, ink, height):
            return rows
        band = [Text(), self.text(words), Text()][: max(0, height)]
        rows = [self.row(row, "center") for row in band]
        for row in rows:
            row.stylize(self.lit(ink))
        return rows

    def blank(self, count: int = 1) -> Rows:
        return [self.row(Text())] * count

    def cut(self, rows: Rows, height: int) -> Rows:
        if len(rows) <= height:
            return rows
        more = self.row(self.text(phrase("… F1 shows the rest"), "quiet"), "center")
        return [*rows[: max(1, height - 1)], more][: max(1, height)]

    def spaced(self, *blocks: Rows) -> Rows:
        """Stack the blocks, with a blank row between them for as long as there is room."""
        spare = self.height - sum(map(len, blocks))
        rows: Rows = []
        for block in filter(None, blocks):
            if rows and spare > 0:
                rows, spare = rows + self.blank(), spare - 1
            rows += block
        return rows

    def inside(self) -> Canvas:
        """A canvas as wide as the inside of a `boxed` frame."""
        return self.sized(self.width - 4)

    def boxed(
        self, rows: Rows, ink: str, title: Text | None = None, *, double: bool = False
    ) -> Rows:
        edge, style = box.DOUBLE if double else box.SQUARE, self.style(ink)
        label = Text.assemble(" ", title, " ") if title else Text()
        label.truncate(max(1, self.width - 4), overflow="ellipsis")
        rule = edge.top * (self.width - 3 - label.cell_len)
        side = Text.assemble((edge.mid_left, style))
        return [
            Text.assemble((edge.top_left + edge.top, style), label, (rule + edge.top_right, style)),
            *(Text.assemble(side, " ", row, " ", side) for row in rows),
            Text.assemble((edge.get_bottom([self.width - 2]), style)),
        ]

    def beside(self, columns: Sequence[Rows], gap: Text) -> Rows:
        """Columns of equal height, with `gap` between them at half height."""
        middle, space = (len(columns[0]) - 1) // 2, Text(" " * gap.cell_len)
        return [
            self.row((gap if index == middle else space).join(parts), "center")
            for index, parts in enumerate(zip(*columns, strict=True))
        ]
