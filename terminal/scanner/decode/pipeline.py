"""From a frame to the codes in it: the cheap way first, and effort only where a code may be.

1. zxing-cpp reads the frame. While a hand is still moving, that is usually all.
2. `outlines` finds patches of ink with paper round them: coarse ones, soft ones, then fine ones.
3. A patch that resembles a code is squared up and sharpened, and zxing-cpp reads that.
4. `grid` lays our symbol's grid over the patch, and undoes the blur.
5. `codewords` picks the 16 digits that fit those uncertain modules, if any clearly do.
6. zxing-cpp reads the frame shrunk, for a code that fills it, and then inverted.

Steps 4 and 5 know only our own symbol, so other QR codes read less well.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np

from terminal.scanner.arrays import Frame
from terminal.scanner.decode.codewords import SIDE, likeliest_symbol
from terminal.scanner.decode.decoders import text_of, zbar, zxing
from terminal.scanner.decode.grid import Grid, lay_grid, lightness, likeness
from terminal.scanner.decode.hints import burnt_out, hint_for
from terminal.scanner.decode.outlines import Outline, Search, Survey
from terminal.scanner.sighting import Sighting

# Thresholds for how well a place matches a QR code's fixed patterns. Clutter stays under about 0.5,
# even after the grid is fitted.
_WORTH_A_LOOK, _WORTH_DEBLURRING, _SURELY_A_CODE = 0.25, 0.45, 0.56
_MORE_THAN_AN_EMBLEM = 0.53  # beside a card that has been read, whose artwork may come near that
_NEAR = 45  # pixels: if one code is larger, the "large" search would have seen any other too

THICKET_SEARCHES = {
    "inverted": Search(2, floor=6, cut=3, inverted=True),
    "small": Search(1, stroke=11, share=0.15, dense=0.5, least=16, cut=5),
    "small inverted": Search(1, stroke=11, share=0.24, least=16, cut=3, inverted=True),
    "thin": Search(1, least=16, cut=3),
}
"""Searches too slow for a whole frame. Blur, glare and nearby text each defeat only some."""
_SOFT = Search(4, stroke=11, share=0.08, floor=2, dense=0.55, least=12, cut=3)
SOFT_SEARCHES = {
    "soft large": _SOFT,
    "soft medium": Search(2, stroke=11, share=0.15, floor=2, dense=0.45, least=12),
    "soft huge": _SOFT._replace(shrink=8),
}
"""Out of focus, modules run into wide, faint blots, which other searches take for shade."""
SEARCHES = {
    "large": Search(4, share=0.3, floor=2, fill=0.6, bridge=3),
    "medium": Search(2, share=0.15, floor=5, dense=0.45),
    **SOFT_SEARCHES,
    **THICKET_SEARCHES,
}


class Effort(Enum):
    GLANCE = "zxing-cpp alone, unless it finds a new card"
    BRIEF = "all but the searches in thickets"
    FULL = "every search"


@dataclass(frozen=True)
class Pipeline:
    """Steps have names so that the benchmark can skip each one and show what it earns."""

    skip: str = ""
    hurried: bool = True
    """If False, every search covers the whole frame, even after a code has been read."""

    def read(
        self, frame: Frame, known: Sequence[Sighting] = (), effort: Effort = Effort.FULL
    ) -> list[Sighting]:
        """The codes other than those `known`, and any that are seen but cannot be read."""
        reading = _Reading(self, Survey(frame), known)
        reading.try_zxing("whole frame", 1)
        if effort is Effort.GLANCE and not reading.found:
            return []
        for name, survey in reading.plan(thickets=effort is not Effort.BRIEF):
            reading.try_outlines(name, survey)
        if not known:
            # zxing-cpp misses a code that fills the frame, or one whose modules are grainy.
            reading.try_zxing("shrunk", 4)
            reading.try_zxing("shrunk", 2)
            reading.try_zxing("large inverted", 2, inverted=True)
            if not reading.found and (burnt := burnt_out(reading.whole.pyramid[2], shrink=2)):
                return [burnt]
        return reading.found


class _Reading:
    """One frame, and what has been found in it so far."""

    def __init__(self, pipeline: Pipeline, whole: Survey, known: Sequence[Sighting]) -> None:
        self.whole, self._known = whole, known
        self._skip, self._hurried = pipeline.skip, pipeline.hurried
        self.found: list[Sighting] = []

    def try_zxing(self, name: str, shrink: int, inverted: bool = False) -> None:
        if name != self._skip and not texts_of(self.found):
            picture = self.whole.pyramid[shrink]
            for seen in (it.scaled(shrink) for it in zxing(~picture if inverted else picture)):
                if not any(seen.is_same_code(it) for it in self._known):
                    self._note(seen)

    def try_outlines(self, name: str, survey: Survey) -> None:
        if name != self._skip:
            search = SEARCHES[name]
            for outline in survey.outlines(search, self._is_read):
                if seen := self._look(outline, search.inverted):
                    self._note(seen)

    def plan(self, thickets: bool) -> Iterator[tuple[str, Survey]]:
        """Yield each search to make, with the area to make it in.

        Reading a lone new card ends them early, so that it reaches the kiosk at once. The next
        frame's searches know that card, and go on.
        """
        whole, found = self.whole, self.found

        def lone_card_read() -> bool:
            return self._hurried and len(found) == 1 and found[0].text is not None

        yield "large", whole
        if lone_card_read() and found[0].side > _NEAR:
            return
        for name in ("medium", *SOFT_SEARCHES):
            yield name, whole
            if lone_card_read():
                return
        if not thickets:
            return
        if not self._hurried:
            yield from ((name, whole) for name in THICKET_SEARCHES)
            return
        # Each card read earns one more try: there may be several.
        for tries, (x, y) in enumerate(whole.thickets(SEARCHES["medium"], self._read), 1):
            before = len(texts_of(found))
            for name, search in THICKET_SEARCHES.items():
                if len(texts_of(found)) == before:
                    yield name, whole.around(x, y, search)
            if tries > len(texts_of(found)):
                return

    def _look(self, outline: Outline, inverted: bool) -> Sighting | None:
        pyramid, (x, y) = self.whole.pyramid, outline.centre.tolist()
        place = Sighting(x, y, outline.side)
        # Two to four pixels a module: more would only bring noise.
        shrink = 2 ** max(0, int(math.log2(place.side / SIDE / 2)))
        picture = ~pyramid[shrink] if inverted else pyramid[shrink]
        rough = outline.shrunk(shrink)
        if likeness(picture, *rough) < _WORTH_A_LOOK:
            return None
        close_up = _close_up(pyramid[1], outline, inverted)
        if self._skip != "zxing close-up" and (read := zxing(close_up)):
            return place._replace(text=read[0].text)
        grid = lay_grid(picture, *rough)
        if grid.match < (_MORE_THAN_AN_EMBLEM if self._known else _WORTH_DEBLURRING):
            return None
        if self._skip != "deblurring" and (text := _deblurred_text(picture, grid)):
            return place._replace(text=text)
        if self._skip != "pyzbar close-up" and (read := zbar(close_up)):
            return place._replace(text=read[0].text)
        if grid.match < _SURELY_A_CODE:
            return None
        shades = 255 - grid.shades if inverted else grid.shades
        return place._replace(hint=hint_for(shades, grid.axes * shrink))

    def _read(self) -> list[Sighting]:
        return [*self._known, *(it for it in self.found if it.text is not None)]

    def _is_read(self, place: Sighting) -> bool:
        return any(it.covers(place) for it in self._read())

    def _note(self, seen: Sighting) -> None:
        """Add `seen`, replacing any unread sighting at the same place."""
        self.found[:] = [it for it in self.found if it.text is not None or not it.covers(seen)]
        self.found.append(seen)


def _deblurred_text(picture: Frame, grid: Grid) -> str | None:
    for modules in lightness(picture, grid):
        if (symbol := likeliest_symbol(modules)) is not None:
            return text_of(symbol)
    return None


def _close_up(frame: Frame, outline: Outline, inverted: bool) -> Frame:
    """The outline squared up, enlarged and sharpened."""
    side = min(max(84, round(1.6 * outline.side)), 160)
    margin, axes = side // 8, outline.sides / side
    corner = outline.centre - axes.sum(0) * (side / 2 + margin)
    how, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (side + 2 * margin,) * 2
    square = cv2.warpAffine(frame, np.vstack([axes, corner]).T, size, flags=how)
    return sharpened(cv2.bitwise_not(square) if inverted else square, 7)


def sharpened(picture: Frame, reach: int) -> Frame:
    picture = cv2.normalize(picture, np.empty_like(picture), 30, 225, cv2.NORM_MINMAX)
    return cv2.addWeighted(picture, 3.5, cv2.blur(picture, (reach, reach)), -2.5, 0)


def texts_of(sightings: list[Sighting]) -> list[str]:
    return list(dict.fromkeys(it.text for it in sightings if it.text is not None))
