"""Turns what each frame shows into "these cards were presented", once each."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field

from terminal.scanner.sighting import Sighting
from terminal.wording import Words

AWAY = 0.85
"""Seconds out of sight after which a card counts again."""
AWAY_FRAMES = 3
"""A card must also be missing from this many frames: a stalled machine is not a card put away."""
UNREADABLE = 5.0
"""Seconds for which a code that no longer reads is taken for the card that was in its place."""
COMPANION_WAIT = 0.35
"""Seconds for which a new card waits for a code beside it that has not been read yet."""
MOST_COVERED = 8
"""Cards remembered as lying under something. Each costs a look at its place in every new view."""


@dataclass
class _Held:
    place: Sighting
    read_at: float
    seen_at: float
    misses: int = 0
    away: bool = False  # out of sight for long enough to count again, unless it was only covered
    may_be_covered: bool = False  # it lay still, and its place has not been seen empty since


@dataclass
class Presence:
    _held: dict[str, _Held] = field(default_factory=dict)
    _waiting: list[str] = field(default_factory=list)
    _waiting_since: float = 0.0
    _hints: deque[Words | None] = field(default_factory=lambda: deque(maxlen=10))
    in_view: frozenset[str] = frozenset()
    """The reported cards that still show, or only flickered out. Any thread may read it."""

    @property
    def hint(self) -> Words | None:
        """The commonest recent hint. It takes three frames: an arriving card is always blurred."""
        hints = [hint for hint in self._hints.copy() if hint]
        return max(hints, key=hints.count) if len(hints) >= 3 else None

    @property
    def cards(self) -> Collection[str]:
        """The cards that are in view, or were a moment ago, or may be lying under something."""
        return self._held.keys()

    def see(
        self, sightings: list[Sighting], at: float, emptied: Collection[str] = ()
    ) -> tuple[str, ...]:
        """The cards to report now, from left to right. `emptied` names those plainly taken away."""
        unread = [it for it in sightings if it.text is None]
        read = {it.text: it for it in sorted(sightings, key=lambda it: it.x) if it.text is not None}
        for text in self._held.keys() - read.keys():
            self._held[text].may_be_covered &= text not in emptied
            unread = self._miss(text, unread, at)
        new = [text for text, place in read.items() if self._hold(text, place, at)]
        for text in [text for text, it in self._held.items() if it.away][:-MOST_COVERED]:
            del self._held[text]
        if new:
            self._hints.clear()
            self._waiting_since = self._waiting_since if self._waiting else at
            self._waiting += new
        self._hints.append(next((it.hint for it in unread if it.hint), None))
        cards = () if unread and at - self._waiting_since < COMPANION_WAIT else self.flush()
        showing = (text for text, it in self._held.items() if it.misses < AWAY_FRAMES)
        self.in_view = frozenset(showing).difference(self._waiting)
        return cards

    def flush(self) -> tuple[str, ...]:
        """Return and clear the cards waiting to be reported. Use it if no frame follows."""
        cards, self._waiting = tuple(dict.fromkeys(self._waiting)), []
        return cards

    def _hold(self, text: str, place: Sighting, at: float) -> bool:
        """Notes that a card was read. True if it has been shown anew."""
        held = self._held.pop(text, None)  # so that the cards stay in the order last read
        unmoved = held is not None and held.place.is_at(place)
        self._held[text] = _Held(place, at, at, may_be_covered=unmoved)
        return held is None or (held.away and not unmoved)

    def _miss(self, text: str, unread: list[Sighting], at: float) -> list[Sighting]:
        """Notes that a held card did not read. Returns the unread codes that are not that card."""
        held = self._held[text]
        others = [it for it in unread if not it.covers(held.place)]
        if len(others) < len(unread) and not held.away and at - held.read_at < UNREADABLE:
            held.seen_at, held.misses = at, 0
            return others
        held.misses += 1
        held.away |= held.misses >= AWAY_FRAMES and at - held.seen_at > AWAY
        if held.away and not held.may_be_covered:
            del self._held[text]
        return unread
