"""What differs between two frames, once sensor noise and auto-exposure are allowed for.

The answers are masks of cells, CELL pixels a side.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from terminal.scanner.arrays import Array, Frame
from terminal.scanner.decode.outlines import Pyramid, square
from terminal.scanner.sighting import Sighting

CELL = 8
_BLOCKS = (5, 5)  # gain and noise are the median of these, so that one new thing sways neither
_DRIFT = 1.3  # of the exposure; after a greater change, a code may have become readable
_CLEAR = 3  # cells along one edge that a hand leaves alone
_SPOT = 14  # cells across: room for a code that is too small for a glance
_MOST_NOISE = 3.5  # grey levels in a cell; more than this is a different picture


@dataclass(frozen=True, eq=False)
class Thumbnail:
    fine: Frame  # half a cell to a pixel: enough to tell two codes apart, or a change of focus
    cells: Frame

    @classmethod
    def of(cls, pyramid: Pyramid) -> "Thumbnail":
        return cls(pyramid[CELL // 2], pyramid[CELL])

    @cached_property
    def blocks(self) -> Array:
        return _blocks(self.cells) + 1

    @cached_property
    def coarse(self) -> Frame:
        return cv2.pyrDown(self.cells)

    def is_like(self, other: "Thumbnail", noise: float) -> bool:
        """A quick way to know that no `FrameDiff` would be found."""
        return (
            cv2.norm(self.cells, other.cells, cv2.NORM_INF) <= noise
            and cv2.norm(self.fine, other.fine, cv2.NORM_INF) <= 2 * noise
        )


class FrameDiff:
    """`gain` is a change of exposure to disregard. By default only a slight one is."""

    def __init__(self, before: Thumbnail, now: Thumbnail, gain: float | None = None) -> None:
        self.gain = gain or gain_between(before, now)
        signed = cv2.addWeighted(now.fine, 1, before.fine, -self.gain, 128)
        # Noise differs from one pixel to the next. Shadows and most things do not.
        rough = cv2.absdiff(signed, cv2.blur(signed, (2, 2)))
        self.noise = 2.5 + 5 * min(0.58 * _median(_blocks(rough)), _MOST_NOISE)
        size = now.cells.shape[::-1]
        self.cells: Frame = _beyond(cv2.resize(signed, size), self.noise)
        self._specks = cv2.resize(_beyond(signed, 1.6 * self.noise), size)

    def stirred(self) -> Frame:
        """Every cell that changed, however slightly."""
        return cv2.bitwise_or(self.cells, cv2.inRange(self._specks, 100, 255))


def has_moved(before: Thumbnail, now: Thumbnail, noise: float) -> bool:
    """Whether anything came, went or moved further than a hand trembles."""
    one = cv2.convertScaleAbs(before.coarse, alpha=gain_between(before, now))
    other = now.coarse
    return max(_strays(one, other), _strays(other, one)) > noise


def gain_between(before: Thumbnail, now: Thumbnail, most: float = _DRIFT) -> float:
    ratio = _median(now.blocks / before.blocks)
    return min(max(ratio, 1 / most), most)


def _strays(one: Frame, other: Frame) -> int:
    """How far a cell of one picture lies outside the shades around that cell in the other."""
    lighter = cv2.subtract(one, cv2.dilate(other, square(3)))
    darker = cv2.subtract(cv2.erode(other, square(3)), one)
    return int(cv2.max(lighter, darker).max())


def _beyond(signed: Frame, limit: float) -> Frame:
    return cv2.bitwise_not(cv2.inRange(signed, int(128 - limit), int(128 + limit)))


def _blocks(picture: Frame) -> Array:
    return cv2.resize(picture.astype(np.float32), _BLOCKS, interpolation=cv2.INTER_AREA)


def _median(blocks: Array) -> float:
    return float(sorted(blocks.ravel().tolist())[blocks.size // 2])


def is_a_hand(changed: Frame) -> bool:
    """Whether the change reaches in from the edge of the view, and leaves much of it alone."""
    left, top, width, height = cv2.boundingRect(changed)
    margins = (left, top, changed.shape[1] - left - width, changed.shape[0] - top - height)
    return (
        min(margins) == 0
        and max(margins) > _CLEAR
        and cv2.countNonZero(changed) < 0.6 * changed.size
    )


def edges(cells: Frame) -> Frame:
    return cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, square(3))


def around(picture: Array, place: Sighting, reach: float, shrink: int = CELL) -> Array:
    """The part of a shrunken picture within `reach` times the code's side of its centre."""
    x, y, reach = place.x / shrink, place.y / shrink, reach * place.side / shrink
    left, top = (max(0, int(it - reach)) for it in (x, y))
    return picture[top : int(y + reach) + 1, left : int(x + reach) + 1]


def with_print(changed: Frame, now: Thumbnail) -> Frame:
    """The changed cells, and all print that they touch.

    A thumb that uncovers a corner changes only that corner, but the whole code must be searched.
    """
    printed = cv2.morphologyEx(cv2.inRange(edges(now.cells), 8, 255), cv2.MORPH_OPEN, square(4))
    count, labels = cv2.connectedComponents(cv2.bitwise_or(changed, printed))
    patches = np.asarray(labels, np.int32)
    touched = np.zeros(count, np.uint8)
    touched[patches[changed > 0]] = 1
    return np.asarray(touched.take(patches))


def steadiest_print(before: Thumbnail, now: Thumbnail, among: Frame) -> Frame:
    """The cells around the densest detail that has stayed where it was."""
    detail = cv2.resize(cv2.erode(edges(now.fine), square(3)), now.cells.shape[::-1])
    moved = cv2.absdiff(cv2.blur(before.cells, (3, 3)), cv2.blur(now.cells, (3, 3)))
    score = cv2.blur(cv2.subtract(detail, cv2.add(moved, moved)), (5, 5))
    _, _, _, (x, y) = cv2.minMaxLoc(score, among)
    spot = np.zeros_like(among)
    around(spot, Sighting(x, y, _SPOT), 0.5, shrink=1)[:] = 255
    return spot


def area_of(cells: Frame) -> tuple[slice, slice]:
    """The rows and columns of the frame that hold these cells, with a margin."""
    left, top, width, height = cv2.boundingRect(cells)
    rows, columns = (
        slice(max(0, start - 2) * CELL, (start + length + 2) * CELL)
        for start, length in ((top, height), (left, width))
    )
    return rows, columns
