"""Fits plain text into boxes: wraps it, then shrinks it, then raises DoesNotFit.

Lengths are millimetres, measured from the top left. Type sizes are points.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from terminal.printing import marks

SANS = "DejaVuSansCondensed"
BOLD = "DejaVuSansCondensed-Bold"
TITLE = "DejaVuSerifCondensed-Bold"
ITALIC = "DejaVuSerifCondensed-Italic"

SMALLEST = 5.2  # points: below this a home printer's letters run together
STAND_IN = "□"

_BREAKS = re.compile(r"(?<= )|(?<=[^\W\d]-)(?=[^\W\d])")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Style:
    font: str = SANS
    size: float = 8
    centred: bool = False
    white: bool = False
    spacing: float = 0  # between letters, as a share of the size
    leading: float = 1.17
    before: float = 0  # space above, unless the text opens its box
    ruled: bool = False  # a heading, with lines to the edges of its box
    bullet: str = ""


class Text(NamedTuple):
    field: str  # what to call it in a report
    text: str
    style: Style


class TypesetLine(NamedTuple):
    text: str
    style: Style
    font: str
    size: float
    x: float
    baseline: float
    width: float


class Setting(NamedTuple):
    """Lines placed in a box whose top left is 0, 0."""

    lines: tuple[TypesetLine, ...]
    height: float
    scale: float


class DoesNotFit(Exception):
    def __init__(self, field: str) -> None:
        super().__init__(field)
        self.field = field


@cache
def font(name: str) -> TTFont:
    loaded = TTFont(name, _file_of(name))
    pdfmetrics.registerFont(loaded)
    return loaded


def runs(line: TypesetLine) -> Iterator[tuple[str, float, float]]:
    """The line in parts, each with how far right of the line's start and how far up it is drawn."""
    width, size = partial(_width, line.font, line.style.spacing), line.size / mm
    gap, x = line.style.spacing * size, 0.0
    for letters, accents in marks.split(line.text):
        yield letters, x, 0
        x += width(letters) * line.size + gap
        last = x - gap - width(letters[-1]) * line.size
        for mark, right, up in marks.placed(_file_of(line.font), letters[-1], accents):
            yield mark, last + right * size, up * size


@lru_cache(maxsize=1024)
def lacking(text: str) -> str:
    """The characters that will be printed as STAND_IN."""
    return "".join(c for c in dict.fromkeys(_tidy(text)) if not _has(SANS, c))


@lru_cache(maxsize=1024)
def fit(texts: tuple[Text, ...], box: Box, clear: Box | None = None) -> Setting:
    """Lay the texts out in the largest type that fits. Lines beside `clear` stay to its left."""
    floor = SMALLEST / max((it.style.size for it in texts), default=SMALLEST)
    for scale in (*takewhile(lambda it: it > floor, (0.97**step for step in count())), floor):
        if setting := _set(texts, box, clear, scale):
            return setting
    raise DoesNotFit(max(texts, key=lambda it: len(it.text) * it.style.size).field)


def _set(texts: Sequence[Text], box: Box, clear: Box | None, scale: float) -> Setting | None:
    lines: list[TypesetLine] = []
    y = 0.0
    for _, raw, style in texts:
        name, text = _printable(raw, style.font)
        size = max(style.size * scale, min(style.size, SMALLEST))
        step = size * max(style.leading, marks.leading(_file_of(name), text)) / mm
        indent = 1.15 * size / mm if style.bullet else 0
        y += style.before * scale**2 if lines and text else 0
        widths = [
            (clear.x - box.x if clear and box.y + y + step * row > clear.y else box.width) - indent
            for row in range(1, int((box.height - y) / step) + 1)
        ]
        rows = _wrapped(text, partial(_width, name, style.spacing), size, widths, style.centred)
        if rows is None:
            return None
        for number, row in enumerate(rows):
            length = _width(name, style.spacing, row) * size
            baseline = y + step / 2 + 0.34 * size / mm
            if style.bullet and number == 0:
                lines.append(TypesetLine(style.bullet, style, SANS, size, 0, baseline, indent))
            x = (widths[number] - length) / 2 if style.centred else indent
            lines.append(TypesetLine(row, style, name, size, x, baseline, length))
            y += step
    return Setting(tuple(lines), y, scale)


def _wrapped(
    text: str, measure: Callable[[str], float], size: float, widths: list[float], even: bool
) -> list[str] | None:
    """Wrap the text into rows, or return None if it does not fit.

    With `even`, rows are of similar length, so that no lone word hangs under a centred text.
    """

    def rows_within(limits: list[float]) -> list[str] | None:
        rows: list[str] = []
        for word in _words(text):
            # Shrinking comes first: a word is broken only if no size would hold it whole.
            room = min(widths[: len(rows) + 1], default=0)
            hopeless = measure(word.rstrip()) * SMALLEST > room
            for piece in marks.clusters(word) if hopeless else [word]:
                if rows and measure((rows[-1] + piece).rstrip()) * size <= limits[len(rows) - 1]:
                    rows[-1] += piece
                elif (
                    len(rows) < len(limits) and measure(piece.rstrip()) * size <= limits[len(rows)]
                ):
                    rows.append(piece)
                else:
                    return None
        return [row.rstrip() for row in rows]

    rows = rows_within(widths)
    if even and rows and 1 < len(rows) <= 4:
        tighter = ([width * n / 20 for width in widths[: len(rows)]] for n in range(10, 20))
        return next(filter(None, map(rows_within, tighter)), rows)
    return rows


@lru_cache(maxsize=8192)
def _width(name: str, spacing: float, text: str) -> float:
    """The text's width in millimetres at a type size of one point."""
    letters = marks.stripped(text)
    return (font(name).stringWidth(letters, 1) + spacing * (len(letters) - 1)) / mm


@cache
def _file_of(name: str) -> Path:
    return Path(__file__).parent / "fonts" / f"{name}.ttf"


@lru_cache(maxsize=256)
def _words(text: str) -> list[str]:
    return _BREAKS.split(text) if text else []


@lru_cache(maxsize=1024)
def _printable(raw: str, wanted: str) -> tuple[str, str]:
    """A font that has all of the text's characters, and the text as it will be printed.

    Tries `wanted`, then BOLD, then SANS, which has the most characters.
    """
    text = _tidy(raw).translate(dict.fromkeys(map(ord, lacking(raw)), STAND_IN))
    return next(n for n in (wanted, BOLD, SANS) if all(_has(n, c) for c in set(text))), text


def _tidy(text: str) -> str:
    return re.sub(" +", " ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()


def _has(name: str, character: str) -> bool:
    # Right-to-left scripts are in the font, but would come out backwards and unjoined.
    backwards = unicodedata.bidirectional(character) in ("R", "AL")
    return ord(character) in font(name).face.charToGlyph and not backwards
