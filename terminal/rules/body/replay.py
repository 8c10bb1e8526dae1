"""A body's past as it was, as its owner believes it was, and as it might have been (rule 36)."""

from collections.abc import Callable, Iterator, Mapping
from operator import methodcaller
from typing import Literal, NamedTuple

from terminal.rules.body.body import Body
from terminal.rules.body.effects import Effect
from terminal.rules.body.impacts import Give, Impact
from terminal.rules.game_time import GameTime
from terminal.rules.names import fold

MOST_GUESSES = 200
"""Bodies kept for one character: each possible fake or branch doubles their number."""

Telling = Literal["true", "believed", "guessed"]
Fakes = Mapping[str, tuple[Effect, ...]]


class Step(NamedTuple):
    impact: Impact
    time: GameTime
    event: str


def each_way(body: Body, ways: int, go_on: Callable[[Body], object]) -> Iterator[Body]:
    """A guess does not know which way a branch goes. With one way, `body` is changed in place."""
    for way in range(ways):
        twin = body.guessing(way) if ways > 1 else body
        go_on(twin)
        yield twin
        if not twin.has_guessed:
            return


def after(
    step: Step, bodies: list[Body], telling: Telling, fakes: Fakes, ways: int = 1
) -> list[Body]:
    """Only guesses are several, and what is believed comes first. Others are changed in place."""
    impact, *others = _readings(step.impact, telling, fakes)
    branches: list[Body] = []
    for body in bodies:
        twins = [body.copy() for _ in others]
        for twin, reading in zip((body, *twins), (impact, *others), strict=True):
            undergo = methodcaller("undergo", reading, step.time, step.event)
            branches += each_way(twin, ways, undergo)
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
