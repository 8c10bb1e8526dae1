"""What today's tables say of a body. No event records these, so an edit changes the past too."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from terminal.rules.effects import Effect
from terminal.rules.game import Character, Game
from terminal.rules.names import fold, folded
from terminal.rules.traits import Condition, own_words


class Standing(NamedTuple):
    """Rule 50: an effect that gives itself."""

    effect: Effect
    when: Condition


@dataclass(frozen=True)
class Laws:
    """The part that all characters share."""

    standing: tuple[Standing, ...] = ()
    trait_names: frozenset[str] = frozenset()
    given_traits: frozenset[tuple[str, tuple[str, ...]]] = frozenset()  # by row
    fakes: frozenset[tuple[str, tuple[Effect, ...]]] = frozenset()  # by the drug that they imitate

    @classmethod
    def of(cls, game: Game) -> Laws:
        rows, drugs = game.effect_rows.values(), game.drugs.values()
        conditions = (
            *(it.traits + it.firearms for it in game.characters.values()),
            *(it.trait + it.opponent_trait + it.bonus_against for it in game.skills.values()),
            *(it.gives + it.target + it.when for it in rows),
            *(it.giver_trait for it in drugs),
        )
        fakes: dict[str, tuple[Effect, ...]] = {}
        for drug in drugs:
            if model := fold(drug.looks_like or ""):
                fakes[model] = (*fakes.get(model, ()), Effect.of(game, drug))
        return cls(
            tuple(Standing(Effect.of(game, it), it.when) for it in rows if it.when),
            folded(word for condition in conditions for word in own_words(condition)),
            frozenset((fold(it.id), it.gives) for it in rows if it.gives),
            frozenset(fakes.items()),
        )

    def respelt(self, effect: Effect) -> Effect:
        """Traits that the tables no longer know were renamed or translated: take today's."""
        if not effect.gives or not self.trait_names.isdisjoint(folded(effect.gives)):
            return effect
        return replace(effect, gives=dict(self.given_traits).get(fold(effect.id), effect.gives))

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
