"""When an event really happened, though clocks differ and masters correct them."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, takewhile

from terminal.rules.events import Event


class Redating:
    def __init__(self) -> None:
        self._followers: dict[str, list[Event]] = {}
        self._settings: dict[str, list[Event]] = {}  # of each terminal's clock, as written

    @property
    def needed(self) -> bool:
        return bool(self._followers or self._settings)

    def note(self, event: Event) -> bool:
        """Whether it may change the dates of other events."""
        if event.kind == "clock" and event.data["was"]:
            settings = self._settings.setdefault(event.terminal, [])
            insort(settings, event, key=lambda setting: (setting.serial, setting.id))
            return True
        follows = event.data.get("follows", ())
        for earlier in follows:
            self._followers.setdefault(earlier, []).append(event)
        return bool(follows)

    def true_time(self, event: Event) -> datetime:
        """No later than whatever follows it."""
        return min(map(self._corrected, (event, *self._followers.get(event.id, ()))))

    def ahead(self, in_order: Sequence[Event], now: datetime) -> Iterator[Event]:
        """Those dated after `now`, or that would be if every step back were taken back."""
        events: Iterable[Event] = reversed(in_order)
        # A setting moves nothing past itself, so a long story is seldom read to its start.
        if all(setting.at <= now for setting in chain(*self._settings.values())):
            events = takewhile(lambda event: event.at > now, events)
        return (e for e in events if _dating(e, self._settings.get(e.terminal, ()))[0] > now)

    def _corrected(self, event: Event) -> datetime:
        at, steps = _dating(event, self._settings.get(event.terminal, ()))
        # A step forward is time that has passed. Steps are summed, so a slip can be put right.
        return at + min(sum(steps, timedelta()), timedelta())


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
