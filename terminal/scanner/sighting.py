"""A code's place in a frame."""

from __future__ import annotations

import math
from typing import NamedTuple

from terminal.wording import Words


class Sighting(NamedTuple):
    """A code seen in a frame. If it is unreadable, `text` is None and `hint` may give advice."""

    x: float
    y: float
    side: float
    text: str | None = None
    hint: Words | None = None

    def scaled(self, scale: float) -> Sighting:
        return self._replace(x=self.x * scale, y=self.y * scale, side=self.side * scale)

    def shifted(self, right: float, down: float) -> Sighting:
        return self._replace(x=self.x + right, y=self.y + down)

    def is_at(self, other: Sighting) -> bool:
        """Whether the two differ by no more than two sightings of a card that lies still."""
        small, large = sorted((self.side, other.side))
        return math.dist(self[:2], other[:2]) < max(6, 0.12 * small) and large < 1.4 * small

    def is_same_code(self, other: Sighting) -> bool:
        """For two sightings in one frame. A small code may be printed inside a large one."""
        small, large = sorted((self.side, other.side))
        return math.dist(self[:2], other[:2]) < 0.5 * small and large < 2 * small

    def covers(self, other: Sighting) -> bool:
        return math.dist(self[:2], other[:2]) < 0.7 * max(self.side, other.side)
