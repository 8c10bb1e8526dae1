"""Something that was decided. `terminal/journal/README.md` lists the kinds and their data."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple


class Event(NamedTuple):
    """Events sort into the one order that every terminal agrees on.

    `rank` is `at`, or the latest rank that the writer knew of if that is later, so that a slow
    clock cannot put a cure before its wound. A time that a master states is its own rank.
    `serial` is one more than the highest that the writer knew of: it orders events of one instant.
    """

    rank: datetime
    serial: int
    id: str
    kind: str
    at: datetime
    terminal: str
    data: Mapping[str, Any]
