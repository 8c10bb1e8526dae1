"""Rule 38: an effect and all that follows it, as the journal keeps them.

They are copied from the tables, so editing a row never changes the past.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import field

from terminal.rules.game_time import NEVER, GameTime, later
from terminal.rules.power import Power
from terminal.rules.stored import Stored

Block = Literal["fight", "shoot", "give", "skills", "all"]
Outcome = Literal["stable", "dead", "alive"]


class Effect(Stored, frozen=True):
    """Every field but `written_power` and `then` is copied from the row's of the same name."""

    id: str
    name: str
    delay: int | float
    duration: int | float | None
    health: int
    gives: tuple[str, ...]
    cures: tuple[str, ...]
    overdose: int | None
    overdose_damage: int
    written_power: str = field(name="power")
    blocks: tuple[Block, ...] = ()
    extra_health: int = 0
    then: tuple[Effect, ...] = ()
    feels: str = ""
    state: Outcome | None = None

    @property
    def power(self) -> Power:
        return Power.parse(self.written_power)

    def chain(self) -> Iterator[Effect]:
        """Itself, and everything that may follow."""
        yield self
        for follower in self.then:
            yield from follower.chain()

    def stops(self, activity: Block) -> bool:
        return activity in self.blocks or "all" in self.blocks

    @property
    def lasts(self) -> bool:
        return lasts(self.gives, self.blocks, self.extra_health, self.power, state=self.state)

    @property
    def is_harmful(self) -> bool:
        return self.health < 0 or self.state == "dead" or bool(self.blocks)

    def end(self, onset: GameTime) -> GameTime:
        """The first moment at which it is over."""
        if self.duration is not None:
            return later(onset, self.duration)
        return NEVER if self.lasts else onset


def lasts(*ongoing: object, state: Outcome | None) -> bool:
    """Whether it has something that goes on. With no `duration`, that is for the run."""
    return any(ongoing) or state == "stable"
