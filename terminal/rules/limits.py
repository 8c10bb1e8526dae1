"""Rule 47: how often a skill may be used."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import Literal, NamedTuple

from terminal.rules.events import Round, SkillUse
from terminal.rules.game import Skill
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


def allowance(skill: Skill, uses: Uses, now: GameTime) -> Allowance:
    left = None if skill.uses is None else max(0, skill.uses - uses.so_far)
    rests = skill.cooldown and uses.so_far
    return Allowance(
        left, max(timedelta(), later(uses.last, skill.cooldown) - now) if rests else timedelta()
    )


def tally_of(character: str | None, skill: str, card: str) -> str:
    """What a use is counted under: a numbered copy, or else the character's own skill."""
    return fold(card if "#" in card or not character else f"{character}/{skill}")


def tallies_in(event: Round | SkillUse) -> Iterator[str]:
    if isinstance(event, SkillUse):
        yield tally_of(event.by, event.skill, event.card)
        return
    for fighter in (it for side in event.sides for it in side.fighters):
        if fighter.skill and fighter.card and not fighter.illegal:
            yield tally_of(fighter.character, fighter.skill, fighter.card)
