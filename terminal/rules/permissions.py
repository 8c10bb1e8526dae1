"""Whether someone may do something, or have it done to them. This is the only place that says."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Drug, Skill
from terminal.rules.refusal import Refusal


@dataclass(frozen=True)
class Actor:
    """A person as they are now. Someone anonymous is always capable."""

    fighter: Fighter  # with their active effects
    capable: bool = True
    fight: Fight | None = None  # the one that they are in

    @property
    def name(self) -> str:
        return self.fighter.character.name if self.fighter.character else ""


@dataclass(frozen=True)
class Fighting:
    interrupting: bool = False


@dataclass(frozen=True)
class Shooting:
    pass


@dataclass(frozen=True)
class BeingShot:
    """From a distance. An ally's shot in a round needs no such permission (rule 15)."""


@dataclass(frozen=True)
class Giving:
    drug: Drug  # as it seems


@dataclass(frozen=True)
class Taking:
    drug: Drug


@dataclass(frozen=True)
class UsingSkill:
    skill: Skill  # a non-combat one


@dataclass(frozen=True)
class BeingTreated:
    """With a non-combat skill."""


Activity = Fighting | Shooting | BeingShot | Giving | Taking | UsingSkill | BeingTreated


@dataclass(frozen=True)
class Permission:
    """True if nothing stands in the way."""

    refusal: Refusal | None

    def __bool__(self) -> bool:
        return self.refusal is None

    def require(self) -> None:
        if self.refusal:
            raise self.refusal


def may(actor: Actor, activity: Activity) -> Permission:
    return Permission(next(_obstacles(actor, activity), None))


def _obstacles(actor: Actor, activity: Activity) -> Iterator[Refusal]:
    """In the order in which they are reported."""
    match activity:
        case Fighting(interrupting):
            yield from _if_interrupting(actor) if interrupting else ()
            yield from _if_incapacitated(actor)
        case Shooting():
            yield from _if_incapacitated(actor)
            yield from _if_unable_to_shoot(actor)
        case BeingShot():
            yield from [Refusal("target_in_fight")] if actor.fight else ()
        case Giving(drug):
            yield from () if drug.in_combat else _if_in_a_fight(actor)
            yield from _if_lacking(actor, drug.giver_trait, "giver_trait", drug=drug.name)
            yield from _if_incapacitated(actor)
        case Taking(drug):
            yield from () if drug.in_combat else _if_in_a_fight(actor)
        case UsingSkill(skill):
            yield from _if_in_a_fight(actor)
            yield from _if_incapacitated(actor)
            # A card with no owner does not say who holds it.
            yield from _if_lacking(actor, skill.trait, "lacks_trait") if actor.name else ()
        case BeingTreated():
            yield from _if_in_a_fight(actor)
        case _:
            assert_never(activity)


def _if_incapacitated(actor: Actor) -> Iterator[Refusal]:
    """Rule 16."""
    if not actor.capable:
        yield Refusal("incapacitated", name=actor.name)


def _if_in_a_fight(actor: Actor) -> Iterator[Refusal]:
    """Rule 25."""
    if actor.fight:
        yield Refusal("in_fight", name=actor.name) if actor.name else Refusal("fight_goes_on")


def _if_interrupting(actor: Actor) -> Iterator[Refusal]:
    """Rule 26."""
    if actor.fight and actor.fight.interruption:
        yield Refusal("interrupting")


def _if_lacking(
    actor: Actor, traits: tuple[str, ...], code: str, **facts: str
) -> Iterator[Refusal]:
    if not actor.fighter.has(traits):
        yield Refusal(code, traits=", ".join(traits), **facts)


def _if_unable_to_shoot(actor: Actor) -> Iterator[Refusal]:
    """Rule 20."""
    weapon = actor.fighter.weapon
    if not actor.fighter.character:
        yield Refusal("needs_badge")
    elif not weapon or not weapon.firearm:
        yield Refusal("no_firearm", name=actor.name)
    elif not actor.fighter.can_shoot:
        yield Refusal("untrained", name=actor.name, weapon=weapon.name)
