"""A game's `when` rows as players may know them: as if it had no fakes, and no `otherwise`."""

from dataclasses import replace
from typing import NamedTuple

from terminal.rules.body.conditions import (
    Atom,
    Condition,
    Doses,
    Either,
    Moment,
    Not,
    Term,
    Under,
    names_a,
)
from terminal.rules.game import EffectRow, Game
from terminal.rules.names import fold, folded
from terminal.wording.conditions import in_words
from terminal.wording.effects import deeds
from terminal.wording.phrases import Words, joined, phrase

_OPEN_ENDED = phrase("until it is ended")


class _Public(NamedTuple):
    rows: set[str]
    traits: frozenset[str]  # folded

    def has(self, atom: Atom) -> bool:
        match atom:
            case str(trait) | Doses(trait=str(trait)):
                return fold(trait) in self.traits
            case Under(effect=row) | Doses(effect=str(row)):
                return row in self.rows
        return True

    def part_of(self, condition: Condition) -> Condition | None:
        """The condition for someone with no secret on them, or None if it then cannot hold."""
        kept: list[Term] = []
        for term in condition:
            choices = term.terms if isinstance(term, Either) else (term,)
            if any(isinstance(it, Not) and not self.has(it.atom) for it in choices):
                continue
            left = tuple(it for it in choices if isinstance(it, Not) or self.has(it))
            if not left:
                return None
            kept.append(Either(left) if left[1:] else left[0])
        return tuple(kept)


def public_reactions(game: Game) -> list[Words]:
    public = _public(game)
    rows = (it for it in game.effects.values() if it.when and it.id not in game.fallbacks)
    return [words for row in rows if (words := _sentence(game, row, public))]


def _public(game: Game) -> _Public:
    """Grown from what cards give, what characters start with, and what only a master gives."""
    rows, cast = game.effect_rows, game.characters.values()
    led_to = game.followers | game.fallbacks
    found = {it.id for it in game.drugs.values() if not it.looks_like} | game.open_effects
    found |= {it for who in cast for it in who.effects}
    found |= {it.id for it in game.effects.values() if not it.when and it.id not in led_to}
    own = folded(it for who in cast for it in who.traits)
    reacting = [it for it in rows.values() if it.when and it.id not in game.fallbacks]
    while True:
        public = _Public(found, own | folded(it for row in found for it in rows[row].gives))
        more = {it for row in found for it in rows[row].then}
        more |= {it.id for it in reacting if public.part_of(it.when + _branch(it)) is not None}
        if more <= found:
            return public
        found |= more


def _branch(row: EffectRow) -> Condition:
    """Rule 58: a row that comes by itself reads its `target` only if it has an `otherwise`."""
    return () if row.otherwise is None else row.target


def _sentence(game: Game, row: EffectRow, public: _Public) -> Words | None:
    condition = public.part_of(row.when + _branch(row))
    if not condition:
        return None
    moments = tuple(it for it in condition if names_a(Moment, (it,)))
    states = tuple(it for it in condition if it not in moments)
    shown = replace(row, until=public.part_of(row.until) or ())
    # With no moment, the sentence itself says what ends it.
    does = [it for it in deeds(game, shown) if moments or it != _OPEN_ENDED]
    effect = phrase("{effect} ({does})", effect=row.name, does=joined(does)) if does else row.name
    values = {"moment": in_words(moments), "state": in_words(states), "effect": effect}
    if moments and states:
        return phrase("After {moment}, if {state}: {effect}.", **values)
    if moments:
        return phrase("After {moment}: {effect}.", **values)
    if _branch(row):
        return phrase("If {state}: {effect}.", **values)
    return phrase("If {state}: {effect}, for as long as that holds.", **values)
