"""When an event really happened, once a master has corrected the clock that dated it.

`settings` are the `clock` events that changed the time of the event's terminal, as written.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from terminal.rules.events import Event


def redated(event: Event, settings: Sequence[Event]) -> datetime:
    at, steps = _dating(event, settings)
    # A step forward is time that has passed. Steps are summed, so that a slip can be put right.
    return at + min(sum(steps, timedelta()), timedelta())


def at_the_latest(event: Event, settings: Sequence[Event]) -> datetime:
    """The date that it would have if every step back were taken back."""
    return _dating(event, settings)[0]


def _dating(event: Event, settings: Sequence[Event]) -> tuple[datetime, list[timedelta]]:
    """Its date by the first trusted clock, and the steps by which that has since been set."""
    if not settings or settings[-1].serial <= event.serial:
        return event.at, []
    later = [setting for setting in settings if setting.serial > event.serial]
    earlier = settings[: -len(later)]
    started = earlier[-1].at if earlier else datetime.min
    if not started <= event.at <= _was(later[0]):
        return event.at, []  # dated by `--at`, or by another terminal of the same name
    steps = [setting.at - _was(setting) for setting in later]
    booted = later[0].data.get("booted")
    if booted and event.at >= datetime.fromisoformat(booted):
        return event.at + steps[0], steps[1:]  # unconfirmed, and so wrong, since the boot
    return event.at, steps


def _was(setting: Event) -> datetime:
    return datetime.fromisoformat(setting.data["was"])
