"""Rules 32 and 36: a label's status, and when a fake's secret must be kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from terminal.rules.effects import Effect
from terminal.rules.events import Dose
from terminal.rules.game import Drug, Game
from terminal.rules.names import fold, folded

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


def check_label(drug: Drug, used: int, now: datetime, terminal: str) -> Label:
    left = max(0, drug.doses - used)
    status: Status = "valid"
    if not left:
        status = "spent"
    elif drug.expires and now >= drug.expires:
        status = "expired"
    elif drug.terminal and fold(drug.terminal) != fold(terminal):
        status = "elsewhere"
    return Label(status, drug, left)


def veiled(game: Game, doses: Sequence[tuple[datetime, Dose]], now: datetime) -> bool:
    """Whether showing this taker's power could tell a drug from its imitation.

    The answer depends only on what the doses seemed to be, or the veil itself would tell.
    """
    could_be = [(taken, _candidates(game, dose)) for taken, dose in doses]
    swaying = {
        fold(effect.id)
        for taken, effects in could_be
        for effect in effects
        if effect.sways_fights and now < effect.end(taken)
    }
    return any(
        (effect.sways_fights and now < effect.end(taken)) or swaying & folded(effect.cures)
        for taken, effects in could_be
        if len(effects) > 1
        for effect in effects
    )


def _candidates(game: Game, dose: Dose) -> list[Effect]:
    """Everything that the dose could be, for all that its taker knows."""
    seems = dose.believed
    fakes = (d for d in game.drugs.values() if fold(d.looks_like or "") == fold(seems.id))
    candidates = [seems, *map(Effect.of, fakes)]
    if dose.seems:
        candidates.append(dose.effect)  # the fake may since have left the tables
    return candidates
