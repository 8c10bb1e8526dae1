"""The order in which events are replayed, and the time from which each one's timers run."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from terminal.rules.event_index import EventIndex
from terminal.rules.events import FORMAT_1_BOOT, Event, Overrule, Undo
from terminal.rules.time.boots import Sighting
from terminal.rules.time.calendar import Calendar


class Place(NamedTuple):
    """Sorts in the order of replay."""

    second: datetime
    serial: int
    is_at_own_date: bool  # an event that was moved here comes just before one that belongs here
    own_order: tuple[datetime, int]  # among those that were moved to one moment
    time: datetime  # from which its timers run


class _Early(NamedTuple):
    """An event that was known to exist before its date."""

    seen: Sighting
    place: Place
    event: Event


class Timeline:
    """For the `present`, what is dated ahead counts as past. Otherwise it keeps its date."""

    def __init__(self, calendar: Calendar, index: EventIndex, *, present: bool) -> None:
        self._calendar, self._index, self._present = calendar, index, present
        self._moved: dict[str, Place] = {}
        self._apply_format_1_follows()

    def places(self, story: Iterable[Event]) -> list[Place]:
        """For one character's events. Another's, however they are dated, never move them."""
        anchors = [self._anchor(event) for event in story]
        moved: dict[str, Place] = {}
        if self._present:
            dated = [event for event in anchors if event.dated]
            for run in self._runs(dated):
                moved |= _moved_back(run, self._shift(run))
            moved |= self._behind_a_stale_clock(dated, moved)
        return [moved.get(event.id) or self.place(event) for event in anchors]

    def place(self, event: Event) -> Place:
        """By its date, however far ahead."""
        event = self._anchor(event)
        if moved := self._moved.get(event.id):
            return moved
        time = self._calendar.time_of(event)
        second = time.replace(microsecond=0)
        # --at is in whole seconds, so a timer must not run out a fraction after the one shown.
        return Place(second, event.serial, True, _NO_ORDER, time if self._present else second)

    def _anchor(self, event: Event) -> Event:
        return (self._index.round_of(event) if isinstance(event, Overrule) else None) or event

    def _apply_format_1_follows(self) -> None:
        followers = (it for it in self._index.dated if it.follows and self._has_own_place(it))
        for follower in sorted(followers, key=lambda event: (event.serial, event.id)):
            place = self.place(follower)
            seen = Sighting(place.time, follower.serial)
            followed = filter(None, map(self._index.event, follower.follows))
            early = [_Early(seen, self.place(it), it) for it in followed if self._has_own_place(it)]
            if early := [it for it in early if it.place > place]:
                shift = max(timedelta(), *(it.place.time - place.time for it in early))
                self._moved |= _moved_back(early, shift)

    def _runs(self, dated: list[Event]) -> Iterator[list[_Early]]:
        """Those dated ahead, in runs that keep their gaps. A run ends when its dates pass."""
        boots = self._calendar.boots
        earliest = boots.earliest_start  # most of a format-1 journal is older, and so not ahead
        early = [
            _Early(seen, place, event)
            for event in dated
            if (place := self.place(event)).time > earliest
            and (seen := boots.first_sighting(event))
            and place.time > seen.time
        ]
        run: list[_Early] = []
        until = datetime.min
        for each in sorted(early, key=lambda it: (it.seen, it.place)):
            if run and each.seen.time >= until:
                yield run
                run = []
            run.append(each)
            until = max(until, each.place.time)
        if run:
            yield run

    def _shift(self, run: list[_Early]) -> timedelta:
        """The least that leaves no timer starting after its event was seen."""
        boots = self._calendar.boots
        seen = (boots.first_sighting(it.event, confirmed=True) or it.seen for it in run)
        return max(timedelta(), *(it.place.time - s.time for it, s in zip(run, seen, strict=True)))

    def _behind_a_stale_clock(
        self, dated: list[Event], moved: dict[str, Place]
    ) -> dict[str, Place]:
        """If only unconfirmed clocks find format 1 ahead, they are slow: all of it moves as one."""
        boots = self._calendar.boots
        old = [event for event in dated if event.boot.startswith(FORMAT_1_BOOT)]
        shifts = (
            self.place(event).time - moved[event.id].time
            for event in old
            if event.id in moved and not boots.first_sighting(event, confirmed=True)
        )
        if not (shift := max(shifts, default=None)):
            return {}
        rest = ((event.id, self.place(event)) for event in old if event.id not in moved)
        return {id_: place._replace(time=place.time - shift) for id_, place in rest}

    def _has_own_place(self, event: Event) -> bool:
        """An undo and an overrule only change other events."""
        return not isinstance(event, Undo | Overrule) and self._index.is_in_force(event)


_NO_ORDER = (datetime.min, 0)


def _moved_back(events: list[_Early], shift: timedelta) -> dict[str, Place]:
    """They are replayed in their own order, each no later than it or a later one was seen."""
    moved, deadline = {}, Sighting(datetime.max, 0)
    for seen, place, event in sorted(events, key=lambda it: (it.place, it.event.id), reverse=True):
        deadline = min(deadline, seen)
        second, order = deadline.time.replace(microsecond=0), (place.second, place.serial)
        moved[event.id] = Place(second, deadline.serial, False, order, place.time - shift)
    return moved
