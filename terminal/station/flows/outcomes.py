"""What anyone standing by would see of a blow or a treatment, with its deadline."""

from collections.abc import Callable, Iterator
from datetime import timedelta

from terminal.referee import Referee
from terminal.rules.game import Character, EffectRow
from terminal.rules.secrets.seen import SeenCharacter, Viewer
from terminal.station.flow import Flow, Option, Services
from terminal.station.pages import Menu
from terminal.wording import Words, phrase
from terminal.wording.clocks import clock_time


def in_public(referee: Referee, who: Character | None) -> SeenCharacter | None:
    return referee.people.see(Viewer.PUBLIC, who) if who else None


def deadline(referee: Referee, seen: SeenCharacter) -> Iterator[Words]:
    if seen.veiled_count == "bleeding":
        yield phrase("Dies unless treated. Their own screen says when.")
    elif seen.veiled_count == "stable":
        yield phrase("Stable for now.")
    elif dies_at := referee.people.dies_at(seen):
        yield phrase("Dies at {time} unless treated.", time=clock_time(referee.game, dies_at))
    elif seen.stable_for == timedelta.max:
        yield phrase("Stable: not bleeding.")
    elif seen.stable_for:
        yield phrase("Stable until {time}.", time=_in(referee, seen.stable_for))


def until_when(referee: Referee, row: EffectRow) -> Iterator[Words]:
    """By its card, for an effect that stops its bearer. A clock cannot tell part of a minute."""
    if row.blocks and row.duration and row.duration >= 1 and row.otherwise is None:
        length = timedelta(minutes=row.delay + row.duration)
        yield phrase("Until {time}.", time=_in(referee, length))


def what_it_did(services: Services, before: SeenCharacter | None) -> list[Words]:
    if news := list(_change(services.referee, before)):
        services.last_results.clear()  # the home screen would go on giving the old deadline
    return news


def _change(referee: Referee, before: SeenCharacter | None) -> Iterator[Words]:
    """Nothing for someone who stood before and stands now."""
    if not before or not (now := in_public(referee, before.character)):
        return
    name = now.character.name
    if now.state == "dead":
        yield phrase("{name} is dead.", name=name)
    elif now.state == "down":
        yield (
            phrase("{name} is down.", name=name)
            if before.capable
            else phrase("{name} is still down.", name=name)
        )
        yield from deadline(referee, now)
    elif not before.capable:
        yield phrase("{name} is up again.", name=name)


def unless_idle(
    parent: Flow, row: EffectRow | None, who: Character | None, use: Callable[[], Flow]
) -> Flow:
    """A stabiliser would end at once on someone standing. With a `target`, it is refused anyway."""
    only_stabilises = (
        row and row.state == "stable" and not (row.health or row.cures or row.delay or row.target)
    )
    if not (only_stabilises and (seen := in_public(parent.referee, who)) and seen.capable):
        return use()
    idle = phrase("{name} is not down, so this will do nothing.", name=seen.character.name)
    answers = [
        Option(phrase("Do not use it"), parent.back),
        Option(phrase("Use it all the same"), use),
    ]
    return Menu(parent, idle, answers).with_no_default()


def _in(referee: Referee, span: timedelta) -> str:
    return clock_time(referee.game, referee.people.on_clock_in(span))
