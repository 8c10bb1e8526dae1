"""Plain text into boxes: it wraps, then shrinks, and says so when that is not enough.

Lengths are millimetres, measured from the top left. Type sizes are points.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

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


class Line(NamedTuple):
    text: str
    style: Style
    font: str
    size: float
    x: float
    baseline: float
    width: float


class Setting(NamedTuple):
    """Lines placed in a box whose top left is 0, 0."""

    lines: tuple[Line, ...]
    height: float
    scale: float


class DoesNotFit(Exception):
    def __init__(self, field: str) -> None:
        super().__init__(field)
        self.field = field


@cache
def font(name: str) -> TTFont:
    loaded = TTFont(name, Path(__file__).parent / "fonts" / f"{name}.ttf")
    pdfmetrics.registerFont(loaded)
    return loaded


@lru_cache(maxsize=1024)
def lacking(text: str) -> str:
    """The characters that will be printed as STAND_IN."""
    return "".join(c for c in dict.fromkeys(_tidy(text)) if not _has(SANS, c))


def width_of(text: str, name: str, size: float, spacing: float = 0) -> float:
    return (font(name).stringWidth(text, size) + spacing * size * (len(text) - 1)) / mm


@lru_cache(maxsize=1024)
def fit(texts: tuple[Text, ...], width: float, height: float) -> Setting:
    """The largest setting that fits. A word is broken only if no size holds it whole."""
    floor = SMALLEST / max((it.style.size for it in texts), default=SMALLEST)
    scales = [0.97**step for step in range(100) if 0.97**step > floor] + [floor]
    for whole_words in (True, False):
        for scale in scales:
            if setting := _set(texts, width, height, scale, whole_words):
                return setting
    raise DoesNotFit(max(texts, key=lambda it: len(it.text) * it.style.size).field)


def _set(
    texts: Sequence[Text], width: float, height: float, scale: float, whole_words: bool
) -> Setting | None:
    lines: list[Line] = []
    y = 0.0
    for _, raw, style in texts:
        name, text = _printable(raw, style.font)
        size = max(style.size * scale, min(style.size, SMALLEST))
        step = size * style.leading / mm
        indent = 1.15 * size / mm if style.bullet else 0
        y += style.before * scale**2 if lines and text else 0
        for number, row in enumerate(_rows(text, name, size, style, width - indent, whole_words)):
            length = width_of(row, name, size, style.spacing)
            if length > width - indent or y + step > height:
                return None
            baseline = y + step / 2 + 0.34 * size / mm
            if style.bullet and number == 0:
                lines.append(Line(style.bullet, style, SANS, size, 0, baseline, indent))
            x = (width - length) / 2 if style.centred else indent
            lines.append(Line(row, style, name, size, x, baseline, length))
            y += step
    return Setting(tuple(lines), y, scale)


def _rows(
    text: str, name: str, size: float, style: Style, width: float, whole_words: bool
) -> Iterator[str]:
    def fits(row: str) -> bool:
        return width_of(row.rstrip(), name, size, style.spacing) <= width

    row = ""
    for word in _words(text):
        for piece in [word] if whole_words or fits(word) else word:
            if row and not fits(row + piece):
                yield row.rstrip()
                row = ""
            row += piece
    if row:
        yield row


@lru_cache(maxsize=256)
def _words(text: str) -> list[str]:
    return _BREAKS.split(text)


@lru_cache(maxsize=1024)
def _printable(raw: str, wanted: str) -> tuple[str, str]:
    """The text and a font that has all of it: the plain face knows the most characters."""
    text = _tidy(raw).translate(dict.fromkeys(map(ord, lacking(raw)), STAND_IN))
    return next(n for n in (wanted, BOLD, SANS) if all(_has(n, c) for c in set(text))), text


def _tidy(text: str) -> str:
    return re.sub(" +", " ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()


def _has(name: str, character: str) -> bool:
    # Right-to-left scripts are in the font, but would come out backwards and unjoined.
    backwards = unicodedata.bidirectional(character) in ("R", "AL")
    return ord(character) in font(name).face.charToGlyph and not backwards
