"""What today's tables say of a body. No event records these, so an edit changes the past too."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from terminal.rules.body.conditions import Condition
from terminal.rules.body.effects import Effect
from terminal.rules.game import Character, Game
from terminal.rules.names import fold, folded


class Standing(NamedTuple):
    """Rule 50: an effect that gives itself."""

    key: str  # its folded id
    effect: Effect
    when: Condition


@dataclass(frozen=True)
class Laws:
    """The part that all characters share."""

    standing: tuple[Standing, ...] = ()
    given_traits: frozenset[tuple[str, tuple[str, ...]]] = frozenset()  # see `respelt`
    fakes: frozenset[tuple[str, tuple[Effect, ...]]] = frozenset()  # by the drug that they imitate

    @classmethod
    def of(cls, game: Game) -> Laws:
        rows, drugs = game.effect_rows.values(), game.drugs.values()
        fakes: dict[str, tuple[Effect, ...]] = {}
        for drug in drugs:
            if model := fold(drug.looks_like or ""):
                fakes[model] = (*fakes.get(model, ()), Effect.of(game, drug))
        return cls(
            tuple(Standing(fold(it.id), Effect.of(game, it), it.when) for it in rows if it.when),
            frozenset((fold(it.id), it.gives) for it in rows if it.gives and game.has_editions),
            frozenset(fakes.items()),
        )

    def respelt(self, effect: Effect) -> Effect:
        """A game with editions shares one journal, so its traits follow the language in use."""
        gives = effect.gives and dict(self.given_traits).get(fold(effect.id))
        return replace(effect, gives=gives) if gives else effect

    def fakes_of(self, drug: Effect) -> tuple[Effect, ...]:
        return next((fakes for model, fakes in self.fakes if model == fold(drug.id)), ())


@dataclass(frozen=True)
class Nature:
    full: int
    bleed_out: float | None = None
    traits: frozenset[str] = frozenset()
    laws: Laws = Laws()

    @classmethod
    def of(cls, game: Game, laws: Laws, who: Character) -> Nature:
        return cls(game.full_health(who), game.bleed_out(who), folded(who.traits), laws)
