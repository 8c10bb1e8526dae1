"""Rules 16, 34 and 35: one character's health and doses, as time passes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime

from terminal.rules.effects import Effect
from terminal.rules.names import fold, folded


@dataclass(frozen=True)
class TakenDose:
    effect: Effect
    onset: datetime
    end: datetime
    acted: bool = False


@dataclass(frozen=True)
class Body:
    full: int
    health: int
    doses: tuple[TakenDose, ...] = ()  # pending and active, in the order taken

    @property
    def capable(self) -> bool:
        return self.health > 0

    @property
    def effects(self) -> tuple[Effect, ...]:
        """The active drugs, each once: doses of the same drug do not add up."""
        return tuple({fold(d.effect.id): d.effect for d in self.doses if d.acted}.values())

    @property
    def next_onset(self) -> datetime | None:
        return min((dose.onset for dose in self.doses if not dose.acted), default=None)

    def hurt(self, damage: int) -> Body:
        """Negative damage heals."""
        return Body(self.full, max(0, min(self.full, self.health - damage)), self.doses)

    def overdoses_on(self, effect: Effect) -> bool:
        """Whether one more dose would be too many."""
        count = 1 + sum(fold(dose.effect.id) == fold(effect.id) for dose in self.doses)
        return effect.overdose is not None and count >= effect.overdose

    def take(self, effect: Effect, now: datetime) -> Body:
        dose = TakenDose(effect, effect.onset(now), effect.end(now))
        body = replace(self, doses=(*self.doses, dose)).wait(now)
        # After the drug has acted, or an overdose of a healing drug would cost nothing.
        return body.hurt(effect.overdose_damage) if self.overdoses_on(effect) else body

    def wait(self, until: datetime) -> Body:
        body = self
        while (onset := body.next_onset) and onset <= until:
            body = body._act(next(d for d in body.doses if not d.acted and d.onset == onset))
        if not body.doses:
            return body
        return replace(body, doses=tuple(dose for dose in body.doses if dose.end > until))

    def _act(self, dose: TakenDose) -> Body:
        cured = folded(dose.effect.cures)
        doses = tuple(
            replace(other, acted=True) if other is dose else other
            for other in self.doses
            if other is dose or fold(other.effect.id) not in cured
        )
        return replace(self, doses=doses).hurt(-dose.effect.health)
