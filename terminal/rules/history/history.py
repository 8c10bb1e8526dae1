"""The state of the game: a pure function of the set of events, the marks and the time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from terminal.rules.body.body import Body, HealthShift
from terminal.rules.body.impacts import SetSheet
from terminal.rules.body.replay import Fakes, Step, Telling, after
from terminal.rules.entries import Entry
from terminal.rules.event_index import EventIndex
from terminal.rules.events import Assignment, Dose, Event, Place, Round, Undo
from terminal.rules.game_time import GameTime, game_time
from terminal.rules.limits import Uses
from terminal.rules.names import fold
from terminal.rules.time.calendar import Calendar
from terminal.rules.time.timeline import Timeline


@dataclass(frozen=True)
class Conflict:
    """A label that gave more doses than it holds, on terminals that had not met."""

    ref: str
    doses: int
    uses: tuple[tuple[datetime, Dose], ...]


class _Replayed(NamedTuple):
    bodies: list[Body]
    steps: int


@dataclass
class _Story:
    """One character's events in order. It is kept, so that a long one is not replayed again."""

    steps: list[tuple[Place, Step]] = field(default_factory=list)
    doses: list[Dose] = field(default_factory=list)
    events_read: int = 0
    replayed: dict[tuple[SetSheet, Telling], _Replayed] = field(default_factory=dict)


class History:
    def __init__(self, calendar: Calendar, index: EventIndex, *, present: bool) -> None:
        self.calendar, self.index, self._present = calendar, index, present
        self._stories: dict[str, _Story] = {}
        self._uses: dict[str, tuple[Uses, int]] = {}
        self._timeline: tuple[object, Timeline] | None = None

    def events(self) -> list[Event]:
        """By date, undone events included."""
        return sorted(self.index, key=self.calendar.order_of)

    def entry(self, event: Event) -> Entry:
        index = self.index
        undoes, restores = index.undone_by(event) if isinstance(event, Undo) else (None, False)
        date, round_ = self.calendar.date_of(event), index.round_of(event)
        overrule = index.overrule_of(round_.id) if round_ else None
        replaced_by = None if overrule is event else overrule
        return Entry(event, date, index.is_in_force(event), round_, undoes, replaced_by, restores)

    def when_recorded(self, event: Event) -> tuple[datetime, int]:
        """Sorts as the dates do, but an event dated ahead comes when it was first seen."""
        dated = (self.calendar.time_of(event), event.serial)
        time, serial = min(dated, self.calendar.boots.first_sighting(event) or dated)
        return time.replace(microsecond=0), min(serial, event.serial)

    def assignment(self, blank: str) -> Assignment | None:
        """Of two terminals' assignments of one blank, the earlier holds."""
        return min(self.index.assignments(blank), key=self.calendar.order_of, default=None)

    def conflicts(self) -> list[Conflict]:
        conflicts = []
        for uses in map(self.index.uses, self.index.used_labels()):
            if len(uses) > (doses := max((use.doses for use in uses), default=0)):
                uses.sort(key=self.calendar.order_of)
                dated = tuple((self.calendar.date_of(use), use) for use in uses)
                conflicts.append(Conflict(uses[0].ref, doses, dated))
        return sorted(conflicts, key=lambda conflict: conflict.ref)

    def last_round(self, character: str) -> Round | None:
        rounds = (it for it in self.index.of_kind(Round) if it.fighter(character))
        return max(filter(self.index.is_in_force, rounds), key=self.when_recorded, default=None)

    def doses_taken(self, character: str) -> Sequence[Dose]:
        return self._story(character).doses

    def shifts(self, character: str, start: SetSheet, now: GameTime) -> list[HealthShift]:
        shifts: list[HealthShift] = []
        body = Body(*start, shifts)
        for _, step in self._story(character).steps:
            body.undergo(*step)
        body.wait(now)
        return shifts

    def uses(self, tally: str) -> Uses:
        """Rule 47: of the card or cards that are counted under this name."""
        timeline = self.timeline()
        uses, read = self._uses.get(tally, (Uses(), 0))
        plays = self.index.plays(tally)
        for place in timeline.places(filter(self.index.is_in_force, plays[read:])):
            uses = uses.and_one(game_time(place.time))
        self._uses[tally] = uses, len(plays)
        return uses

    def bodies(
        self, character: str, start: SetSheet, now: GameTime, telling: Telling, fakes: Fakes
    ) -> list[Body]:
        story = self._story(character)
        bodies, done = story.replayed.get((start, telling)) or ([Body(*start)], 0)
        for _, step in story.steps[done:]:
            bodies = after(step, bodies, telling, fakes)
        story.replayed[start, telling] = _Replayed(bodies, len(story.steps))
        return [body.copy().wait(now) for body in bodies]

    def _story(self, character: str) -> _Story:
        timeline = self.timeline()
        story = self._stories.setdefault(fold(character), _Story())
        whole = self.index.story(character)
        unread = [it for it in whole[story.events_read :] if self.index.counts(it[0])]
        places = timeline.places(event for event, _ in unread)
        new = [
            (place, Step(impact, game_time(place.time), event.id))
            for place, (event, impact) in zip(places, unread, strict=True)
        ]
        steps = sorted(story.steps + new, key=lambda it: (it[0], it[1].event))
        if steps[: len(story.steps)] != story.steps:
            story.replayed.clear()
        story.steps, story.events_read = steps, len(whole)
        story.doses += [event for event, _ in unread if isinstance(event, Dose)]
        return story

    def timeline(self) -> Timeline:
        """A new one whenever an event may have moved or changed its meaning."""
        # For the present, one more dated event can move all that are dated ahead.
        dated = len(self.index.dated) if self._present else 0
        revision = (self.calendar.boots.revision, self.index.revision, dated)
        if self._timeline is None or self._timeline[0] != revision:
            self._timeline = revision, Timeline(self.calendar, self.index, present=self._present)
            self._stories.clear()
            self._uses.clear()
        return self._timeline[1]
