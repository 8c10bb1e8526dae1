"""What a group can mean, in its own terms. Each says whether an event records exactly that."""

from dataclasses import dataclass
from typing import NamedTuple

from terminal.rules import events
from tests.crowd.game import EFFECTS, SKILLS, subject


class Fighter(NamedTuple):
    who: str
    card: str | None = None
    weapon: str | None = None
    yes: bool = True  # to the card's question
    passive: bool = False

    @property
    def is_asked(self):
        return bool(self.card and SKILLS[subject(self.card)].question)


def names(side):
    return frozenset(fighter.who for fighter in side)


@dataclass(frozen=True)
class Bout:
    sides: tuple  # the attackers first
    attacker_is_known: bool = True

    @property
    def people(self):
        return names(self.sides[0] + self.sides[1])

    def is_recorded_by(self, event):
        if not isinstance(event, events.Round):
            return False
        meant = {frozenset(map(_meant, side)) for side in self.sides}
        if meant != {frozenset(map(_recorded, side.fighters)) for side in event.sides}:
            return False
        if event.sides[0].power is None or event.sides[0].power != event.sides[1].power:
            return True
        return event.decider in (names(self.sides[0]) if self.attacker_is_known else {None})


def _meant(it):
    weapon = it.weapon and subject(it.weapon)
    return it.who, it.card, weapon, it.is_asked and not it.yes, it.passive


def _recorded(it):
    return it.character, it.card, it.weapon, "question" in it.illegal, "passive" in it.illegal


@dataclass(frozen=True)
class Battle:
    sides: tuple

    def is_recorded_by(self, event):
        is_battle = isinstance(event, events.MassBattle)
        return is_battle and {*map(frozenset, event.fighters)} == {*map(names, self.sides)}


@dataclass(frozen=True)
class Act:
    by: str
    act: str
    target: str | None = None
    action: str | None = None

    def is_recorded_by(self, event):
        return (
            isinstance(event, events.Choice)
            and self == Act(event.by, event.act, event.target, event.action)
            and _wounded(event) == ([self.target] if self.act == "damage" else [])
            and (event.effect and event.effect.id)
            == (self.action if self.action in EFFECTS else None)
        )


@dataclass(frozen=True)
class Shot:
    shooter: str
    weapon: str
    target: str
    hit: str | None

    def is_recorded_by(self, event):
        return (
            isinstance(event, events.Shot)
            and self == Shot(event.shooter, event.weapon, event.target, event.hit)
            and _wounded(event) == ([self.hit] if self.hit else [])
        )


@dataclass(frozen=True)
class Dose:
    label: str
    to: str
    by: str

    def is_recorded_by(self, event):
        return isinstance(event, events.Dose) and self == Dose(event.ref, event.to, event.by)


@dataclass(frozen=True)
class Use:
    card: str
    to: str
    by: str

    def is_recorded_by(self, event):
        return isinstance(event, events.SkillUse) and self == Use(event.card, event.to, event.by)


def _wounded(event):
    return [wound.character for wound in event.wounds]
