"""What an event does to a body, as it was and as it might have been."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from terminal.rules.body.body import Body, Source
from terminal.rules.body.effects import Effect
from terminal.rules.events import (
    BodyEvent,
    Choice,
    Dose,
    EffectChange,
    HealthChange,
    Overrule,
    Round,
    Shot,
    SkillUse,
)
from terminal.rules.names import fold
from terminal.rules.time.timeline import Place

MOST_GUESSES = 200
"""Bodies kept for one character: each pending dose that may be a fake doubles their number."""


class Step(NamedTuple):
    place: Place
    id: str
    event: BodyEvent


def apply(step: Step, body: Body, character: str, taken: Effect | None = None) -> None:
    """With `taken`, a dose is that drug in place of the true one."""
    event, now = step.event, step.place.time
    match event:
        case Dose():
            body.take(taken or event.effect, now, Source("label", event.id))
        case EffectChange(effect=Effect() as effect):
            body.take(taken or effect, now, Source("master", event.id))
        case EffectChange():
            body.end(event.ends or "", now, event.id)
        case Choice(effect=Effect() as effect) | SkillUse(effect=Effect() as effect):
            body.take(effect, now, Source("deed", event.id))
        case SkillUse():
            pass
        case Round() | Choice() | Shot() | HealthChange() | Overrule():
            blow = not (isinstance(event, HealthChange) and event.cause == "master")
            for wound in event.wounds:
                if fold(wound.character) == fold(character):
                    body.wound(wound.damage, now, event.id, blow=blow)
        case _:
            assert_never(event)


def seeming(event: BodyEvent) -> Effect | None:
    """Rule 36: the drug that this looked like, if it is one."""
    return event.seems or event.effect if isinstance(event, Dose | EffectChange) else None


def guesses_after(step: Step, bodies: list[Body], character: str) -> list[Body]:
    """Each way that the character could now be, going only by what their drugs looked like."""
    after = list(_branches(step, bodies, character))
    return _distinct(after)[:MOST_GUESSES] if len(after) > 1 else after


def _branches(step: Step, bodies: list[Body], character: str) -> Iterator[Body]:
    event, seems = step.event, seeming(step.event)
    others = bodies[0].nature.laws.fakes_of(seems) if seems else ()
    if isinstance(event, Dose | EffectChange) and event.seems and event.effect:
        others += () if event.effect in others else (event.effect,)  # its row has been edited
    for body in bodies:
        twins = [body.copy() for _ in others]
        for twin, taken in zip((body, *twins), (seems, *others), strict=True):
            apply(step, twin, character, taken)
            yield twin


def _distinct(bodies: Iterable[Body]) -> list[Body]:
    """The first of each that will go on alike."""
    kept: dict[object, Body] = {}
    for body in bodies:
        kept.setdefault(body.state_key(), body)
    return list(kept.values())
