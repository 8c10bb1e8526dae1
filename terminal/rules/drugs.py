"""Rule 32: a label's status."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from terminal.rules.game import Drug
from terminal.rules.names import fold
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


def check_label(drug: Drug, used: int, now: datetime, terminal: str, zone: Zone) -> Label:
    left = max(0, drug.doses - used)
    status: Status = "valid"
    if not left:
        status = "spent"
    elif drug.expires and now >= zone.instant(drug.expires):
        status = "expired"
    elif drug.terminal and fold(drug.terminal) != fold(terminal):
        status = "elsewhere"
    return Label(status, drug, left)
