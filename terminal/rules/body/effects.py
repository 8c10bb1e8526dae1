"""Rule 38: an effect and all that follows it, as the journal keeps them.

They are copied from the tables, so editing a row never changes the past.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import field

from terminal.rules.body.conditions import Condition
from terminal.rules.game_time import NEVER, GameTime, later
from terminal.rules.names import folded
from terminal.rules.power import Power
from terminal.rules.stored import Stored

Block = Literal["fight", "shoot", "give", "skills", "all"]
Outcome = Literal["stable", "dead", "alive"]


class Alteration(Stored, frozen=True):
    """Rule 59: one entry of `changes`."""

    what: Literal["full", "damage", "wounds", "bleed_out", "time"]
    amount: int | float
    of: tuple[str, ...] = ()  # for wounds, the weapons or tags, if not all; for time, the row
    name: str = ""  # of those


class Effect(Stored, frozen=True):
    """`Game.effect` makes one from a row."""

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
    until: Condition = ()
    changes: tuple[Alteration, ...] = ()
    target: Condition = ()  # only a branch has one: it is judged as the effect is given (rule 58)
    otherwise: Effect | None = None

    @property
    def power(self) -> Power:
        return Power.parse(self.written_power)

    def chain(self) -> Iterator[Effect]:
        """Itself, and everything that may follow."""
        yield self
        for follower in (*self.then, *filter(None, [self.otherwise])):
            yield from follower.chain()

    def stops(self, activity: Block) -> bool:
        return activity in self.blocks or "all" in self.blocks

    @property
    def lasts(self) -> bool:
        return lasts(
            self.gives, self.blocks, self.extra_health, self.power, self.changes, self.state
        )

    @property
    def is_harmful(self) -> bool:
        return self.health < 0 or self.state == "dead" or bool(self.blocks)

    def end(self, onset: GameTime) -> GameTime:
        """The first moment at which it is over."""
        if self.duration is not None:
            return later(onset, self.duration)
        return NEVER if self.lasts else onset


def lasts(
    gives: object,
    blocks: object,
    armour: int,
    power: Power,
    changes: tuple[Alteration, ...],
    state: Outcome | None,
) -> bool:
    """Whether it has something that goes on. With no `duration`, that is for the run."""
    alters = any(it.what != "time" for it in changes)
    return bool(gives or blocks or armour or power or alters or state == "stable")


def altered(effects: Iterable[Effect], what: str, weapon: tuple[str, ...] = ()) -> int | float:
    """What these effects add to that number. `weapon` is its id and tags, for a hit by one."""
    changes = (it for effect in effects for it in effect.changes if it.what == what)
    return sum(it.amount for it in changes if not it.of or folded(it.of) & folded(weapon))
