"""Something that was decided. `terminal/journal/README.md` lists the kinds and their data."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple


class Event(NamedTuple):
    """Events sort into the one order that every terminal agrees on.

    `serial` is one more than the highest that the writer knew of. It orders the events of one
    instant, and one terminal's own events whatever was done to its clock.
    """

    at: datetime
    serial: int
    id: str
    kind: str
    terminal: str
    data: Mapping[str, Any]
