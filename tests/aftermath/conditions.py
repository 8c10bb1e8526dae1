"""Rule 56: whether a condition holds. A condition is a tuple of what stands between its commas."""

import operator
from dataclasses import dataclass
from functools import cache

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
MOMENTS = ("hit", "fought", "fell")


@dataclass(frozen=True)
class Occasion:
    """What a condition may ask beyond the state of a body."""

    own: bool = False  # `self`
    terminal: str = ""
    moments: frozenset = frozenset()  # 57, each as it is written: `hit`, `hit by blade`
    armour: int = 0  # what a pending dose will bring counts in its own `until`
    public: bool = False  # it can refuse something, so a disguised drug counts as it looks


PLAIN = Occasion()


@cache
def terms(condition):
    return tuple(term for clause in condition for term in clause.split(" or "))


def is_moment(term):
    return term.split()[0] in MOMENTS


@cache
def names_a_moment(condition):
    return any(map(is_moment, terms(condition)))


def holds(condition, body, occasion=PLAIN, draw=None):
    """`draw` is called for a chance that is neither 0% nor 100%, and only if it could matter."""

    def met(term):
        kind, value = _judge(term.removeprefix("not "), body, occasion, draw)
        body.terms_met |= {kind} if value else set()
        return value != term.startswith("not ")

    return all(any(map(met, clause.split(" or "))) for clause in condition)


def _judge(term, body, occasion, draw):
    """The kind of term, and whether it holds."""
    match term.split():
        case ["self"]:
            return "self", occasion.own
        case ["at", terminal]:
            return "at", occasion.terminal == terminal
        case ["chance", odds]:
            return "chance", odds == "100%" or (odds != "0%" and draw())
        case [word, *_] if word in MOMENTS:
            return "moment", term in occasion.moments
        case [number, sign, limit]:
            value = {"health": body.health, "armour": body.extra_health() + occasion.armour}[number]
            return number, COMPARISONS[sign](value, int(limit))
        case [word] if word in body.traits():
            return "trait", True
    word, _, times = term.lower().partition(" x")
    doses = body.apparent_doses() if occasion.public else body.doses
    if times:
        found = [it for it in doses if word in (*it.row.words, *it.row.gives)]
        return "count", len(found) >= int(times)
    found = [it for it in doses if it.acted and word in it.row.words]
    truly = any(it.acted and word in it.row.words for it in body.doses)
    return "drug or effect" if truly else "disguised drug", bool(found)
