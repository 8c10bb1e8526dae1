"""Finds where a code might be: a four-sided patch of ink with blank paper all round it.

That shape survives any blur that the code itself survives, and tells it from the text around it.
Here "land" is an area dense with ink, "water" is the rest, and an "island" is one patch of land.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from terminal.scanner.arrays import Array, Frame
from terminal.scanner.sighting import Sighting

_LARGEST = 70  # an island's side; a larger code is left to a coarser search, or to zxing
_LONGEST = 2.6  # times its width
_SOLID = 7  # a thicket is land at least this wide
_REACH = 56  # how far to search around a thicket, in pixels of the shrunken frame


class Search(NamedTuple):
    """One way of telling ink from paper. Lengths are in pixels of the shrunken frame."""

    shrink: int
    stroke: int = 7  # anything dark and wider than this is background
    share: float = 0.2  # ink is darker than this share of the darkest ink nearby...
    floor: int = 4  # ...by this many grey levels
    dense: float = 0.4  # land is where this share of the pixels around are ink
    least: int = 11  # the side of the smallest island
    fill: float = 0.5  # the share of its bounding box that an island fills
    bridge: int = 1  # narrower water is filled in
    cut: int = 1  # narrower land is cut through
    inverted: bool = False


class Outline(NamedTuple):
    """A parallelogram, in pixels."""

    centre: Array
    sides: Array

    def shrunk(self, shrink: float) -> Outline:
        return Outline((self.centre + 0.5) / shrink - 0.5, self.sides / shrink)

    @property
    def side(self) -> float:
        return math.sqrt(abs(cv2.determinant(self.sides)))


class Pyramid(dict[int, Frame]):
    """A frame shrunk 1, 2, 4... times. Each size is made when it is first asked for."""

    def __missing__(self, shrink: int) -> Frame:
        picture = self[shrink // 2]
        self[shrink] = (
            cv2.resize(picture, None, fx=0.5, fy=0.5) if min(picture.shape) > 1 else picture
        )
        return self[shrink]


class Survey:
    """Searches a frame, or the part of one that starts at `left` and `top`."""

    def __init__(self, frame: Frame, left: int = 0, top: int = 0) -> None:
        self.pyramid = Pyramid({1: frame})
        self._left, self._top = left, top
        self._lands: dict[Search, Frame] = {}

    def outlines(self, search: Search, is_done: Callable[[Sighting], bool]) -> Iterator[Outline]:
        shrink = search.shrink
        shores = cv2.findContoursLinkRuns(self._land(search))[0]
        for shore in [it for it in shores if len(it) >= 8]:
            area = cv2.contourArea(shore, True)  # negative for a hole in an island
            if not search.least**2 < area < _LARGEST**2:
                continue
            (x, y), size, _ = cv2.minAreaRect(shore)
            short, long = sorted(size)
            place = Sighting(self._left + x * shrink, self._top + y * shrink, short * shrink)
            if long < _LONGEST * short and area > search.fill * long * short and not is_done(place):
                centre, sides = _parallelogram(cv2.convexHull(shore)[:, 0]).shrunk(1 / shrink)
                yield Outline(centre + np.array([self._left, self._top], np.float32), sides)

    def thickets(
        self, search: Search, read: Callable[[], list[Sighting]]
    ) -> Iterator[tuple[int, int]]:
        """Points in solid land where no code is read yet, the most unbroken contrast first.

        A code has contrast all over. Text has gaps between its lines, and clutter only has edges.
        """
        shrink = search.shrink
        solid = cv2.erode(self._land(search), square(_SOLID), borderValue=0)
        if not solid.any():
            return
        contrast = cv2.morphologyEx(self.pyramid[shrink], cv2.MORPH_GRADIENT, square(7))
        unbroken = cv2.blur(cv2.erode(contrast, square(11)), (7, 7))
        tried: list[Sighting] = []
        while True:
            for it in (*tried, *read()):
                x, y, side = (int(length / shrink) for length in it[:3])
                cv2.circle(solid, (x, y), side, 0, -1)
            if not solid.any():
                return
            x, y = (shrink * it for it in cv2.minMaxLoc(unbroken, solid)[3])
            tried = [Sighting(x, y, _REACH / 2)]
            yield x, y

    def around(self, x: int, y: int, search: Search) -> Survey:
        reach = _REACH * search.shrink
        left, top = max(0, x - reach), max(0, y - reach)
        return Survey(self.pyramid[1][top : y + reach, left : x + reach], left, top)

    def _land(self, search: Search) -> Frame:
        if search not in self._lands:
            self._lands[search] = _land(self.pyramid[search.shrink], search)
        return self._lands[search]


def _land(picture: Frame, search: Search) -> Frame:
    hat = cv2.MORPH_TOPHAT if search.inverted else cv2.MORPH_BLACKHAT
    depth = cv2.morphologyEx(picture, hat, square(search.stroke))
    enough = cv2.convertScaleAbs(cv2.dilate(depth, square(11)), None, search.share, search.floor)
    ink = cv2.compare(depth, enough, cv2.CMP_GT)
    land = cv2.threshold(cv2.blur(ink, (5, 5)), 255 * search.dense, 255, cv2.THRESH_BINARY)[1]
    for change, size in ((cv2.MORPH_CLOSE, search.bridge), (cv2.MORPH_OPEN, search.cut)):
        if size > 1:
            land = cv2.morphologyEx(land, change, square(size))
    return land


@cache
def square(size: int) -> Array:
    return np.ones((size, size), np.uint8)


_ANGLES = np.linspace(0, np.pi, 48, endpoint=False, dtype=np.float32)
_NORMALS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SLANT = 1 / (np.abs(np.sin(_ANGLES[:, None] - _ANGLES)) + 1e-6)


def _parallelogram(points: Array) -> Outline:
    """The smallest parallelogram around the points. It restores a white or covered corner."""
    along = points.astype(np.float32) @ _NORMALS
    low, high = along.min(0), along.max(0)
    widths = high - low + 0.5
    pair = divmod(int((widths[:, None] * widths * _SLANT).argmin()), len(_ANGLES))
    back = cv2.invert(_NORMALS.take(pair, 1))[1]
    return Outline((low + high).take(pair) @ back / 2, widths.take(pair)[:, None] * back)
