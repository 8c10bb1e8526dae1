"""Rule 32: a label's status."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Literal

from terminal.rules.game import Drug
from terminal.rules.lookalikes import alike
from terminal.rules.zones import Zone

Status = Literal[
    "unknown",
    "foreign",
    "forged",
    "not_a_drug",
    "revoked",
    "spent",
    "expired",
    "elsewhere",
    "valid",
]


@dataclass(frozen=True)
class Label:
    """What anyone may know about a label."""

    status: Status
    drug: Drug | None = None  # the one that it seems to be
    doses_left: int | None = None


def too_late(expires: datetime | time, zone: Zone, began: Callable[[], datetime]) -> datetime:
    """Rule 53: a time of day alone is the first such time after the run `began`."""
    if isinstance(expires, datetime):
        # Windows knows its own zone only within these years.
        return zone.instant(min(max(expires, datetime(1971, 1, 1)), datetime(3000, 1, 1)))
    start = zone.local(began())
    days = (datetime.combine(start + timedelta(n), expires) for n in range(3))
    times = (zone.instant(it.replace(fold=n)) for it in days for n in (0, 1))
    return next(it for it in times if it > start)


def check_label(drug: Drug, used: int, expired: bool, terminal: str) -> Label:
    left = max(0, drug.doses - used)
    status: Status = "valid"
    if not left:
        status = "spent"
    elif expired:
        status = "expired"
    elif drug.terminal and not alike(drug.terminal, terminal):
        status = "elsewhere"
    return Label(status, drug, left)
