"""Rule 38: an effect and all that follows it, as the journal keeps them.

They are copied from the tables, so editing a row never changes the past.
"""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import field

from terminal.rules.game import Block, EffectRow, Game, Outcome
from terminal.rules.power import Power
from terminal.rules.stored import Stored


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

    @classmethod
    def of(cls, game: Game, row: EffectRow) -> Effect:
        names = (name for name in cls.__struct_fields__ if name not in ("written_power", "then"))
        return cls(
            **{name: getattr(row, name) for name in names},
            written_power=str(row.power),
            then=tuple(cls.of(game, game.effect_rows[it]) for it in row.then),
        )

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

    def end(self, onset: datetime) -> datetime:
        """The first instant at which it is over."""
        if self.duration is not None:
            return later(onset, self.duration)
        return datetime.max if lasts(self) else onset


def lasts(it: Effect | EffectRow) -> bool:
    """Whether it has something that goes on. With no `duration`, that is for the game."""
    return bool(it.gives or it.blocks or it.extra_health or it.state == "stable" or it.power)


def later(moment: datetime, minutes: float) -> datetime:
    try:
        return moment + timedelta(minutes=minutes)
    except OverflowError:
        return datetime.max
