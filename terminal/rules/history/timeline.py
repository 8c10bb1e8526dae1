"""The order in which events are replayed, and the time from which each one's timers run."""

from datetime import datetime, timedelta
from typing import NamedTuple

from terminal.rules.events import Event, Overrule, Undo
from terminal.rules.history.calendar import Calendar
from terminal.rules.history.ledger import Ledger


class Place(NamedTuple):
    turn: tuple[datetime | float, ...]  # sorts events: a second, then a serial
    time: datetime


class Timeline:
    """For the `present`, what is dated ahead counts as past. Otherwise it keeps its date."""

    def __init__(self, calendar: Calendar, ledger: Ledger, *, present: bool) -> None:
        self._calendar, self._ledger, self._present = calendar, ledger, present
        self._moved: dict[str, Place] = {}
        self._move_what_format_1_followed()
        if present:
            self._move_what_is_dated_ahead()

    def place(self, event: Event) -> Place:
        if isinstance(event, Overrule):
            event = self._ledger.round_of(event) or event
        if moved := self._moved.get(event.id):
            return moved
        time = self._calendar.time_of(event)
        second = time.replace(microsecond=0)
        # --at is in whole seconds, so a timer must not run out a fraction after the one shown.
        return Place((second, event.serial), time if self._present else second)

    def _move_what_format_1_followed(self) -> None:
        followers = (it for it in self._ledger.dated if it.follows and self._leaves_a_trace(it))
        for follower in sorted(followers, key=lambda event: (event.serial, event.id)):
            place = self.place(follower)
            followed = filter(None, map(self._ledger.event, follower.follows))
            ahead = [
                (event, (place.time, follower.serial))
                for event in followed
                if self._leaves_a_trace(event) and self.place(event).turn > place.turn
            ]
            self._move_back(ahead)

    def _move_what_is_dated_ahead(self) -> None:
        calendar, boots = self._calendar, self._calendar.boots
        # Most of a format-1 journal is older than any mark, and needs no closer look.
        earliest = boots.earliest_start
        ahead = [
            (event, sighting)
            for event in self._ledger.dated
            if calendar.time_of(event) > earliest
            and (sighting := boots.first_sighting(event))
            and self.place(event).time > sighting[0]
            and self._leaves_a_trace(event)
        ]
        self._move_back(ahead)

    def _move_back(self, events: list[tuple[Event, tuple[datetime, int]]]) -> None:
        """Each event is known to have happened by the time and serial paired with it.

        All their timers move back by one amount, which keeps their gaps. They are replayed in
        their own order just before those moments, and so still after whatever came before them.
        """
        if not events:
            return
        places = [(self.place(event), known_by, event.id) for event, known_by in events]
        shift = max(timedelta(), *(place.time - time for place, (time, _), _ in places))
        deadline = (datetime.max, 0)
        for place, known_by, event_id in sorted(places, reverse=True):
            deadline = min(deadline, known_by)
            turn = (deadline[0].replace(microsecond=0), deadline[1] - 0.5, *place.turn)
            self._moved[event_id] = Place(turn, place.time - shift)

    def _leaves_a_trace(self, event: Event) -> bool:
        """An undo and an overrule only change other events, and have no place of their own."""
        return not isinstance(event, Undo | Overrule) and self._ledger.is_in_force(event)
