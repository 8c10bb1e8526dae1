"""What one dose does. It is copied into the journal, so editing a drug never changes the past."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, timedelta
from typing import Any

from terminal.rules.events import Event
from terminal.rules.game import Drug, Game
from terminal.rules.power import Power


@dataclass(frozen=True)
class Effect:
    id: str
    name: str
    delay: float
    duration: float | None
    health: int
    power: Power
    gives: tuple[str, ...]
    cures: tuple[str, ...]
    overdose: int | None
    overdose_damage: int

    @classmethod
    def of(cls, drug: Drug) -> Effect:
        return cls(**{field.name: getattr(drug, field.name) for field in fields(cls)})

    @classmethod
    def actual(cls, dose: Event) -> Effect:
        return cls._from_data(dose.data["effect"])

    @classmethod
    def believed(cls, dose: Event) -> Effect:
        """Rule 36: all that a player may be shown of a dose."""
        return cls._from_data(dose.data["seems"] or dose.data["effect"])

    @classmethod
    def _from_data(cls, data: Mapping[str, Any]) -> Effect:
        known = {field.name: data[field.name] for field in fields(cls)}
        known |= {name: tuple(data[name]) for name in ("gives", "cures")}
        known["power"] = Power.parse(data["power"])
        return cls(**known)

    def to_data(self) -> dict[str, Any]:
        lists = {"gives": list(self.gives), "cures": list(self.cures)}
        return asdict(self) | lists | {"power": str(self.power)}

    def spelt_as_in(self, game: Game) -> Effect:
        """A trait is only a word, which must match the cards' after a renaming or translation."""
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
