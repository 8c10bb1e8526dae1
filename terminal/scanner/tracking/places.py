"""Tells a card that was taken away from one that is only covered, by looking at its place.

If a card has lain on a patterned tray since the start, its place was never seen bare. Put back
exactly there, it may not count again.
"""

from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np

from terminal.scanner.arrays import Array
from terminal.scanner.decode.outlines import square
from terminal.scanner.sighting import Sighting
from terminal.scanner.tracking.changes import FrameDiff, Thumbnail, around, edges

_MOST_GAIN = 4  # as when a white card leaves a black tray


class _Place(NamedTuple):
    code: Sighting
    with_card: Thumbnail
    bare: Thumbnail | None  # the tray before the card came, if it was ever seen


class Places:
    def __init__(self) -> None:
        self._places: dict[str, _Place] = {}
        self._view: Thumbnail | None = None

    def emptied(
        self,
        cards: Collection[str],
        sightings: list[Sighting],
        view: Thumbnail | None,
        bare: Thumbnail | None,
    ) -> set[str]:
        """Those of `cards` whose place this view shows to be empty. Each is named only once."""
        if view is None or view is self._view:
            return set()
        self._view = view
        places = self._places = {text: it for text, it in self._places.items() if text in cards}
        for code in sightings:
            if code.text is not None:
                # While a card is covered, its cover may come to pass for the bare tray.
                first = places[code.text].bare if code.text in places else bare
                places[code.text] = _Place(code, view, first)
        empty = {
            text
            for text, place in places.items()
            if not any(it.covers(place.code) for it in sightings) and _is_empty(place, view)
        }
        self._places = {text: it for text, it in places.items() if text not in empty}
        return empty


def _is_empty(place: _Place, view: Thumbnail) -> bool:
    if place.with_card.fine.shape != view.fine.shape:
        return True
    if place.bare:
        change = FrameDiff(place.bare, view)
        # A hand over the whole view may be as grey as the tray, but it hides the tray's marks.
        marks = edges(place.bare.cells) > 2 * change.noise
        if (marks & (edges(view.cells) < change.noise)).sum() > 0.6 * marks.sum():
            return False
        if around(change.cells, place.code, 1).mean() < 0.05 * 255 and change.cells.mean() < 128:
            return True
    return _outline_vanished(place, view)


def _outline_vanished(place: _Place, view: Thumbnail) -> bool:
    """For a card that lay there from the start, or a tray that no longer looks as it did.

    A cover brings a new outline around what changed. A card that goes takes its outline with it.
    """
    # The card may fill half the view, so the exposure is judged at the rim.
    gain = np.median((_rim(view.cells) + 1.0) / (_rim(place.with_card.cells) + 1.0))
    change = FrameDiff(place.with_card, view, float(np.clip(gain, 1 / _MOST_GAIN, _MOST_GAIN)))
    before = cv2.convertScaleAbs(place.with_card.cells, alpha=change.gain)
    changed = cv2.morphologyEx(change.cells, cv2.MORPH_CLOSE, square(3))
    outline = edges(changed)
    if not outline.any() or cv2.mean(changed)[0] > 0.7 * 255:
        return False
    old, new = edges(before), edges(view.cells)
    # Medians, since the tray's own marks may cross the outline here and there.
    if np.median(new[outline > 0]) > 0.4 * np.median(old[outline > 0]):
        return False
    was, now = (around(it, place.code, 0.7) for it in (before, view.cells))
    paper = float(was.max())
    # An arm reaches in. It brings edges to the rim of the view, or if it is blurred, another shade.
    new_edges = cv2.subtract(new, cv2.dilate(old, square(3))) > 1.5 * change.noise
    new_shade = (changed > 0) & (cv2.dilate(before, square(7)) < 0.8 * paper)
    if _rim(new_edges).sum() > 3 or _rim(new_shade).mean() > 0.15:
        return False
    # The blank part of another card has no outline of its own on this one, but it is still paper.
    if np.median(_rim(before)) > 0.8 * paper:
        return bool(now.std() < 0.3 * was.std() or np.median(now) < 0.7 * paper)
    return bool(np.median(now[was > 0.9 * paper]) < 0.85 * paper)


def _rim(cells: Array) -> Array:
    return np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
