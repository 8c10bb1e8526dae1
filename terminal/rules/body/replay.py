"""A body's past as it was, as its owner believes it was, and as it might have been (rule 36)."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from terminal.rules.body.body import Body
from terminal.rules.body.effects import Effect
from terminal.rules.body.impacts import Give, Impact, SetSheet
from terminal.rules.game_time import GameTime
from terminal.rules.names import fold

MOST_GUESSES = 200
"""Bodies kept for one character: each pending dose that may be a fake doubles their number."""

Telling = Literal["true", "believed", "guessed"]
Fakes = Mapping[str, tuple[Effect, ...]]


class Step(NamedTuple):
    impact: Impact
    time: GameTime
    event: str


def first_bodies(who: str, start: SetSheet, telling: Telling, ways: int) -> list[Body]:
    """A guess does not know which of its `ways` a branch has gone."""
    guesses = range(ways) if telling == "guessed" and ways > 1 else [None]
    return [Body(who, start, way) for way in guesses]


def after(step: Step, bodies: list[Body], telling: Telling, fakes: Fakes) -> list[Body]:
    """The first is changed in place. Only guesses are several, and what is believed comes first."""
    impact, *others = _readings(step.impact, telling, fakes)
    branches = []
    for body in bodies:
        twins = [body.copy() for _ in others]
        for twin, reading in zip((body, *twins), (impact, *others), strict=True):
            twin.undergo(reading, step.time, step.event)
            branches.append(twin)
    if len(branches) == 1:
        return branches
    distinct: dict[object, Body] = {}
    for body in branches:
        distinct.setdefault(body.state_key(), body)
    return list(distinct.values())[:MOST_GUESSES]


def _readings(impact: Impact, telling: Telling, fakes: Fakes) -> Iterator[Impact]:
    if telling == "true" or not isinstance(impact, Give) or not impact.seems:
        yield impact
        return
    drugs = [impact.seems]
    if telling == "guessed":
        drugs += (*fakes.get(fold(impact.seems.id), ()), impact.effect)  # its row may be gone
    yield from (impact._replace(effect=it) for it in dict.fromkeys(drugs))
