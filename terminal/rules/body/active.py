"""An effect on someone, from when it is given until it ends."""

from typing import NamedTuple

from terminal.rules.body.conditions import MOST_COUNTED, Dosed, Facts, meets
from terminal.rules.body.effects import Effect
from terminal.rules.body.impacts import Origin
from terminal.rules.game_time import NEVER, GameTime, later


class Source(NamedTuple):
    origin: Origin
    event: str  # the id of the one that set it off
    is_self: bool = False
    terminal: str = ""
    branched: bool = False  # its name would tell of a branch or a secret, so players never see it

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

    def is_ended_by(self, facts: Facts) -> bool:
        """Its own armour counts beforehand, or `until = armour = 0` would never let it begin."""
        if not self.acted and self.effect.extra_health:
            facts = facts._replace(armour=facts.armour + self.effect.extra_health)
        return meets(facts, self.effect.until)

    def prolonged(self, minutes: float, now: GameTime) -> "ActiveEffect":
        return self._replace(end=max(now, later(self.end, minutes))) if self.end < NEVER else self


def through_armour(
    doses: tuple[ActiveEffect, ...], damage: int
) -> tuple[tuple[ActiveEffect, ...], int]:
    """Rule 41: the effects with what is left of their armour, and the damage that passes.

    The armour that ends first is used first. In a tie, it is the one longest without a refill.
    """
    left = list(doses)
    for index, dose in sorted(enumerate(doses), key=lambda it: it[1].end):
        if stopped := min(damage, dose.armour):
            left[index], damage = dose._replace(armour=dose.armour - stopped), damage - stopped
    return tuple(left), damage


def with_one_more(doses: tuple[ActiveEffect, ...], dose: ActiveEffect) -> tuple[ActiveEffect, ...]:
    """Doses that never end would pile up, and slow every step after them."""
    alike = [it for it in doses if it.key == dose.key and it.acted and it.end == NEVER]
    is_full = len(alike) >= max(MOST_COUNTED, dose.effect.overdose or 0)
    return (*(it for it in doses if not (is_full and it is alike[0])), dose)
