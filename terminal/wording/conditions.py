"""A condition, and what an effect alters, in plain words."""

from typing import assert_never

from terminal.rules.body import conditions as terms
from terminal.rules.body.conditions import Condition, Term
from terminal.rules.body.effects import Alteration
from terminal.wording.phrases import Words, counted, joined, phrase, phrase_in

_STATUSES = {
    "wounded": phrase_in("trait", "wounded"),
    "down": phrase_in("trait", "down"),
    "dead": phrase_in("trait", "dead"),
    "helpless": phrase_in("trait", "helpless"),
}
_MOMENTS = {
    "hit": phrase_in("moment", "a hit"),
    "fought": phrase_in("moment", "a round of a fight"),
    "fell": phrase_in("moment", "a fall"),
}
_NUMBERS = {"health": phrase_in("number", "health"), "armour": phrase_in("number", "armour")}
_OPPOSITES = {"<": ">=", "<=": ">", "=": "!=", ">=": "<", ">": "<="}


def in_words(condition: Condition) -> Words:
    """With an "or" among them, a semicolon keeps the demands apart."""
    has_choices = any(isinstance(it, terms.Either) for it in condition)
    return joined(map(_term, condition), "; " if has_choices else ", ")


def is_traits(condition: Condition) -> bool:
    """Whether the word "trait" suits every term."""
    return all(isinstance(it, str | terms.Status) for it, _ in terms.atoms(condition))


def describes_people(condition: Condition) -> bool:
    """Whether it can follow "only for". A number, a place or a chance needs "only if"."""
    return not terms.names_a((terms.Compare, terms.Self, terms.At, terms.Chance), condition)


def alteration(it: Alteration) -> Words:
    n = f"{it.amount:+g}"
    if it.what == "wounds" and it.of:
        return phrase("{n} to each wound from: {weapon}", n=n, weapon=it.name)
    return {
        "full": phrase("full health {n}", n=n),
        "damage": phrase("{n} to damage dealt", n=n),
        "wounds": phrase("{n} to each wound", n=n),
        "bleed_out": phrase("{n} min to bleed out", n=n),
        "time": phrase("{effect}: {n} min", effect=it.name, n=n),
    }[it.what]


def _term(term: Term) -> Words:
    match term:
        case str():
            return term
        case terms.Status():
            return _STATUSES[term.name]
        case terms.Not():
            return _opposite(term.atom)
        case terms.Either():
            return joined(map(_term, term.terms), phrase(" or "))
        case terms.Under():
            return phrase("under “{effect}”", effect=term.name)
        case terms.Doses():
            return counted(
                "on {n} or more dose of “{name}”",
                "on {n} or more doses of “{name}”",
                term.least,
                name=term.name,
            )
        case terms.Compare():
            return _comparison(term.what, term.sign, term.number)
        case terms.Self():
            return phrase("using it on themselves")
        case terms.At():
            return phrase("at the terminal “{name}”", name=term.terminal)
        case terms.Moment():
            by = phrase("a hit by: {weapon}", weapon=joined(term.by, "/"))
            return by if term.by else _MOMENTS[term.what]
        case terms.Chance():
            return phrase("a {n}% chance comes up", n=f"{term.percent:g}")
        case _:
            assert_never(term)


def _opposite(atom: terms.Atom) -> Words:
    if isinstance(atom, terms.Compare):
        return _comparison(atom.what, _OPPOSITES[atom.sign], atom.number)
    return phrase("not {trait}", trait=_term(atom))


def _comparison(number: str, sign: str, n: int) -> Words:
    if number == "armour" and (sign, n) in (("=", 0), ("<=", 0), ("<", 1)):
        return phrase("no armour left")
    if number == "armour" and (sign, n) in (("!=", 0), (">", 0), (">=", 1)):
        return phrase("some armour left")
    what = _NUMBERS[number]
    return {
        "<": phrase("{what} below {n}", what=what, n=n),
        "<=": phrase("{what} {n} or less", what=what, n=n),
        "=": phrase("{what} exactly {n}", what=what, n=n),
        "!=": phrase("{what} other than {n}", what=what, n=n),
        ">=": phrase("{what} {n} or more", what=what, n=n),
        ">": phrase("{what} above {n}", what=what, n=n),
    }[sign]
