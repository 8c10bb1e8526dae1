"""What each event does to whom. A new way to wound or to give an effect is added only here."""

from collections.abc import Iterator
from typing import assert_never

from terminal.rules.body.impacts import End, Fought, Give, Harm, Impact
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
    Strike,
    Wound,
)

_FOUGHT, _BARE = Fought(), Strike()


def impacts_of(event: BodyEvent) -> Iterator[tuple[str, Impact]]:
    """In order, each with its character's id."""
    here = event.terminal
    match event:
        case Round() | Choice() | Shot() | Overrule() | HealthChange():
            yield from _blows(event)
        case Dose() | SkillUse():
            if event.to and event.effect:
                gift = Give(
                    event.effect, "action", None, event.provided, event.by == event.to, here
                )
                if isinstance(event, Dose):
                    gift = gift._replace(origin="label", seems=event.seems or event.effect)
                yield event.to, gift
        case EffectChange():
            given = event.effect and Give(
                event.effect, "master", event.seems or event.effect, terminal=here
            )
            for who in [event.to] if event.to else event.everyone:
                yield who, given or End(event.ends or "")
        case _:
            assert_never(event)


def _blows(event: Round | Choice | Shot | Overrule | HealthChange) -> Iterator[tuple[str, Impact]]:
    """Rule 57: the wounds land, then the round is over, and then its effects are given."""
    fought = event.fought if isinstance(event, Choice) else ()
    if isinstance(event, Round) and not event.due:
        fought = event.characters
    blow = not (isinstance(event, HealthChange) and event.cause == "master")
    for wound in event.wounds:
        yield wound.character, harm_of(wound, blow=blow, ends_a_round=wound.character in fought)
    yield from ((who, _FOUGHT) for who in fought)
    for wound in event.wounds:
        for it in wound.strike.gifts if wound.strike else ():
            yield (
                wound.character,
                Give(it.effect, "action", None, it.provided, False, event.terminal),
            )
    if isinstance(event, Choice) and event.effect and event.target:
        yield event.target, Give(event.effect, "action", terminal=event.terminal)


def harm_of(wound: Wound, *, blow: bool = True, ends_a_round: bool = False) -> Harm:
    strike = wound.strike or _BARE
    return Harm(wound.damage, blow, strike.weapon, strike.pierces, ends_a_round)
