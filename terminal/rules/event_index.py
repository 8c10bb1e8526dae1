"""A set of events, filed by what they concern, and which of them still count. No times here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, assert_never, cast

from terminal.rules.body.impacts import Fought, Impact
from terminal.rules.events import (
    Assignment,
    BodyEvent,
    Choice,
    ClockSetting,
    DeskNote,
    Dose,
    Edit,
    EffectChange,
    Event,
    HealthChange,
    MassBattle,
    Objection,
    Overrule,
    Pause,
    PlayedOn,
    Reset,
    Resume,
    Revocation,
    Round,
    Shot,
    SkillUse,
    Start,
    Told,
    Undo,
    Vouch,
)
from terminal.rules.impacts import impacts_of
from terminal.rules.limits import tallies_in
from terminal.rules.names import fold

Kind = TypeVar("Kind", bound=Event)


class EventIndex:
    """Lists are in order of arrival, and hold undone events unless they say otherwise."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.revision = 0  # grows whenever an event already filed may have changed its meaning
        self.dated: list[Event] = []
        self._by_id: dict[str, Event] = {}
        self._by_kind: defaultdict[type, list[Event]] = defaultdict(list)
        self._stories: defaultdict[str, list[tuple[BodyEvent, Impact]]] = defaultdict(list)
        self._uses: defaultdict[str, list[Dose]] = defaultdict(list)
        self._first_choices: dict[str, Choice] = {}
        self._overrules: defaultdict[str, list[Overrule]] = defaultdict(list)
        self._revocations: defaultdict[str, list[Event]] = defaultdict(list)
        self._assignments: defaultdict[str, list[Assignment]] = defaultdict(list)
        self._plays: defaultdict[str, list[Event]] = defaultdict(list)
        self._told: defaultdict[str, list[Told]] = defaultdict(list)
        self._unfiled_plays: list[Round | Shot | SkillUse] = []
        self._undone: set[str] | None = None
        self._reset_at = 0
        self.extend(events)

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            self._by_id[event.id] = event
            self._by_kind[type(event)].append(event)
            if event.dated:
                self.dated.append(event)
            if isinstance(event, BodyEvent):
                for character, impact in impacts_of(event):
                    self._stories[fold(character)].append((event, impact))
            elif isinstance(event, Told):
                self._told[fold(event.character)].append(event)
            if self._index(event):
                self.revision += 1
                self._undone = None

    def __iter__(self) -> Iterator[Event]:
        return iter(self._by_id.values())

    def event(self, event_id: str | None) -> Event | None:
        return self._by_id.get(event_id or "")

    def of_kind(self, kind: type[Kind]) -> Sequence[Kind]:
        return cast(Sequence[Kind], self._by_kind.get(kind, ()))

    def story(self, character: str) -> Sequence[tuple[BodyEvent, Impact]]:
        """All that events do to this character."""
        return self._stories.get(fold(character), ())

    def told(self, character: str) -> Sequence[Told]:
        return self._told.get(fold(character), ())

    def plays(self, tally: str) -> Sequence[Event]:
        """The rounds, shots and uses that count against a limit. Most games never ask."""
        for event in self._unfiled_plays:
            for each in tallies_in(event):
                self._plays[each].append(event)
        self._unfiled_plays.clear()
        return self._plays.get(tally, ())

    def round_of(self, event: Event) -> Round | None:
        """The round that the event is, or is part of."""
        found = self.event(_round_id(event))
        return found if isinstance(found, Round) else None

    def is_in_force(self, event: Event) -> bool:
        """False once the event, or the round that it is part of, is undone."""
        undone = self._undone_ids()
        if event.serial < self._reset_at or event.id in undone:
            return False
        round_ = self.round_of(event)
        return round_ is None or (round_.serial >= self._reset_at and round_.id not in undone)

    def counts(self, event: Event) -> bool:
        """In force, and not replaced: an overrule replaces the wounds of its whole round."""
        if not self.is_in_force(event):
            return False
        if overrule := self.overrule_of(_round_id(event)):
            return overrule.id == event.id
        return not isinstance(event, Choice) or self._first_choices[event.round].id == event.id

    def has_effect(self, event: Event, impact: Impact) -> bool:
        """They have still fought if the round is overruled, or only its choice is undone."""
        if not isinstance(impact, Fought):
            return self.counts(event)
        is_first = not isinstance(event, Choice) or self._first_choices[event.round].id == event.id
        return is_first and self.is_in_force(self.round_of(event) or event)

    def overrule_of(self, round_id: str | None) -> Overrule | None:
        overrules = [it for it in self._overrules.get(round_id or "", ()) if self.is_in_force(it)]
        return max(overrules, key=_write_order) if overrules else None

    def has_choice(self, round_id: str) -> bool:
        return round_id in self._first_choices

    def undone_by(self, undo: Undo) -> tuple[Event | None, bool]:
        """The event at the end of a chain of undos, and whether this undo restores it."""
        event, restores = self.event(undo.event), False
        while isinstance(event, Undo):
            event, restores = self.event(event.event), not restores
        return event, restores

    def twins_of(self, undo: Undo) -> list[Undo]:
        """Other undos, in force, that take back the same."""
        same = {undo.event, *undo.also}
        twins = (it for it in self.of_kind(Undo) if same & {it.event, *it.also})
        return [it for it in twins if it.id != undo.id and self.is_in_force(it)]

    def is_undone(self, event: Event) -> bool:
        """By an undo of its own, and not only with its round."""
        return event.id in self._undone_ids()

    def revocations(self, ref: str) -> list[Event]:
        """Those in force."""
        return list(filter(self.is_in_force, self._revocations.get(fold(ref), ())))

    def is_replaced(self, ref: str) -> bool:
        """Whether a blank stands for this card."""
        replacing = (it for it in self.of_kind(Assignment) if fold(it.ref) == fold(ref))
        return any(it.blank != it.ref and self.is_in_force(it) for it in replacing)

    def assignments(self, blank: str) -> list[Assignment]:
        """Those in force."""
        return list(filter(self.is_in_force, self._assignments.get(fold(blank), ())))

    def uses(self, ref: str) -> list[Dose]:
        """Those in force."""
        return list(filter(self.is_in_force, self._uses.get(fold(ref), ())))

    def used_labels(self) -> Iterable[str]:
        return self._uses.keys()

    def _index(self, event: Event) -> bool:
        """Returns whether the event may change the meaning of others."""
        match event:
            case Round() | Shot() | SkillUse():
                self._unfiled_plays.append(event)
            case Choice():
                first = self._first_choices.setdefault(event.round, event)
                if first is not event:
                    self._first_choices[event.round] = min(first, event, key=_write_order)
                    return True
            case Dose():
                self._uses[fold(event.ref)].append(event)
            case Overrule():
                self._overrules[event.round].append(event)
                return True
            case Revocation() | Assignment():
                self._index_card(event)
            case Reset():
                self._reset_at = max(self._reset_at, event.serial)
                return True
            case Undo() | Edit() | Pause() | Resume() | Start():
                return True
            case HealthChange() | EffectChange():
                pass  # only their impacts count
            case (
                MassBattle()
                | ClockSetting()
                | DeskNote()
                | PlayedOn()
                | Vouch()
                | Objection()
                | Told()
            ):
                pass
            case _:
                assert_never(event)
        return False

    def _index_card(self, event: Revocation | Assignment) -> None:
        if isinstance(event, Assignment):
            self._assignments[fold(event.blank)].append(event)
        if revoked := event.revokes if isinstance(event, Assignment) else event.ref:
            self._revocations[fold(revoked)].append(event)

    def _undone_ids(self) -> set[str]:
        if self._undone is None:
            self._undone = set()
            # Newest first: an undo is written after what it undoes, so its own fate is known.
            for undo in sorted(self.of_kind(Undo), key=_write_order, reverse=True):
                if undo.id not in self._undone:
                    self._undone.update((undo.event, *undo.also))
        return self._undone


def _write_order(event: Event) -> tuple[int, str]:
    return event.serial, event.id


def _round_id(event: Event) -> str | None:
    if isinstance(event, Choice | Shot | Overrule):
        return event.round
    return event.id if isinstance(event, Round) else None
