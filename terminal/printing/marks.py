"""Where a combining mark, such as a stress mark, stands on its letter.

The typefaces draw each mark where a small letter of middling width would need it, and their own
anchors miss some capitals. So marks are placed by the outlines. Lengths are shares of the type
size, rightwards and upwards from the start of the letter's baseline.
"""

import math
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

# Unicode's blocks of marks that combine with any script.
_MARKS = "\u0300-\u036f\u0483-\u0487\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20dc\ufe20-\ufe2f"
_MARK = re.compile(f"(?<!^)[{_MARKS}]")
_RUN = re.compile(f"(.[^{_MARKS}]*)([{_MARKS}]*)")
_CLUSTER = re.compile(f".[{_MARKS}]*")
_ABOVE, _BELOW = 230, 220  # Unicode's combining classes
_GAP = 0.05
_DESCENT = 0.24  # of the letters in the line above
_WIDEST = 1.5  # between lines: a tower of marks must not stop a page's caption from fitting
_SLANT = math.tan(math.radians(11))  # of the italic
_PIXELS = 400


class _Ink(NamedTuple):
    middle: float
    bottom: float
    top: float


def split(text: str) -> list[tuple[str, str]]:
    """Stretches of letters, each with the marks on its last letter."""
    return _RUN.findall(text)


def clusters(text: str) -> list[str]:
    """Each letter with its marks."""
    return _CLUSTER.findall(text)


def stripped(text: str) -> str:
    return _MARK.sub("", text)


@lru_cache(maxsize=1024)
def leading(font: Path, text: str) -> float:
    """The distance between lines that keeps the marks clear of their neighbours, or 0."""
    inks = [
        (_ink(font, mark), up)
        for letters, marks in split(text)
        for mark, _, up in placed(font, letters[-1], marks)
    ]
    if not inks:
        return 0
    above = max(it.top + up for it, up in inks)
    below = max(-it.bottom - up for it, up in inks)
    return min(above + max(below, _DESCENT), _WIDEST)


@lru_cache(maxsize=1024)
def placed(font: Path, letter: str, marks: str) -> tuple[tuple[str, float, float], ...]:
    """Each mark, with how far right and up to draw it. Several marks stack."""
    if not marks:
        return ()
    base = _ink(font, letter)
    slant = _SLANT if "Italic" in font.name else 0
    top, bottom, found = base.top, base.bottom, []
    for mark in marks:
        ink, side = _ink(font, mark), unicodedata.combining(mark)
        if side == _ABOVE:
            up = top + _GAP - ink.bottom
            top = ink.top + up
        elif side == _BELOW:
            up = bottom - _GAP - ink.top
            bottom = ink.bottom + up
        else:  # it touches or crosses the letter, or spans two
            found.append((mark, _face(font).getlength(letter) / _PIXELS, 0.0))
            continue
        rise = (ink.top + ink.bottom - base.top - base.bottom) / 2 + up
        found.append((mark, base.middle - ink.middle + rise * slant, up))
    return tuple(found)


@cache
def _ink(font: Path, character: str) -> _Ink:
    mask, (x, y) = _face(font).getmask2(character, anchor="ls")
    left, top, right, bottom = mask.getbbox() or (0, -_PIXELS / 2, mask.size[0], 0)
    return _Ink((x + (left + right) / 2) / _PIXELS, -(y + bottom) / _PIXELS, -(y + top) / _PIXELS)


@cache
def _face(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, _PIXELS, layout_engine=ImageFont.Layout.BASIC)
