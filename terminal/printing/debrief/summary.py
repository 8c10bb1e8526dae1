"""The index sorted for the debrief: by time, by character and by skill."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple

from terminal.rules import events
from terminal.rules.events import Choice, Event, Overrule, RecordedFighter, Round
from terminal.rules.game import Character
from terminal.rules.history.disputes import disputes
from terminal.rules.history.doubts import doubts
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.names import fold
from terminal.wording import Words, joined, phrase, phrase_in
from terminal.wording.events import describe_cause, describe_entry, name_of
from terminal.wording.runs import describe_dispute

Mark = Literal["undone", "overruled", "conflict"]
Outcome = Literal["won", "lost", "even", "illegal"]

MARKS: dict[Mark, Words] = {
    "undone": phrase_in("report", "undone"),
    "overruled": phrase_in("report", "overruled"),
    "conflict": phrase_in("report", "conflict"),
}


class Row(NamedTuple):
    event: Event
    at: datetime
    story: Words
    cards: Words  # who played what, in a round
    mark: Mark | None
    people: tuple[str, ...]  # folded ids


class HealthLine(NamedTuple):
    at: datetime
    before: int
    after: int
    how: Words  # empty for a plain wound
    event: str  # the id of the one that set it off
    dead: bool
    full: int

    @property
    def words(self) -> Words:
        if self.dead:
            return phrase_in("report", "Death")
        return phrase("Health {before} → {after}", before=self.before, after=self.after)


@dataclass(frozen=True)
class Story:
    name: Words
    departed: bool  # no longer in the tables
    first_full: int
    changes: list[HealthLine]
    entries: list[Row]
    rounds: Counter[Outcome]

    @property
    def health(self) -> int:
        return self.changes[-1].after if self.changes else self.full

    @property
    def full(self) -> int:
        return self.changes[-1].full if self.changes else self.first_full

    @property
    def dead(self) -> bool:
        return bool(self.changes) and self.changes[-1].dead


class Play(NamedTuple):
    character: str | None
    skill: str | None
    outcome: Outcome


class GameSummary:
    def __init__(
        self, ending: Snapshot, gaps: Sequence[Words] = (), run: int | None = None
    ) -> None:
        """`run` is its number, in a game that has had several."""
        self.game, self._ending, self.run = ending.game, ending, run
        self._history = history = ending.history
        self.index = history.index
        self.gaps = gaps  # what the journal lacks, or has not been told
        self.events = history.events(ending.run)
        self.conflicts = history.conflicts(ending.run)
        self.doubts = [it for it in doubts(ending) if it.reason != "spent"]  # those are conflicts
        disputed = disputes(history, ending.run)
        self.disputes = [
            describe_dispute(self.game, it.about, [*map(history.entry, it.events)])
            for it in disputed
        ]
        self._disputed = {use.id for conflict in self.conflicts for _, use in conflict.uses}
        self._disputed |= {doubt.event.id for doubt in self.doubts}
        self._disputed |= {event.id for dispute in disputed for event in dispute.events}
        self._ids = {fold(who.id): who.id for who in ending.cast()}
        for event in self.events:
            for who in _characters_in(event):
                self._ids.setdefault(fold(who), who)

    @cached_property
    def entries(self) -> list[Row]:
        return [
            Row(
                event,
                self.date_of(event),
                describe_entry(self.game, self._history.entry(event)),
                self._cards(event),
                self._mark(event),
                self._people(event),
            )
            for event in self.events
        ]

    @cached_property
    def stories(self) -> list[Story]:
        entries = defaultdict(list)
        for entry in self.entries:
            for person in entry.people:
                entries[person].append(entry)
        rounds: defaultdict[str, Counter[Outcome]] = defaultdict(Counter)
        for play in self._plays:
            rounds[fold(play.character or "")][play.outcome] += 1
        return [self._story(who, entries[key], rounds[key]) for key, who in self._ids.items()]

    @cached_property
    def skills(self) -> list[tuple[str, Counter[Outcome]]]:
        """Each skill's name and outcomes, most played first. Unplayed combat skills are last."""
        names = {fold(skill.id): skill.name for skill in self.game.skills.values()}
        combat = (skill for skill in self.game.skills.values() if skill.combat)
        tallies: dict[str, Counter[Outcome]] = {fold(skill.id): Counter() for skill in combat}
        for play in self._plays:
            if play.skill:
                names.setdefault(fold(play.skill), play.skill)
                tallies.setdefault(fold(play.skill), Counter())[play.outcome] += 1
        named = ((names[key], tally) for key, tally in tallies.items())
        return sorted(named, key=lambda it: -it[1].total())

    def date_of(self, event: Event) -> datetime:
        return self.game.zone.local(self._history.calendar.date_of(event))

    def count(self, kind: type[Event]) -> int:
        return sum(isinstance(it, kind) and self.index.is_in_force(it) for it in self.events)

    def name(self, person: str) -> Words:
        return name_of(self.game, self._ids[person])

    @cached_property
    def _plays(self) -> list[Play]:
        plays = []
        for round_ in self.events:
            if isinstance(round_, Round) and self.index.is_in_force(round_):
                overrule = self.index.overrule_of(round_.id)
                result = (overrule or round_).result
                for number, side in enumerate(round_.sides, 1):
                    for fighter in side.fighters:
                        forfeits = fighter.illegal and not overrule
                        outcome = "illegal" if forfeits else _outcome(result, number)
                        plays.append(Play(fighter.character, fighter.skill, outcome))
        return plays

    def _story(self, who: str, entries: list[Row], rounds: Counter[Outcome]) -> Story:
        character = self.game.characters.get(who)
        full, shifts = self._ending.shifts(character or Character(who, who))
        changes: list[HealthLine] = []
        for it in shifts:
            # Keep changes in order: a moved event's timers may start before the prior event.
            at, cause = self._history.schedule.instant(it.at), self.index.event(it.event)
            if cause and not isinstance(cause, Overrule):  # game time stands still in a pause
                at = max(at, self.date_of(cause))
            at = self.game.zone.local(at)
            at = max(at, changes[-1].at) if changes else at
            dead = it.how in ("killed", "bled_out")
            changes.append(
                HealthLine(at, it.before, it.after, describe_cause(it), it.event, dead, it.full)
            )
        return Story(name_of(self.game, who), not character, full, changes, entries, rounds)

    def _mark(self, event: Event) -> Mark | None:
        if not self._history.is_in_force(event):
            return "undone"
        if not self.index.counts(event):
            return "overruled"
        return "conflict" if event.id in self._disputed else None

    def _people(self, event: Event) -> tuple[str, ...]:
        named = list(_characters_in(event))
        if isinstance(event, Choice):
            named += filter(None, (event.by, event.target))  # these may be anonymous cards
        elif isinstance(event, events.MassBattle):
            named += (fighter for side in event.fighters for fighter in side)
        people = [fold(who) for who in named if fold(who) in self._ids]
        entry = self._history.entry(event)
        if about := entry.round if isinstance(event, Overrule) else entry.undoes:
            people += self._people(about)
        return tuple(dict.fromkeys(people))

    def _cards(self, event: Event) -> Words:
        played = [self._played(it) for it in _fighters_in(event) if it.skill or it.weapon]
        return joined(played, "; ") if played else ""

    def _played(self, fighter: RecordedFighter) -> Words:
        skill, weapon = fighter.skill or "", fighter.weapon or ""
        cards: list[Words] = [
            self.game.skills[skill].name if skill in self.game.skills else skill,
            self.game.weapons[weapon].name if weapon in self.game.weapons else weapon,
            phrase_in("report", "illegal card") if fighter.illegal else "",
        ]
        return joined([name_of(self.game, fighter.character), joined(filter(None, cards))], ": ")


def is_correction(event: Event) -> bool:
    """Whether the event is a master's change to the game. The debrief lists those separately."""
    routine = events.Play | Choice | events.MassBattle | events.DeskNote | events.Reset
    return not isinstance(event, routine)


def _outcome(result: str, side: int) -> Outcome:
    if result in ("draw", "both_hit"):
        return "even"
    return "won" if result == f"side_{side}" else "lost"


def _fighters_in(event: Event) -> list[RecordedFighter]:
    sides = event.sides if isinstance(event, Round) else ()
    return [fighter for side in sides for fighter in side.fighters]


def _characters_in(event: Event) -> Iterator[str]:
    named: list[str | None]
    match event:
        case events.Dose() | events.SkillUse():
            named = [event.to, event.by]
        case events.EffectChange():
            named = [event.to, *event.everyone]
        case Round():
            named = [fighter.character for fighter in _fighters_in(event)]
        case events.Shot():
            named = [event.shooter, event.target, event.hit]
        case events.HealthChange():
            named = [event.by, *(wound.character for wound in event.wounds)]
        case Choice() | Overrule():
            named = [wound.character for wound in event.wounds]
        case events.Vouch() | events.Objection():
            named = [event.character]
        case _:
            named = []
    return filter(None, named)
