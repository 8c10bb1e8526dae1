"""The state of the game: a pure function of the set of events, the marks and the time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, assert_never

from terminal.rules.events import (
    Assignment,
    BodyEvent,
    Choice,
    Dose,
    Event,
    HealthChange,
    Overrule,
    Round,
    Shot,
    Undo,
)
from terminal.rules.history.body import Body
from terminal.rules.history.calendar import Calendar
from terminal.rules.history.ledger import Ledger
from terminal.rules.history.timeline import Place, Timeline
from terminal.rules.log import Entry
from terminal.rules.names import fold


@dataclass(frozen=True)
class Conflict:
    """A label that gave more doses than it holds, on terminals that had not met."""

    ref: str
    doses: int
    uses: tuple[tuple[datetime, Dose], ...]


class _Step(NamedTuple):
    place: Place
    id: str
    event: BodyEvent


@dataclass
class _Story:
    """One character's events in order. It is kept, so that a long one is not replayed again."""

    steps: list[_Step] = field(default_factory=list)
    doses: list[tuple[datetime, Dose]] = field(default_factory=list)
    events_read: int = 0
    replayed: dict[tuple[int, bool], tuple[Body, int]] = field(default_factory=dict)


class History:
    def __init__(self, calendar: Calendar, ledger: Ledger, *, present: bool) -> None:
        self.calendar, self.ledger, self._present = calendar, ledger, present
        self._stories: dict[str, _Story] = {}
        self._timeline: tuple[object, Timeline] | None = None

    def events(self) -> list[Event]:
        """By date, undone events included."""
        return sorted(self.ledger, key=self.calendar.order_of)

    def entry(self, event: Event) -> Entry:
        ledger = self.ledger
        undoes, restores = ledger.undone_by(event) if isinstance(event, Undo) else (None, False)
        date, round_ = self.calendar.date_of(event), ledger.round_of(event)
        overrule = ledger.overrule_of(round_.id) if round_ else None
        replaced_by = None if overrule is event else overrule
        return Entry(event, date, ledger.is_in_force(event), round_, undoes, replaced_by, restores)

    def when_recorded(self, event: Event) -> tuple[datetime, int]:
        """Sorts as the dates do, but an event dated ahead comes when it was first seen."""
        dated = (self.calendar.time_of(event), event.serial)
        time, serial = min(dated, self.calendar.boots.first_sighting(event) or dated)
        return time.replace(microsecond=0), min(serial, event.serial)

    def assignment(self, blank: str) -> Assignment | None:
        """Of two terminals' assignments of one blank, the earlier holds."""
        return min(self.ledger.assignments(blank), key=self.calendar.order_of, default=None)

    def conflicts(self) -> list[Conflict]:
        conflicts = []
        for uses in map(self.ledger.uses, self.ledger.used_labels()):
            if len(uses) > (doses := max((use.doses for use in uses), default=0)):
                uses.sort(key=self.calendar.order_of)
                dated = tuple((self.calendar.date_of(use), use) for use in uses)
                conflicts.append(Conflict(uses[0].ref, doses, dated))
        return sorted(conflicts, key=lambda conflict: conflict.ref)

    def last_round(self, character: str) -> Round | None:
        rounds = (it for it in self.ledger.of_kind(Round) if it.fighter(character))
        return max(filter(self.ledger.is_in_force, rounds), key=self.when_recorded, default=None)

    def doses_taken(self, character: str) -> list[tuple[datetime, Dose]]:
        return self._story(character).doses

    def body(self, character: str, full: int, now: datetime, *, believed: bool = False) -> Body:
        """With `believed`, every drug acts as the one that it looks like."""
        story = self._story(character)
        body, done = story.replayed.get((full, believed), (Body(full, full), 0))
        for step in story.steps[done:]:
            body = _after(step, body, character, believed=believed)
        story.replayed[full, believed] = body, len(story.steps)
        return body.wait(now)

    def health_changes(
        self, character: str, full: int, now: datetime
    ) -> Iterator[tuple[datetime, int]]:
        """The health after each moment at which it may have changed."""
        body = Body(full, full)
        for step in (*self._story(character).steps, None):
            time = step.place.time if step else now
            while (onset := body.next_onset) and onset <= time:
                body = body.wait(onset)
                yield onset, body.health
            if step:
                body = _after(step, body, character, believed=False)
                yield time, body.health

    def _story(self, character: str) -> _Story:
        timeline = self._current_timeline()
        story = self._stories.setdefault(fold(character), _Story())
        events = self.ledger.story(character)
        counting = filter(self.ledger.counts, events[story.events_read :])
        new = _steps(timeline, list(counting))
        if new and story.steps and new[0] < story.steps[-1]:
            new = sorted(story.steps + new)
            story = self._stories[fold(character)] = _Story()
        story.steps += new
        story.doses += [(it.place.time, it.event) for it in new if isinstance(it.event, Dose)]
        story.events_read = len(events)
        return story

    def _current_timeline(self) -> Timeline:
        # For the present, one more dated event can move all that are dated ahead.
        dated = len(self.ledger.dated) if self._present else 0
        revision = (self.calendar.revision, self.ledger.revision, dated)
        if self._timeline is None or self._timeline[0] != revision:
            self._timeline = revision, Timeline(self.calendar, self.ledger, present=self._present)
            self._stories.clear()
        return self._timeline[1]


def _steps(timeline: Timeline, events: list[BodyEvent]) -> list[_Step]:
    places = timeline.places(events)
    return sorted(_Step(place, it.id, it) for place, it in zip(places, events, strict=True))


def _after(step: _Step, body: Body, character: str, *, believed: bool) -> Body:
    event, time = step.event, step.place.time
    body = body.wait(time)
    match event:
        case Dose():
            return body.take(event.believed if believed else event.effect, time)
        case Round() | Choice() | Shot() | HealthChange() | Overrule():
            for wound in event.wounds:
                if fold(wound.character) == fold(character):
                    body = body.hurt(wound.damage)
            return body
        case _:
            assert_never(event)
