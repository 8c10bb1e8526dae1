"""An effect on someone, from when it is given until it ends."""

from typing import NamedTuple

from terminal.rules.body.conditions import Dosed
from terminal.rules.body.effects import Effect
from terminal.rules.body.impacts import Origin
from terminal.rules.game_time import NEVER, GameTime, later


class Source(NamedTuple):
    origin: Origin
    event: str  # the id of the one that set it off
    is_self: bool = False
    terminal: str = ""
    branched: bool = False  # it is one side of a branch, so no player is told its name

    def leading_on(self) -> "Source":
        return self._replace(origin="automatic" if self.origin == "automatic" else "chain")


class ActiveEffect(NamedTuple):
    key: str  # the effect's folded id
    effect: Effect
    source: Source
    onset: GameTime
    end: GameTime
    acted: bool = False  # False: it is still pending
    armour: int = 0  # what is left of its extra health
    overdose: bool = False  # to be dealt as it acts

    @property
    def dosed(self) -> Dosed:
        return Dosed(self.key, self.effect.gives, self.acted)

    def prolonged(self, minutes: float, now: GameTime) -> "ActiveEffect":
        return self._replace(end=max(now, later(self.end, minutes))) if self.end < NEVER else self


def through_armour(
    doses: tuple[ActiveEffect, ...], damage: int
) -> tuple[tuple[ActiveEffect, ...], int]:
    """Rule 41: the effects with what is left of their armour, and the damage that passes."""
    left = list(doses)
    for index, dose in sorted(enumerate(doses), key=lambda it: it[1].end):
        if stopped := min(damage, dose.armour):
            left[index], damage = dose._replace(armour=dose.armour - stopped), damage - stopped
    return tuple(left), damage
