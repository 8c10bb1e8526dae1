"""The state of the game: a pure function of the set of events and the time."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from terminal.rules.effects import Effect
from terminal.rules.events import Event
from terminal.rules.history.body import Body
from terminal.rules.history.redating import Redating
from terminal.rules.names import fold


@dataclass(frozen=True)
class Conflict:
    """A label that gave more doses than it holds, on terminals that had not met."""

    ref: str
    doses: int
    uses: tuple[Event, ...]


class _Replay(NamedTuple):
    """How far a character's story has been read, so that a long one is not read again."""

    body: Body
    read: int = 0
    last: Event | None = None


class Ledger:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._by_id: dict[str, Event] = {}
        self._filed: defaultdict[tuple[str, str], list[Event]] = defaultdict(list)
        self._replays: dict[tuple[str, int, bool], _Replay] = {}
        self._stories: dict[str, list[Event]] = {}
        self._redating = Redating()
        self.extend(events)

    def extend(self, events: Iterable[Event]) -> None:
        for event in sorted(events):
            self._by_id[event.id] = event
            rewrites_the_past = event.kind in ("undo", "overrule", "reset")
            for heading in _headings(event.kind, event.data):
                filed = self._filed[heading]
                if filed and event < filed[-1]:
                    rewrites_the_past = True
                    insort(filed, event)
                else:
                    filed.append(event)
            if self._redating.note(event) or rewrites_the_past:
                self._replays.clear()
                self._stories.clear()

    def ahead_of(self, kind: str, data: Mapping[str, Any], now: datetime) -> list[str]:
        """What has already happened to those whom a new event touches, yet is dated after it.

        Clocks differ and get set back. The new event lists these as what it `follows`, so that a
        cure is never replayed before its wound.
        """
        touched = (self._under(*it) for it in _headings(kind, data) if it[0] == "body")
        return sorted({e.id for events in touched for e in self._redating.ahead(events, now)})

    @property
    def events(self) -> list[Event]:
        return sorted(self._by_id.values())

    def event(self, event_id: str) -> Event | None:
        return self._by_id.get(event_id)

    def of_kind(self, kind: str) -> Sequence[Event]:
        """In order, undone events included."""
        return self._under("kind", kind)

    def is_in_force(self, event: Event) -> bool:
        """False once the event, or the round that it belongs to, is undone."""
        if any(event.serial < reset.serial for reset in self.of_kind("reset")):
            return False
        if any(map(self.is_in_force, self._under("undo", event.id))):
            return False
        parent = self.event(event.data.get("round") or "")
        return parent is None or self.is_in_force(parent)

    def overrule_of(self, round_id: str) -> Event | None:
        overrules = filter(self.is_in_force, self._under("overrule", round_id))
        return max(overrules, key=lambda event: event.serial, default=None)

    def choices_of(self, round_id: str) -> Sequence[Event]:
        return self._under("choice", round_id)

    def counts(self, event: Event) -> bool:
        """Whether its wounds are felt: an overrule replaces those of the whole round."""
        if not self.is_in_force(event):
            return False
        round_id = event.data.get("round") or event.id
        if overrule := self.overrule_of(round_id):
            return overrule.id == event.id
        return event.kind != "choice" or self.choices_of(round_id)[0].id == event.id

    def revoked(self, ref: str) -> bool:
        return any(map(self.is_in_force, self._under("revoke", fold(ref))))

    def assignment(self, blank: str) -> Event | None:
        return next(filter(self.is_in_force, self._under("assign", fold(blank))), None)

    def uses(self, ref: str) -> list[Event]:
        return list(filter(self.is_in_force, self._under("label", fold(ref))))

    def doses_taken(self, character: str) -> list[Event]:
        return [e for e in self._story(character) if e.kind == "dose" and self.is_in_force(e)]

    def conflicts(self) -> list[Conflict]:
        found = (self.uses(ref) for topic, ref in self._filed if topic == "label")
        conflicts = (
            Conflict(uses[0].data["ref"], max(use.data["doses"] for use in uses), tuple(uses))
            for uses in found
            if uses
        )
        return sorted((c for c in conflicts if len(c.uses) > c.doses), key=lambda c: c.ref)

    def body(self, character: str, full: int, now: datetime, *, believed: bool = False) -> Body:
        """With `believed`, every drug acts as the one that it looks like."""
        key = (fold(character), full, believed)
        story, unread = self._story(character), _Replay(Body(full, full))
        body, read, last = self._replays.get(key, unread)
        # Redating can put a new event before those already read.
        if last and (now < last.at or story[read - 1].id != last.id):
            body, read, last = unread
        for event in story[read:]:
            body, read = self._after(event, body, character, now, believed), read + 1
            if event.at <= now:
                self._replays[key] = _Replay(body, read, event)
        return body.wait(now)

    def health_history(
        self, character: str, full: int, now: datetime
    ) -> list[tuple[datetime, int]]:
        """The health after each moment at which it may have changed."""
        body, history = Body(full, full), []
        for event in (*filter(self.counts, self._story(character)), None):
            at = min(event.at, now) if event else now
            while (onset := body.next_onset) and onset <= at:
                body = body.wait(onset)
                history.append((onset, body.health))
            if event:
                body = self._after(event, body, character, now, believed=False)
                history.append((at, body.health))
        return history

    def _after(
        self, event: Event, body: Body, character: str, now: datetime, believed: bool
    ) -> Body:
        if not self.counts(event):
            return body
        # What a terminal with a fast clock recorded has happened all the same.
        at = min(event.at, now)
        body = body.wait(at)
        if event.kind == "dose":
            return body.take(Effect.believed(event) if believed else Effect.actual(event), at)
        for wound in event.data["wounds"]:
            if fold(wound["character"]) == fold(character):
                body = body.hurt(wound["damage"])
        return body

    def _story(self, character: str) -> Sequence[Event]:
        """The character's wounds and doses, at the times when they really happened."""
        events = self._under("body", fold(character))
        if not self._redating.needed:
            return events
        story = self._stories.setdefault(fold(character), [])
        for event in events[len(story) :]:
            insort(story, event._replace(at=self._redating.true_time(event)))
        return story

    def _under(self, topic: str, name: str) -> Sequence[Event]:
        return self._filed.get((topic, name), ())


def _headings(kind: str, data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield "kind", kind
    for character in {fold(wound["character"]) for wound in data.get("wounds", ())}:
        yield "body", character
    if kind == "dose":
        yield "label", fold(data["ref"])
        if taker := data["to"]:
            yield "body", fold(taker)
    elif kind in ("choice", "overrule"):
        yield kind, data["round"]
    elif kind == "undo":
        yield kind, data["event"]
    elif kind == "revoke":
        yield kind, fold(data["ref"])
    elif kind == "assign":
        yield kind, fold(data["blank"])
        if data["revokes"]:
            yield "revoke", fold(data["revokes"])
