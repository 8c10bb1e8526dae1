"""A set of events on one timeline: their order, the runs and pauses, and the tables in force."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any, TypeVar, cast

from terminal.rules.entries import Entry
from terminal.rules.event_index import EventIndex
from terminal.rules.events import Assignment, BodyEvent, Dose, Edit, Event, Undo, is_silent
from terminal.rules.history.edits import Version, versions
from terminal.rules.time.calendar import Calendar
from terminal.rules.time.schedule import Run, Schedule
from terminal.rules.time.timeline import Timeline

Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Conflict:
    """A label that gave more doses than it holds, on terminals that had not met."""

    ref: str
    doses: int
    uses: tuple[tuple[datetime, Dose], ...]


class History:
    def __init__(self, calendar: Calendar, index: EventIndex, *, present: bool) -> None:
        self.calendar, self.index, self._present = calendar, index, present
        self._revision: object = None
        self._kept: dict[Hashable, Any] = {}

    def kept(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """Made once, and again whenever an event may have moved or changed its meaning."""
        # For the present, one more dated event can move all that are dated ahead.
        dated = len(self.index.dated) if self._present else 0
        if self._revision != (
            revision := (self.calendar.boots.revision, self.index.revision, dated)
        ):
            self._revision, self._kept = revision, {}
        if key not in self._kept:
            self._kept[key] = make()
        return cast(Kept, self._kept[key])

    @property
    def timeline(self) -> Timeline:
        return self.kept(
            Timeline, lambda: Timeline(self.calendar, self.index, present=self._present)
        )

    @property
    def schedule(self) -> Schedule:
        return self.kept(Schedule, lambda: Schedule(self.timeline, self.index, self.calendar.boots))

    @property
    def versions(self) -> list[Version]:
        edits = self.index.of_kind(Edit)
        return self.kept(
            Version,
            lambda: versions(((self.timeline.place(it), it) for it in edits), self.calendar.boots),
        )

    def runs(self) -> list[Run]:
        """As they are numbered. What came before any start is a run only if it touched someone."""
        before, *started = self.schedule.runs
        return [before, *started] if not started or any(self.play_in(before)) else started

    def play_in(self, run: Run) -> Iterator[BodyEvent]:
        """Masters' own wounds and gifts too. In force, and in order of arrival."""
        place, is_in_force = self.timeline.place, self.index.is_in_force
        bodily = (it for it in self.index if isinstance(it, BodyEvent) and is_in_force(it))
        return (it for it in bodily if not (run.begins or run.ends) or run.holds(place(it)))

    def events(self, run: Run | None = None) -> list[Event]:
        """By date, undone events included."""
        edits = {it.event for it in self.versions[1:]}
        listed = (it for it in self.index if not is_silent(it) or it.id in edits)
        if run:
            place, span = self.timeline.place, Run(ends=run.ends) if run == self.runs()[0] else run
            listed = (it for it in listed if it is run.start or span.holds(place(it)))
        return sorted(listed, key=self.calendar.order_of)

    def is_in_force(self, event: Event) -> bool:
        return self.index.is_in_force(event) and event.id not in self.schedule.undone_starts

    def entry(self, event: Event) -> Entry:
        index = self.index
        undoes, restores = index.undone_by(event) if isinstance(event, Undo) else (None, False)
        date, round_ = self.calendar.date_of(event), index.round_of(event)
        overrule = index.overrule_of(round_.id) if round_ else None
        replaced_by = None if overrule is event else overrule
        before = next((a.tables for a, b in pairwise(self.versions) if b.event == event.id), None)
        in_force = self.is_in_force(event)
        undone_round = index.round_of(undoes) if undoes else None
        return Entry(
            event, date, in_force, round_, undoes, replaced_by, restores, before, undone_round
        )

    def when_recorded(self, event: Event) -> tuple[datetime, int]:
        """Sorts as the dates do, but an event dated ahead comes when it was first seen."""
        dated = (self.calendar.time_of(event), event.serial)
        time, serial = min(dated, self.calendar.boots.first_sighting(event) or dated)
        return time.replace(microsecond=0), min(serial, event.serial)

    def assignment(self, blank: str) -> Assignment | None:
        """Of two terminals' assignments of one blank, the earlier holds."""
        return min(self.index.assignments(blank), key=self.calendar.order_of, default=None)

    def conflicts(self, run: Run) -> list[Conflict]:
        conflicts = []
        for label in self.index.used_labels():
            uses = [it for it in self.index.uses(label) if run.holds(self.timeline.place(it))]
            if len(uses) > (doses := max((use.doses for use in uses), default=0)):
                uses.sort(key=self.calendar.order_of)
                dated = tuple((self.calendar.date_of(use), use) for use in uses)
                conflicts.append(Conflict(uses[0].ref, doses, dated))
        return sorted(conflicts, key=lambda conflict: conflict.ref)
