"""A terminal's note of what it has heard and what its clock says. Marks are not events."""

from datetime import datetime
from typing import Literal

from terminal.rules.stored import Stamped, Stored

Trust = Literal["set", "kept", "guessed"]
"""By a master; by a real-time clock; from the last time saved before the power went."""


class Reading(Stored, frozen=True):
    start: datetime  # the time at uptime zero
    trust: Trust


class Mark(Stamped, frozen=True, tag="mark"):
    home: str  # the board and data folder: the same in all of one terminal's boots
    heard: dict[str, float]  # the uptime that each of these boots had already reached
    reading: Reading | None = None  # given in a boot's first mark, and when it changes
    counts: dict[str, int] = {}  # noqa: RUF012 - how many events these boots are known to have left
