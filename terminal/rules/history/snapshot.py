"""The game at one instant. Every body in it is a function of the journal alone."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import TypeVar

from terminal.rules.body.body import Body, HealthShift
from terminal.rules.body.impacts import Give, SetSheet
from terminal.rules.body.replay import Step, Telling, after, first_bodies
from terminal.rules.events import Dose, Event, Overrule, Place, Play, Round
from terminal.rules.game import Character, Game
from terminal.rules.game_time import GameTime
from terminal.rules.history.edits import Version, sheets_of
from terminal.rules.history.history import History
from terminal.rules.limits import Uses
from terminal.rules.names import fold
from terminal.rules.time.schedule import Run
from terminal.rules.time.timeline import place_at
from terminal.rules.zones import EARLIEST

Kind = TypeVar("Kind", bound=Event)


@dataclass
class _Story:
    """One character's run. It is kept, so that a long one is not replayed again."""

    start: SetSheet
    steps: list[tuple[Place, Step]]
    doses: list[Dose] = field(default_factory=list)
    read: int = 0
    replayed: dict[Telling, tuple[list[Body], int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Snapshot:
    """Today's `game` stands in where the journal has no tables, and says which fakes exist."""

    game: Game
    history: History
    instant: datetime
    run: Run
    pending: Version | None = None  # an edit that is not recorded yet, and counts from now
    cut: bool = False  # events after the instant are left out

    def back_to(self, instant: datetime) -> "Snapshot":
        return replace(self, instant=instant, pending=None, cut=True)

    @cached_property
    def now(self) -> GameTime:
        return self.history.schedule.game_time(self.instant)

    @property
    def paused(self) -> bool:
        return self.history.schedule.break_at(self.instant) is not None

    @cached_property
    def versions(self) -> list[Version]:
        """The recorded ones, so far."""
        recorded = [] if self.game.is_built_in else self.history.versions
        if not recorded:
            return [Version(self.game.tables, place_at(self.instant, 0), "")]
        return [recorded[0], *(it for it in recorded[1:] if it.place.time <= self.instant)]

    def cast(self) -> list[Character]:
        """Those in the tables in force, and whoever has left them hurt or under an effect."""
        current = self.pending or self.versions[-1]
        ids = {fold(who): who for it in (*self.versions, current) for who in it.tables.sheets}
        known = {fold(who.id): who for who in self.game.characters.values()}
        people = (known.get(key) or Character(who, who) for key, who in ids.items())
        return [it for it in people if fold(it.id) in current.sheets or not self.body(it).is_whole]

    def began(self) -> datetime:
        """A run with no start begins with its first play, or else now."""
        if self.run.begins:
            return self.run.begins.time
        times = self.history.kept(("began", self.run), list[datetime])
        if not times:
            played = (it for it in self.history.play_in(self.run) if isinstance(it, Play))
            first = min(played, key=self.history.calendar.time_of, default=None)
            times += (it.time for it in self.history.timeline.places(filter(None, [first])))
        return min([self.instant, *times])

    def in_run(self, events: Iterable[Kind]) -> Iterator[tuple[Place, Kind]]:
        """For the events of one character or one card."""
        timeline, run, listed = self.history.timeline, self.run, list(events)
        for place, event in zip(timeline.places(listed), listed, strict=True):
            # What is dated ahead counts as past, but stays after a start that is dated before it.
            if run.holds(timeline.place(event) if run.start and run.start.dated else place):
                yield place, event

    def body(self, who: Character) -> Body:
        return self.bodies(who, "true")[0]

    def bodies(self, who: Character, telling: Telling) -> list[Body]:
        story = self._story(who)
        steps = self._until_now(story)
        bodies, done = story.replayed.get(telling, ([], 0))
        if not bodies or done > len(steps):
            bodies, done = first_bodies(who.id, story.start, telling, self.game.ways), 0
        for _, step in steps[done:]:
            bodies = after(step, bodies, telling, self.game.fakes)
        story.replayed[telling] = bodies, len(steps)
        return [self._brought_to_now(who, body.copy()) for body in bodies]

    def shifts(self, who: Character) -> tuple[int, list[HealthShift]]:
        """Their health as the run began, and every change since."""
        story, shifts = self._story(who), list[HealthShift]()
        body = Body(who.id, story.start)
        body.shifts = shifts
        for _, step in self._until_now(story):
            body.undergo(*step)
        self._brought_to_now(who, body)
        return story.start.sheet.full, shifts

    def doses_taken(self, who: Character) -> list[Dose]:
        return self._story(who).doses

    def last_round(self, who: Character) -> Round | None:
        history = self.history
        rounds = (it for it in history.index.of_kind(Round) if it.fighter(who.id))
        fought = (it for _, it in self.in_run(filter(history.index.is_in_force, rounds)))
        return max(fought, key=history.when_recorded, default=None)

    def uses(self, tally: str) -> Uses:
        """Rule 47: of the card or cards that are counted under this name."""
        index, counted = (
            self.history.index,
            self.history.kept(self.run, dict[str, tuple[Uses, int]]),
        )
        uses, read = counted.get(tally, (Uses(), 0))
        plays = index.plays(tally)
        for place, _ in self.in_run(filter(index.is_in_force, plays[read:])):
            uses = uses.and_one(self.history.schedule.game_time(place.time))
        counted[tally] = uses, len(plays)
        return uses

    def edits_of(self, who: Character) -> tuple[SetSheet, list[tuple[Place, Step]]]:
        """Their sheet as the run begins, and each change to it since."""
        began = self.began() if self._has_starting_effects(who) else None
        versions = self.versions
        if began and self.pending and self.pending.place.second <= began:
            versions = [*versions, self.pending]
        (_, start), *edits = sheets_of(who.id, versions, self.game.sheet(who))
        steps = [*self._starting_effects(who, began)] if began else []
        for it, setting in edits:
            if (
                it.place.second <= began
                if began
                else self.run.begins and it.place < self.run.begins
            ):
                start = setting
            else:
                time = self.history.schedule.game_time(it.place.time)
                steps.append((it.place, Step(setting, time, it.event)))
        return start, sorted(steps, key=lambda it: it[0])

    def _starting_effects(self, who: Character, began: datetime) -> Iterator[tuple[Place, Step]]:
        """Rule 61. They come before anything else in the run, and their timers run from its start.

        Someone who is added later gets theirs with that edit.
        """
        first, *edits = [*self.versions, *filter(None, [self.pending])]
        count = sum(it.place.second <= began for it in edits)
        for version in [first, *edits][count:]:
            if sheet := version.sheets.get(fold(who.id)):
                is_late = version is not first and version.place.second > began
                time = self.history.schedule.game_time(version.place.time if is_late else began)
                starts = [it.start for it in self.history.schedule.runs]
                cause = self.game.start_seed(starts.index(self.run.start))
                for effect in sheet.effects:
                    place = version.place if is_late else place_at(EARLIEST, 0)
                    yield place, Step(Give(effect, "start"), time, cause)
                return

    def _has_starting_effects(self, who: Character) -> bool:
        sheets = (it.sheets.get(fold(who.id)) for it in (*self.versions, self.pending) if it)
        return any(sheet and sheet.effects for sheet in sheets)

    def _until_now(self, story: _Story) -> list[tuple[Place, Step]]:
        if not self.cut:
            return story.steps
        return story.steps[: bisect_right(story.steps, self.instant, key=lambda it: it[0].time)]

    def _brought_to_now(self, who: Character, body: Body) -> Body:
        if self.pending:
            sheet = self.pending.sheets.get(fold(who.id), body.sheet)
            body.undergo(SetSheet(sheet, self.pending.tables.reactions), self.now, "")
        return body.wait(self.now)

    def _story(self, who: Character) -> _Story:
        index, last = self.history.index, self.versions[-1]
        key = (fold(who.id), self.run, last.event or last.tables.digest)
        if self._has_starting_effects(who) and (self.pending or self.began() == self.instant):
            story = _Story(*self.edits_of(who))  # their timers have yet to start
        else:
            story = self.history.kept(key, lambda: _Story(*self.edits_of(who)))
        whole = index.story(who.id)
        if story.read == len(whole):
            return story
        unread = [it for it in whole[story.read :] if index.has_effect(*it)]
        places = {it.id: place for place, it in self.in_run(event for event, _ in unread)}
        game_time = self.history.schedule.game_time
        new = [
            (place, Step(impact, game_time(place.time), event.id))
            for event, impact in unread
            if (place := places.get(event.id))
        ]

        def order(step: tuple[Place, Step]) -> tuple[Place, bool, str]:
            """An overrule shares its round's place, and its blow comes first."""
            return step[0], not isinstance(index.event(step[1].event), Overrule), step[1].event

        if new and story.steps and min(map(order, new)) < order(story.steps[-1]):
            new, story.steps, story.replayed = story.steps + new, [], {}
        story.steps += sorted(new, key=order)
        story.doses += (it for it, _ in unread if isinstance(it, Dose) and it.id in places)
        story.read = len(whole)
        return story
