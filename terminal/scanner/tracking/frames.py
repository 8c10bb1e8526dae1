"""Consecutive frames, and what is worth doing with each.

Whatever moves is searched at once. Once it settles it gets the dearer tries, one a frame. After
that a scene costs nothing until it changes, and neither does a card that has been read.
"""

from collections.abc import Callable
from functools import partial
from itertools import cycle

import cv2
import numpy as np

from terminal.scanner.arrays import Frame
from terminal.scanner.decode.hints import newly_white
from terminal.scanner.decode.outlines import Pyramid
from terminal.scanner.decode.pipeline import Effort, Pipeline
from terminal.scanner.decode.retries import PLAIN, RETRIES
from terminal.scanner.sighting import Sighting
from terminal.scanner.tracking.changes import (
    CELL,
    FrameDiff,
    Thumbnail,
    area_of,
    around,
    gain_between,
    has_moved,
    is_a_hand,
    steadiest_print,
    with_print,
)
from terminal.scanner.tracking.following import Followed

MAX_SIDE = 1920
MIN_SIDE = 21  # a code's modules
_RESTLESS = 5  # frames of movement after which the searches stop waiting for it to end
_CROWD = 20  # frames of movement with no card, after which only one in five is searched whole
_ATTENTION = 10  # frames for which a trembling scene with no card in it is searched every time
_CARDS_GAIN = 2  # the most by which a white card changes the exposure
_ROUNDS = 3  # of tries at a still code that is seen but unread: fresh noise is a fresh chance


