"""What each event does to whom. A new way to wound or to give an effect is added only here."""

from typing import assert_never

from terminal.rules.body.impacts import End, Give, Harm, Impact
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


def impacts_of(event: BodyEvent) -> list[tuple[str, Impact]]:
    """In order, each with its character's id."""
    match event:
        case Choice() if event.effect and event.target:
            return [(event.target, Give(event.effect, "action"))]
        case Round() | Choice() | Shot() | Overrule() | HealthChange():
            blow = not (isinstance(event, HealthChange) and event.cause == "master")
            return [(it.character, Harm(it.damage, blow)) for it in event.wounds]
        case Dose():
            dose = Give(event.effect, "label", event.seems or event.effect, event.provided)
            return [(event.to, dose)] if event.to else []
        case SkillUse():
            gift = event.effect and Give(event.effect, "action", None, event.provided)
            return [(event.to, gift)] if event.to and gift else []
        case EffectChange():
            gift = event.effect and Give(event.effect, "master", event.seems or event.effect)
            return [(event.to, gift or End(event.ends or ""))]
        case _:
            assert_never(event)
