"""Rules 2-4, 6, 9, 46 and 47: whether a card is legal, and what a power is made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from terminal.rules.body.conditions import WOUNDED
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.game import SURROUNDED, SURROUNDING, Settings, Skill
from terminal.rules.power import NO_POWER, Power

Reason = Literal[
    "noncombat",
    "weapon",
    "opponent_weapon",
    "trait",
    "opponent_trait",
    "question",
    "used_up",
    "resting",
    "passive",
    "secret",
]
SECRET_REASONS = ("trait", "opponent_trait")
"""They would tell a character's traits, so the public is given `secret` in their place."""


@dataclass(frozen=True)
class Fault:
    reason: Reason
    culprits: Side = ()  # the opponents who do not meet the condition


@dataclass(frozen=True)
class Part:
    source: Literal["card", "unskilled", "weapon", "drug", "bonus"]
    name: str
    power: Power


@dataclass(frozen=True)
class Score:
    fighter: Fighter
    parts: tuple[Part, ...]
    faults: tuple[Fault, ...]

    @property
    def power(self) -> Power:
        return sum((part.power for part in self.parts), NO_POWER)


def score(
    settings: Settings, fighter: Fighter, side: Side, opponents: Side, attacks: bool | None
) -> Score:
    """`attacks` is None if nobody has said who attacked."""
    parts = list(_parts(settings, fighter))
    skill = fighter.skill
    if skill and skill.bonus and _bonus_holds(skill, fighter, side, opponents, attacks):
        parts.append(Part("bonus", "", skill.bonus))
    return Score(fighter, tuple(parts), tuple(_faults(fighter, opponents)))


def _faults(fighter: Fighter, opponents: Side) -> Iterator[Fault]:
    if fighter.passive:
        yield Fault("passive")
    if not (skill := fighter.skill):
        return
    if not skill.combat:
        yield Fault("noncombat")
    if not fighter.holds(skill.weapon):
        yield Fault("weapon")
    if culprits := tuple(them for them in opponents if not them.holds(skill.opponent_weapon)):
        yield Fault("opponent_weapon", culprits)
    if not fighter.has(skill.trait):
        yield Fault("trait")
    if culprits := tuple(them for them in opponents if not them.has(skill.opponent_trait)):
        yield Fault("opponent_trait", culprits)
    if skill.question and not fighter.answer and skill.bonus_situation != "question":
        yield Fault("question")
    if reason := fighter.allowance.fault:
        yield Fault(reason)


def _parts(settings: Settings, fighter: Fighter) -> Iterator[Part]:
    skill, weapon = fighter.skill, fighter.weapon
    if skill:
        yield Part("card", skill.name, skill.power)
    else:
        yield Part("unskilled", "", settings.unskilled_power)
    if weapon and weapon.power:
        yield Part("weapon", weapon.name, weapon.power)
    for effect in fighter.effects:
        if effect.power:
            yield Part("drug", effect.name, effect.power)


def _bonus_holds(
    skill: Skill, fighter: Fighter, side: Side, opponents: Side, attacks: bool | None
) -> bool:
    if skill.bonus_situation:
        return {
            "attacking": attacks is True,
            "defending": attacks is False,
            "question": fighter.answer,
            "wounded": fighter.truly_has((WOUNDED,)),
            "not wounded": not fighter.truly_has((WOUNDED,)),
        }[skill.bonus_situation]
    if skill.bonus_when == (SURROUNDED,):
        return len(opponents) > 1
    if skill.bonus_when == (SURROUNDING,):
        return len(side) > 1
    return all(
        them.holds(skill.bonus_when) and them.truly_has(skill.bonus_against) for them in opponents
    )
