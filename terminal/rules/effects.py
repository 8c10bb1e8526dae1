"""What one dose does. It is copied into the journal, so editing a drug never changes the past."""

from __future__ import annotations

from datetime import datetime, timedelta

from msgspec import field
from msgspec.structs import replace

from terminal.rules.game import Drug, Game
from terminal.rules.power import Power
from terminal.rules.stored import Stored


class Effect(Stored, frozen=True):
    """Every field but `written_power` is copied from the Drug field of the same name."""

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

    @classmethod
    def of(cls, drug: Drug) -> Effect:
        names = (name for name in cls.__struct_fields__ if name != "written_power")
        return cls(**{name: getattr(drug, name) for name in names}, written_power=str(drug.power))

    @property
    def power(self) -> Power:
        return Power.parse(self.written_power)

    def spelt_as_in(self, game: Game) -> Effect:
        """Take the traits from today's table: they must match the cards, even if translated."""
        drug = game.drugs.get(self.id)
        return replace(self, gives=drug.gives) if self.gives and drug and drug.gives else self

    @property
    def sways_fights(self) -> bool:
        return bool(self.power or self.gives)

    def onset(self, taken: datetime) -> datetime:
        return _later(taken, self.delay)

    def end(self, taken: datetime) -> datetime:
        """Rule 34: the first instant at which the dose is over."""
        if self.duration is not None:
            return _later(self.onset(taken), self.duration)
        return datetime.max if self.sways_fights else self.onset(taken)


def _later(moment: datetime, minutes: float) -> datetime:
    try:
        return moment + timedelta(minutes=minutes)
    except OverflowError:
        return datetime.max
