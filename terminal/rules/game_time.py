"""The time on which every timer runs: the timeline, less its pauses."""

from datetime import UTC, datetime, timedelta
from typing import NewType

GameTime = NewType("GameTime", timedelta)
"""A moment, as the time played since EPOCH. It cannot be mistaken for an instant."""

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LONG_AGO, NEVER = GameTime(timedelta(days=-(10**6))), GameTime(timedelta(days=10**8))


def later(moment: GameTime, minutes: float) -> GameTime:
    return GameTime(min(NEVER, moment + timedelta(minutes=min(minutes, 10**11))))
