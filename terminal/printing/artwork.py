"""A drawing that is composed once and then put on paper any number of times.

Composing comes first, so that a card whose text does not fit is known before it takes a place.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from terminal.codes import grouped, qr_matrix
from terminal.printing.typeset import SANS, Box, Style, Text, TypesetLine, fit, font, runs
from terminal.rules.game import Language
from terminal.wording import Words, say

BLACK, WHITE = 0, 1
QUIET = 4 / 21  # the clear margin that the QR standard asks for, as a share of the symbol


class Shape(NamedTuple):
    """`path` is SVG's absolute M, L, C and Z, and `O x y radius` for a circle."""

    path: str
    line: float = 0.25
    fill: int | None = None
    ink: int = BLACK
    dashed: bool = False
    x: float = 0
    y: float = 0
    scale: float = 1


class Artwork:
    def __init__(self, width: float, height: float, language: Language) -> None:
        self.width, self.height, self.language = width, height, language
        self._shapes: list[Shape] = []
        self._lines: list[TypesetLine] = []
        self._codes: list[tuple[Box, str]] = []

    def text(self, field: Words, words: Words, style: Style) -> Text:
        said = say(words, self.language)
        return Text(say(field, self.language), said.upper() if style.spacing else said, style)

    def add(self, *shapes: Shape) -> None:
        self._shapes += shapes

    def write(
        self, box: Box, texts: Iterable[Text], *, sink: float = 0.5, clear: Box | None = None
    ) -> float:
        """Set the texts in `box`, and return the height used.

        `sink` is the share of the spare height left above them: 0 aligns to the top, 1 to the
        bottom.
        """
        texts = tuple(texts)
        setting = fit(texts, box, clear)
        top = box.y + (box.height - setting.height) * sink
        for line in setting.lines:
            placed = line._replace(x=box.x + line.x, baseline=top + line.baseline)
            self._lines.append(placed)
            if line.style.ruled:
                self.add(*_rules(placed, box))
        return setting.height

    def place_code(self, x: float, y: float, size: float, fixed: str = "") -> None:
        """Place a QR code: `x`, `y` is its top left corner, and `size` its side.

        Leave a margin of QUIET round it, and below that one line for the digits. It holds
        the code given to `draw`, unless it is `fixed`.
        """
        self._codes.append((Box(x, y, size, size), fixed))

    def draw(self, canvas: Canvas, x: float, y: float, code: str = "", turn: int = 0) -> None:
        """Draw the artwork at `x`, `y`. The canvas's origin must be the page's top left."""
        canvas.saveState()
        canvas.translate(x * mm, -y * mm)
        canvas.rotate(turn)
        for shape in self._shapes:
            _draw_shape(canvas, shape)
        for line in self._lines:
            _draw_line(canvas, line)
        for box, fixed in self._codes:
            _draw_code(canvas, box, fixed or code)
        canvas.restoreState()


def _rules(line: TypesetLine, box: Box) -> Iterator[Shape]:
    y = line.baseline - 0.36 * line.size / mm
    for near, far in ((line.x - 1.4, box.x), (line.x + line.width + 1.4, box.x + box.width)):
        if abs(far - near) > 2:
            # A rule that tapers away from the heading.
            yield Shape(f"M {near} {y - 0.17} L {far} {y} L {near} {y + 0.17} Z", 0.08, BLACK)


def _draw_shape(canvas: Canvas, shape: Shape) -> None:
    canvas.saveState()
    canvas.transform(shape.scale * mm, 0, 0, -shape.scale * mm, shape.x * mm, -shape.y * mm)
    path = canvas.beginPath()
    steps: dict[str, Callable[..., None]]
    steps = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "O": path.circle}
    for letter, numbers in re.findall(r"([MLCOZ])([^MLCOZ]*)", shape.path):
        steps.get(letter, path.close)(*map(float, numbers.split()))
    canvas.setLineWidth(shape.line / shape.scale)
    canvas.setLineJoin(1)
    canvas.setLineCap(1)
    canvas.setStrokeGray(shape.ink)
    canvas.setFillGray(shape.fill or BLACK)
    if shape.dashed:
        canvas.setDash([0.8, 1])
    canvas.drawPath(path, stroke=int(shape.line > 0), fill=int(shape.fill is not None))
    canvas.restoreState()


def _draw_line(canvas: Canvas, line: TypesetLine) -> None:
    text = canvas.beginText()
    text.setFont(font(line.font).fontName, line.size)
    text.setCharSpace(line.style.spacing * line.size)
    text.setFillGray(WHITE if line.style.white else BLACK)
    for run, right, up in runs(line):
        text.setTextOrigin((line.x + right) * mm, (up - line.baseline) * mm)
        text.textOut(run)
    canvas.drawText(text)


def _draw_code(canvas: Canvas, box: Box, code: str) -> None:
    matrix = qr_matrix(code)
    module = box.width / len(matrix) * mm
    canvas.saveState()
    canvas.transform(module, 0, 0, -module, box.x * mm, -box.y * mm)
    # One path, filled once: modules painted one by one show hairlines where they meet.
    path = canvas.beginPath()
    for y, row in enumerate(matrix):
        for dark, run in groupby(range(len(row)), key=row.__getitem__):
            if dark:
                columns = list(run)
                path.rect(columns[0], y, len(columns), 1)
    canvas.setFillGray(BLACK)
    canvas.drawPath(path, stroke=0, fill=1)
    canvas.restoreState()

    style = Style(SANS, 7.6 if box.width > 20 else 6, centred=True)
    [digits] = fit((Text("", grouped(code), style),), Box(0, 0, 2 * box.width, box.height)).lines
    baseline = box.y + box.height * (1 + QUIET) + 0.75 * style.size / mm
    _draw_line(canvas, digits._replace(x=box.x - box.width / 2 + digits.x, baseline=baseline))
