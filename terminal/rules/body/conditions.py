"""Rules 46 and 56: a condition, and whether someone meets it.

`gamefiles/language/` reads one from a cell, and `wording/conditions.py` puts it into words.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import Literal, NamedTuple, assert_never

from terminal.rules.lookalikes import alike, is_among
from terminal.rules.names import fold, folded
from terminal.rules.stored import Stored

MOST_COUNTED = 99  # doses, in a term such as `toxin x3`
SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


class Status(Stored, frozen=True, tag="is"):
    """These count as traits. They are not strings, so a game's own "wounded" stays its own."""

    name: Literal["wounded", "down", "dead", "helpless"]


WOUNDED, DOWN = Status("wounded"), Status("down")
DEAD, HELPLESS = Status("dead"), Status("helpless")


class Under(Stored, frozen=True, tag="under"):
    """A drug or an effect is active."""

    effect: str
    name: str


class Doses(Stored, frozen=True, tag="doses"):
    """At least so many pending and active doses are of that row, or give that trait."""

    least: int
    name: str
    effect: str | None = None
    trait: str | None = None


class Compare(Stored, frozen=True, tag="compare"):
    what: Literal["health", "armour"]
    sign: Literal["<", "<=", "=", ">=", ">"]
    number: int


class Self(Stored, frozen=True, tag="self"):
    """Whoever gives or uses it also gets it."""


class At(Stored, frozen=True, tag="at"):
    terminal: str


class Moment(Stored, frozen=True, tag="moment"):
    """Rule 57. In a condition, any of `by` will do. As it happens, `by` is all that a weapon is."""

    what: Literal["hit", "fought", "fell"]
    by: tuple[str, ...] = ()


class Chance(Stored, frozen=True, tag="chance"):
    percent: float


Atom = str | Status | Under | Doses | Compare | Self | At | Moment | Chance
"""A string is one of the game's own traits."""


class Not(Stored, frozen=True, tag="not"):
    atom: Atom


class Either(Stored, frozen=True, tag="or"):
    terms: tuple[Atom | Not, ...]


Term = Atom | Not | Either
Condition = tuple[Term, ...]
"""Every term must hold."""


class Dosed(NamedTuple):
    key: str  # the row's folded id
    gives: tuple[str, ...]
    active: bool


class Facts(NamedTuple):
    """All that a condition can ask. The defaults are those of someone anonymous."""

    traits: frozenset[str | Status] = frozenset()  # folded
    doses: tuple[Dosed, ...] = ()
    health: float = float("inf")
    armour: int = 0
    is_self: bool = False
    terminal: str = ""
    moments: tuple[Moment, ...] = ()
    draw: float = 100  # from 0 up to 100


def meets(facts: Facts, condition: Condition) -> bool:
    return all(_holds(facts, term) for term in condition)


def atoms(condition: Condition) -> Iterator[tuple[Atom, bool]]:
    """Each with whether it is asked for, and not turned round."""
    for term in condition:
        if isinstance(term, Either):
            yield from atoms(term.terms)
        else:
            yield (term.atom, False) if isinstance(term, Not) else (term, True)


def names_a(kind: type | tuple[type, ...], condition: Condition) -> bool:
    return any(isinstance(atom, kind) for atom, _ in atoms(condition))


def is_secret(condition: Condition) -> bool:
    """Whether failing it would tell more than anyone can see."""
    return not all(isinstance(atom, Status | Self | At | Moment) for atom, _ in atoms(condition))


def _holds(facts: Facts, term: Term) -> bool:
    match term:
        case str():
            # By its look: an effect in the journal may spell it as the tables once did.
            return fold(term) in facts.traits or is_among(term, facts.traits)
        case Status():
            return term in facts.traits
        case Not():
            return not _holds(facts, term.atom)
        case Either():
            return any(_holds(facts, it) for it in term.terms)
        case Under():
            return any(it.active and it.key == fold(term.effect) for it in facts.doses)
        case Doses():
            row, trait = fold(term.effect or ""), term.trait or ""
            counted = (it.key == row or is_among(trait, it.gives) for it in facts.doses)
            return sum(counted) >= term.least
        case Compare():
            return bool(SIGNS[term.sign](getattr(facts, term.what), term.number))
        case Self():
            return facts.is_self
        case At():
            return alike(term.terminal, facts.terminal)
        case Moment():
            now = (it for it in facts.moments if it.what == term.what)
            return any(not term.by or folded(term.by) & folded(it.by) for it in now)
        case Chance():
            return facts.draw < term.percent
        case _:
            assert_never(term)
