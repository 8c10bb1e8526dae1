"""From a frame to the codes in it: the cheap way first, and effort only where a code may be."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from terminal.scanner.arrays import Frame
from terminal.scanner.codewords import SIDE, likeliest_symbol
from terminal.scanner.decoders import text_of, zbar, zxing
from terminal.scanner.grid import Grid, lay_grid, lightness, likeness
from terminal.scanner.hints import hint_for
from terminal.scanner.outlines import Outline, Pyramid, Search, Survey
from terminal.scanner.presence import Sighting

# Thresholds for how well a place matches a QR code's fixed patterns. Clutter stays under about 0.5,
# even after the grid is fitted.
_WORTH_A_LOOK, _WORTH_DEBLURRING, _SURELY_A_CODE = 0.25, 0.45, 0.56
_NEAR = 45  # pixels: if one code is larger, the "large" search would have seen any other too

THICKET_SEARCHES = {
    "inverted": Search(2, floor=6, cut=3, inverted=True),
    "small": Search(1, stroke=11, share=0.15, dense=0.5, least=16, cut=5),
    "small inverted": Search(1, stroke=11, share=0.24, least=16, cut=3, inverted=True),
    "thin": Search(1, least=16, cut=3),
}
"""Searches too slow for a whole frame. Blur, glare and nearby text each defeat only some."""
SEARCHES = {
    "large": Search(4, share=0.3, floor=2, fill=0.6, bridge=3),
    "medium": Search(2, share=0.15, floor=5, dense=0.45),
    **THICKET_SEARCHES,
}


@dataclass(frozen=True)
class Pipeline:
    """Steps have names so that the benchmark can skip each one and show what it earns."""

    skip: str = ""
    hurried: bool = True
    """If False, every search covers the whole frame, even after a code has been read."""

    def read(self, frame: Frame) -> list[Sighting]:
        return self.search(Survey(frame))

    def search(self, whole: Survey) -> list[Sighting]:
        found = zxing(whole.pyramid[1]) if self.skip != "whole frame" else []
        for name, survey in self._plan(whole, found):
            if name != self.skip:
                search = SEARCHES[name]
                for outline in survey.outlines(search, partial(_is_read, found)):
                    _note(found, self._look(whole.pyramid, outline, search.inverted))
        if not found and self.skip != "large inverted":
            found = [it.scaled(2) for it in zxing(~whole.pyramid[2])]
        return found

    def _plan(self, whole: Survey, found: list[Sighting]) -> Iterator[tuple[str, Survey]]:
        """Yield each search to make, with the area to make it in.

        The caller adds to `found` between searches. Reading a lone card ends them early.
        """

        def lone_card_read() -> bool:
            return self.hurried and len(found) == 1 and found[0].text is not None

        yield "large", whole
        if lone_card_read() and found[0].side > _NEAR:
            return
        yield "medium", whole
        if lone_card_read():
            return
        if not self.hurried:
            yield from ((name, whole) for name in THICKET_SEARCHES)
            return
        # Each card read earns one more try: there may be several.
        for tries, (x, y) in enumerate(whole.thickets(SEARCHES["medium"], found), 1):
            before = len(texts_of(found))
            for name, search in THICKET_SEARCHES.items():
                if len(texts_of(found)) == before:
                    yield name, whole.around(x, y, search)
            if tries > len(texts_of(found)):
                return

    def _look(self, pyramid: Pyramid, outline: Outline, inverted: bool) -> Sighting | None:
        x, y = outline.centre.tolist()
        place = Sighting(x, y, outline.side)
        # Two to four pixels a module: more would only bring noise.
        shrink = 2 ** max(0, int(math.log2(place.side / SIDE / 2)))
        picture = ~pyramid[shrink] if inverted else pyramid[shrink]
        rough = outline.shrunk(shrink)
        if likeness(picture, *rough) < _WORTH_A_LOOK:
            return None
        close_up = _close_up(pyramid[1], outline, inverted)
        if self.skip != "zxing close-up" and (read := zxing(close_up)):
            return place._replace(text=read[0].text)
        grid = lay_grid(picture, *rough)
        if grid.match < _WORTH_DEBLURRING:
            return None
        if self.skip != "deblurring" and (text := _deblurred_text(picture, grid)):
            return place._replace(text=text)
        if self.skip != "pyzbar close-up" and (read := zbar(close_up)):
            return place._replace(text=read[0].text)
        if grid.match < _SURELY_A_CODE:
            return None
        shades = 255 - grid.shades if inverted else grid.shades
        return place._replace(hint=hint_for(shades, grid.axes * shrink))


def _is_read(found: list[Sighting], place: Sighting) -> bool:
    return any(it.text is not None and it.covers(place) for it in found)


def _note(found: list[Sighting], seen: Sighting | None) -> None:
    """Add `seen` to `found`, replacing any unread sighting at the same place."""
    if seen:
        found[:] = [it for it in found if it.text is not None or not it.covers(seen)]
        found.append(seen)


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
