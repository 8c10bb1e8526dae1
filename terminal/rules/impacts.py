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
    Wound,
)

_FOUGHT = Fought()


def impacts_of(event: BodyEvent) -> Iterator[tuple[str, Impact]]:
    """In order, each with its character's id."""
    here = event.terminal
    match event:
        case Choice() if event.effect and event.target:
            yield event.target, Give(event.effect, "action", terminal=here)
        case Round() | Choice() | Shot() | Overrule() | HealthChange():
            for side in event.sides if isinstance(event, Round) else ():
                yield from ((it.character, _FOUGHT) for it in side.fighters if it.character)
            blow = not (isinstance(event, HealthChange) and event.cause == "master")
            for wound in event.wounds:
                yield wound.character, harm_of(wound, blow=blow)
                for it in wound.strike.gifts if wound.strike else ():
                    yield wound.character, Give(it.effect, "action", None, it.provided, False, here)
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


def harm_of(wound: Wound, *, blow: bool = True) -> Harm:
    strike = wound.strike
    return Harm(wound.damage, blow, *((strike.weapon, strike.pierces) if strike else ()))
