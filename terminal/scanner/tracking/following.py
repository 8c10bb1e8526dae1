"""Keeps sight of a card that has been read, for far less than reading it again."""

import math
from typing import NamedTuple

import cv2

from terminal.scanner.arrays import Frame
from terminal.scanner.decode.outlines import Pyramid
from terminal.scanner.sighting import Sighting
from terminal.scanner.tracking.changes import around

_MIDDLE = 0.33  # of the side, each way: the finder patterns are left out, as all codes share them
_STEP = 0.2  # of the side: how far a card may move between two frames
_SAME = 0.88


class Followed(NamedTuple):
    """A card, and the middle of its code as it looked when it was read."""

    place: Sighting
    look: Frame
    shrink: int
    offset: tuple[float, float]  # from the look's corner to the code's centre, in its pixels

    @classmethod
    def of(cls, place: Sighting, pyramid: Pyramid) -> "Followed":
        shrink = 2 ** max(0, int(math.log2(max(1, place.side) / 28)))
        look = _smooth(around(pyramid[shrink], place, _MIDDLE, shrink))
        left, top = _corner(place, _MIDDLE, shrink)
        return cls(place, look, shrink, (place.x / shrink - left, place.y / shrink - top))

    def into(self, pyramid: Pyramid) -> "Followed | None":
        """The card in this frame, if the very same modules show near where it was."""
        place, look, shrink, (dx, dy) = self
        near = around(pyramid[shrink], place, _MIDDLE + _STEP, shrink)
        if min(look.shape) < 8 or near.shape[0] < look.shape[0] or near.shape[1] < look.shape[1]:
            return None
        matches = cv2.matchTemplate(_smooth(near), look, cv2.TM_CCOEFF_NORMED)
        worst, best, _, (x, y) = cv2.minMaxLoc(matches)
        if best < _SAME or worst == best:  # OpenCV matches a blank look with everything
            return None
        left, top = _corner(place, _MIDDLE + _STEP, shrink)
        place = place._replace(x=(left + x + dx) * shrink, y=(top + y + dy) * shrink)
        return self._replace(place=place)


def _corner(place: Sighting, reach: float, shrink: int) -> tuple[int, int]:
    left, top = (max(0, int((it - reach * place.side) / shrink)) for it in (place.x, place.y))
    return left, top


def _smooth(picture: Frame) -> Frame:
    """Without this, a shift of half a pixel would spoil the match."""
    return cv2.GaussianBlur(picture, (3, 3), 0) if picture.size else picture
