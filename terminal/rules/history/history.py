"""The state of the game: a pure function of the set of events, the marks and the time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from terminal.rules.body.body import Body, Change
from terminal.rules.body.sheets import Nature
from terminal.rules.event_index import EventIndex
from terminal.rules.events import Assignment, BodyEvent, Dose, Event, Round, Undo
from terminal.rules.history.entries import Entry
from terminal.rules.history.replay import Step, apply, guesses_after, seeming
from terminal.rules.limits import Uses
from terminal.rules.names import fold
from terminal.rules.time.calendar import Calendar
from terminal.rules.time.timeline import Timeline

_Telling = Literal["true", "believed", "guessed"]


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

    steps: list[Step] = field(default_factory=list)
    doses: list[Dose] = field(default_factory=list)
    events_read: int = 0
    replayed: dict[tuple[Nature, _Telling], _Replayed] = field(default_factory=dict)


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

    def body(self, character: str, nature: Nature, now: datetime) -> Body:
        return self._bodies(character, nature, now, "true")[0]

    def believed_body(self, character: str, nature: Nature, now: datetime) -> Body:
        """As it would be if every drug were the one that it looks like."""
        return self._bodies(character, nature, now, "believed")[0]

    def guessed_bodies(self, character: str, nature: Nature, now: datetime) -> list[Body]:
        """One for each thing that their drugs could have been."""
        return self._bodies(character, nature, now, "guessed")

    def changes(self, character: str, nature: Nature, now: datetime) -> list[Change]:
        changes: list[Change] = []
        body = Body(nature, changes)
        for step in self._story(character).steps:
            apply(step, body, character)
        body.wait(now)
        return changes

    def uses(self, tally: str) -> Uses:
        """Rule 47: of the card or cards that are counted under this name."""
        timeline = self.timeline()
        uses, read = self._uses.get(tally, (Uses(), 0))
        plays = self.index.plays(tally)
        for place in timeline.places(filter(self.index.is_in_force, plays[read:])):
            uses = uses.and_one(place.time)
        self._uses[tally] = uses, len(plays)
        return uses

    def _bodies(
        self, character: str, nature: Nature, now: datetime, telling: _Telling
    ) -> list[Body]:
        story = self._story(character)
        bodies, done = story.replayed.get((nature, telling)) or ([Body(nature)], 0)
        for step in story.steps[done:]:
            if telling == "guessed":
                bodies = guesses_after(step, bodies, character)
            else:
                taken = seeming(step.event) if telling == "believed" else None
                apply(step, bodies[0], character, taken)
        story.replayed[nature, telling] = _Replayed(bodies, len(story.steps))
        return [body.copy().wait(now) for body in bodies]

    def _story(self, character: str) -> _Story:
        timeline = self.timeline()
        story = self._stories.setdefault(fold(character), _Story())
        events = self.index.story(character)
        counting = filter(self.index.counts, events[story.events_read :])
        new = sorted(steps_of(timeline, list(counting)))
        if new and story.steps and new[0] < story.steps[-1]:
            new = sorted(story.steps + new)
            story = self._stories[fold(character)] = _Story()
        story.steps += new
        story.doses += [it.event for it in new if isinstance(it.event, Dose)]
        story.events_read = len(events)
        return story

    def timeline(self) -> Timeline:
        """A new one whenever an event may have moved or changed its meaning."""
        # For the present, one more dated event can move all that are dated ahead.
        dated = len(self.index.dated) if self._present else 0
        revision = (self.calendar.revision, self.index.revision, dated)
        if self._timeline is None or self._timeline[0] != revision:
            self._timeline = revision, Timeline(self.calendar, self.index, present=self._present)
            self._stories.clear()
            self._uses.clear()
        return self._timeline[1]


def steps_of(timeline: Timeline, events: list[BodyEvent]) -> Iterator[Step]:
    places = timeline.places(events)
    return (Step(place, it.id, it) for place, it in zip(places, events, strict=True))
