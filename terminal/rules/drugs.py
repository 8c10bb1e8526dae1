"""Rules 32, 33 and 36: a label's status, who may give it, and keeping a fake's secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from terminal.rules.effects import Effect
from terminal.rules.events import Event
from terminal.rules.fight.fighters import Fighter
from terminal.rules.game import Drug, Game
from terminal.rules.names import fold, folded
from terminal.rules.refusal import Refusal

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
    """What anyone may know about a label: `drug` is the one that it seems to be."""

    status: Status
    drug: Drug | None = None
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


def check_giver(drug: Drug, giver: Fighter) -> None:
    if not giver.has(drug.giver_trait):
        raise Refusal("giver_trait", drug=drug.name, traits=", ".join(drug.giver_trait))


def veiled(game: Game, doses: Sequence[Event], now: datetime) -> bool:
    """Whether showing this taker's power could tell a drug from its imitation.

    The answer depends only on what the doses seemed to be, or the veil itself would tell.
    """
    if not doses:
        return False
    could_be = [(min(dose.at, now), _candidates(game, dose)) for dose in doses]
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


def _candidates(game: Game, dose: Event) -> list[Effect]:
    seems, true = Effect.believed(dose), Effect.actual(dose)
    fakes = (d for d in game.drugs.values() if fold(d.looks_like or "") == fold(seems.id))
    # The recorded effect too, in case the fake has since left the tables.
    return [seems, *map(Effect.of, fakes), *[true] * (true != seems)]
