"""The order in which events are replayed, and the time from which each one's timers run."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from terminal.rules.event_index import EventIndex
from terminal.rules.events import Event, Overrule, Place
from terminal.rules.time.boots import Sighting
from terminal.rules.time.calendar import Calendar
from terminal.rules.zones import EARLIEST, LATEST


class Early(NamedTuple):
    """An event that was known to exist before its date."""

    seen: Sighting
    place: Place
    event: Event


class Timeline:
    """For the `present`, what is dated ahead counts as past. Otherwise it keeps its date."""

    def __init__(self, calendar: Calendar, index: EventIndex, *, present: bool) -> None:
        self._calendar, self._index, self._present = calendar, index, present

    def places(self, story: Iterable[Event]) -> list[Place]:
        """For one character's events. Another's, however they are dated, never move them."""
        anchors = [self._anchor(event) for event in story]
        moved: dict[str, Place] = {}
        if self._present:
            dated = [event for event in anchors if event.dated]
            for batch in self._batches(dated):
                moved |= moved_back(batch, self._shift(batch))
            moved |= self._behind_a_stale_clock(dated, moved)
        return [moved.get(event.id) or self.place(event) for event in anchors]

    def place(self, event: Event) -> Place:
        """By its date, however far ahead."""
        event = self._anchor(event)
        time = self._calendar.time_of(event)
        # --at is in whole seconds, so a timer must not run out a fraction after the one shown.
        return event.place or place_at(
            time if self._present else time.replace(microsecond=0), event.serial
        )

    def _anchor(self, event: Event) -> Event:
        return (self._index.round_of(event) if isinstance(event, Overrule) else None) or event

    def _batches(self, dated: list[Event]) -> Iterator[list[Early]]:
        """Those dated ahead, in batches that keep their gaps. One ends when its dates pass."""
        boots = self._calendar.boots
        earliest = boots.earliest_start  # what is older cannot be ahead
        early = [
            Early(seen, place, event)
            for event in dated
            if (place := self.place(event)).time > earliest
            and (seen := boots.first_sighting(event))
            and place.time > seen.time
        ]
        batch: list[Early] = []
        until = EARLIEST
        for each in sorted(early, key=lambda it: (it.seen, it.place)):
            if batch and each.seen.time >= until:
                yield batch
                batch = []
            batch.append(each)
            until = max(until, each.place.time)
        if batch:
            yield batch

    def _shift(self, batch: list[Early]) -> timedelta:
        """The least that leaves no timer starting after its event was seen."""
        boots = self._calendar.boots
        seen = (boots.first_sighting(it.event, confirmed=True) or it.seen for it in batch)
        return max(
            timedelta(), *(it.place.time - s.time for it, s in zip(batch, seen, strict=True))
        )

    def _behind_a_stale_clock(
        self, dated: list[Event], moved: dict[str, Place]
    ) -> dict[str, Place]:
        """Unconfirmed clocks that find a clockless boot ahead are slow: it all moves as one."""
        boots = self._calendar.boots
        old = [event for event in dated if not boots.has_clock(event.boot)]
        shifts = (
            self.place(event).time - moved[event.id].time
            for event in old
            if event.id in moved and not boots.first_sighting(event, confirmed=True)
        )
        if not (shift := max(shifts, default=None)):
            return {}
        rest = ((event.id, self.place(event)) for event in old if event.id not in moved)
        return {id_: place._replace(time=place.time - shift) for id_, place in rest}


def place_at(time: datetime, serial: int) -> Place:
    return Place(time.replace(microsecond=0), serial, True, (EARLIEST, 0), time)


def moved_back(events: list[Early], shift: timedelta) -> dict[str, Place]:
    """They are replayed in their own order, each no later than it or a later one was seen."""
    moved, deadline = {}, Sighting(LATEST, 0)
    for seen, place, event in sorted(events, key=lambda it: (it.place, it.event.id), reverse=True):
        deadline = min(deadline, seen)
        second, order = deadline.time.replace(microsecond=0), (place.second, place.serial)
        moved[event.id] = Place(second, deadline.serial, False, order, place.time - shift)
    return moved