class FrameReader:
    def __init__(self, pipeline: Pipeline | None = None) -> None:
        self._pipeline = pipeline or Pipeline()
        self._retries = cycle(RETRIES)
        self._forget()

    def _forget(self) -> None:
        self.view: Thumbnail | None = None
        """The last frame in which anything changed."""
        self.bare: Thumbnail | None = None
        """The last scene that stayed still through a whole round of tries, and held no code."""
        self._first: Thumbnail | None = None
        self._unsearched: Frame = np.zeros(0, np.uint8)  # the cells that are owed the dearer tries
        self._cards: list[Followed] = []
        self._unread: list[Sighting] = []
        self._noise = 0.0
        self._alike: Thumbnail | None = None  # the last frame found to be `view` again
        self._moving = self._trembling = self._still = 0  # for how many frames
        self._cardless = 0

    def read(self, frame: Frame) -> list[Sighting]:
        if min(frame.shape) < MIN_SIDE:
            self._forget()
            return []
        pyramid = Pyramid({1: frame})
        if max(frame.shape) > MAX_SIDE:
            return self.read(pyramid[2])
        view = Thumbnail.of(pyramid)
        if not self.view or self.view.fine.shape != view.fine.shape:
            self._forget()
            self.view = self._first = view
            self._unsearched = np.full_like(view.cells, 255)
            self._on_movement(pyramid, view, self._unsearched)
        elif self._alike and view.is_like(self._alike, self._noise):
            self._on_stillness(pyramid, view)
        elif (changed := self._changes(self.view, view)) is None:
            self._alike = view
            self._on_stillness(pyramid, view)
        else:
            self._on_change(pyramid, self.view, view, changed)
        self._cardless = 0 if self._cards else self._cardless + 1
        return [*(it.place for it in self._cards), *self._unread]

    def _changes(self, before: Thumbnail, view: Thumbnail) -> Frame | None:
        change = FrameDiff(before, view)
        changed = change.stirred()
        # A busy picture overstates the noise, so only a still one may raise the estimate.
        if not cv2.countNonZero(changed):
            self._noise = change.noise
            return None
        self._noise = min(self._noise or change.noise, change.noise)
        return changed

    def _on_change(
        self, pyramid: Pyramid, before: Thumbnail, view: Thumbnail, changed: Frame
    ) -> None:
        self.view, self._alike, self._still = view, None, 0
        lost = self._follow(pyramid, changed)
        self._unsearched = cv2.bitwise_or(self._unsearched, changed)
        moved = lost or has_moved(before, view, self._noise)
        if moved and self._is_a_crowd:
            self._on_crowd(pyramid, before, view, changed)
        elif moved:
            self._on_movement(pyramid, view, changed)
        elif not self._is_bare_again(view):
            self._on_trembling(pyramid, view, changed)

    def _follow(self, pyramid: Pyramid, changed: Frame) -> bool:
        """Follow the cards into this frame. True if any was lost; its place counts as changed."""
        before, self._cards = self._cards, []
        for card in before:
            place = around(changed, card.place, 0.6)
            if found := card.into(pyramid) if place.any() else card:
                self._cards.append(found)
            else:
                place[:] = 255
        return len(self._cards) < len(before)

    def _on_movement(self, pyramid: Pyramid, view: Thumbnail, changed: Frame) -> None:
        self._unread, self._trembling = [], 0
        self._moving += 1
        overdue = self._moving > _RESTLESS and self._moving % 3 == 0
        # What a hand is carrying is blurred, and will be easier to read in a moment.
        can_wait = (self._cards or is_a_hand(changed)) and not overdue
        self._search(pyramid, view, changed, Effort.GLANCE if can_wait else Effort.FULL)
        if overdue:
            self._retry(pyramid, with_print(self._unsearched, view))

    @property
    def _is_a_crowd(self) -> bool:
        return min(self._moving, self._cardless) > _CROWD and not self._unread

    def _on_crowd(
        self, pyramid: Pyramid, before: Thumbnail, view: Thumbnail, changed: Frame
    ) -> None:
        """A card that is held up is the one thing that stays in place, so look hardest there."""
        self._moving += 1
        whole = self._moving % 5 == 0
        self._search(pyramid, view, changed, Effort.FULL if whole else Effort.GLANCE)
        if not whole and not self._cards:
            spot = steadiest_print(before, view, self._unsearched)
            self._read_part(pyramid, spot, self._pipeline.read)
            if self._moving % 3 == 0:
                self._retry(pyramid, spot)

    def _on_trembling(self, pyramid: Pyramid, view: Thumbnail, changed: Frame) -> None:
        """Something is held in a hand, or the focus or the light is changing."""
        self._moving, count = 0, self._trembling
        self._trembling += 1
        if not self._unread and any(around(changed, it.place, 0.6).any() for it in self._cards):
            # What trembles is a card that has been read.
            if count % 25 == 2:  # not at once: a card that is put down is about to lie still
                self._spare_the_bare_tray(view)
                self._search(pyramid, view, self._unsearched, Effort.BRIEF)
            elif count % 5 == 2:
                self._search(pyramid, view, changed, Effort.GLANCE)
            return
        afresh = self._unread or count < _ATTENTION or count % 5 == 0
        self._search(pyramid, view, self._unsearched, Effort.FULL if afresh else Effort.GLANCE)
        if count % 30 < len(RETRIES):
            self._retry(pyramid, with_print(self._unsearched, view))

    def _on_stillness(self, pyramid: Pyramid, view: Thumbnail) -> None:
        if not cv2.countNonZero(self._unsearched) or self._is_bare_again(view):
            return
        if self._cards and not self._still:
            self._spare_the_bare_tray(view)
        # The search on arrival stops at a lone card, and may have met the scene blurred.
        if not self._still or self._unread:
            self._search(pyramid, view, self._unsearched, Effort.FULL)
        self._retry(pyramid, with_print(self._unsearched, view))
        self._moving, self._trembling, self._still = 0, 0, self._still + 1
        if self._still >= len(RETRIES) * (_ROUNDS if self._unread else 1):
            self._unsearched[:] = 0
            if not self._cards and not self._unread:
                self.bare = self.view

    def _is_bare_again(self, view: Thumbnail) -> bool:
        """If so, nothing more is owed."""
        if not self.bare or self._cards or self._changes(self.bare, view) is not None:
            return False
        self._unread, self._moving = [], 0
        self._unsearched[:] = 0
        return True

    def _spare_the_bare_tray(self, view: Thumbnail) -> None:
        """Where a hand only passed, the tray is as it was when it was searched."""
        if self.bare:
            differing = FrameDiff(
                self.bare, view, gain_between(self.bare, view, _CARDS_GAIN)
            ).stirred()
            self._unsearched = cv2.bitwise_and(self._unsearched, differing)

    def _search(self, pyramid: Pyramid, view: Thumbnail, cells: Frame, effort: Effort) -> None:
        if effort is not Effort.GLANCE:
            # Unread codes are searched for afresh each time, wherever the change was.
            cells = cells.copy()
            for code in self._unread:
                around(cells, code, 0.6)[:] = 255
            self._unread = []
            cells = with_print(cells, view)
        self._read_part(pyramid, cells, partial(self._pipeline.read, effort=effort))
        before = self.bare or self._first
        if before and not self._cards and not self._unread:
            self._unread = newly_white(before.cells, view.cells, CELL)

    def _retry(self, pyramid: Pyramid, cells: Frame) -> None:
        name = next(self._retries)
        if name != self._pipeline.skip and (name in PLAIN or not self._cards):
            self._read_part(pyramid, cells, lambda part, _: RETRIES[name](part))

    def _read_part(
        self,
        pyramid: Pyramid,
        cells: Frame,
        read: Callable[[Frame, list[Sighting]], list[Sighting]],
    ) -> None:
        """Call `read` with the part of the frame around the cells, and the cards known in it."""
        rows, columns = area_of(cells)
        known = [it.place.shifted(-columns.start, -rows.start) for it in self._cards]
        for found in read(pyramid[1][rows, columns], known):
            self._note(found.shifted(columns.start, rows.start), pyramid)

    def _note(self, found: Sighting, pyramid: Pyramid) -> None:
        if found.text is None:
            self._unread.append(found)
        # The first reading of a code stands: a later decoder may get its encoding wrong.
        elif not any(found.is_same_code(it.place) for it in self._cards):
            self._cards.append(Followed.of(found, pyramid))
            self._unread = [it for it in self._unread if not it.covers(found)]
