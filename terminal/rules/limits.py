"""Rules 47 and 60: how often a skill or a firearm may be used."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import Literal, NamedTuple

from terminal.rules.events import Round, Shot, SkillUse
from terminal.rules.game import Skill, Weapon
from terminal.rules.game_time import LONG_AGO, GameTime, later
from terminal.rules.names import fold


class Uses(NamedTuple):
    so_far: int = 0
    last: GameTime = LONG_AGO

    def and_one(self, time: GameTime) -> Uses:
        return Uses(self.so_far + 1, max(self.last, time))


class Allowance(NamedTuple):
    left: int | None = None  # None: any number
    rest: timedelta = timedelta()  # until it is usable again

    @property
    def fault(self) -> Literal["used_up", "resting"] | None:
        return "used_up" if self.left == 0 else "resting" if self.rest else None


def allowance(skill: Skill | Weapon, uses: Uses, now: GameTime) -> Allowance:
    left = None if skill.uses is None else max(0, skill.uses - uses.so_far)
    if isinstance(skill, Weapon) or not (skill.cooldown and uses.so_far):
        return Allowance(left)
    return Allowance(left, max(timedelta(), later(uses.last, skill.cooldown) - now))


def tally_of(character: str | None, skill: str, card: str) -> str:
    """What a use is counted under: a numbered copy, or else the character's own skill."""
    return fold(card if "#" in card or not character else f"{character}/{skill}")


def magazine_of(character: str | None, weapon: Weapon, card: str) -> str:
    """Rule 60: what a firearm's shots are counted under. A bare name may mean its only copy."""
    return tally_of(
        character, weapon.id, f"{weapon.id}#1" if "#" not in card and weapon.copies == 1 else card
    )


def tallies_in(event: Round | Shot | SkillUse) -> Iterator[str]:
    if isinstance(event, Shot):
        yield from filter(None, [event.card])
        return
    if isinstance(event, SkillUse):
        yield tally_of(event.by, event.skill, event.card)
        return
    for fighter in (it for side in event.sides for it in side.fighters):
        if fighter.skill and fighter.card and not fighter.illegal:
            yield tally_of(fighter.character, fighter.skill, fighter.card)
