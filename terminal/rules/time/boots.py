"""Where each boot of each terminal lies on the one timeline.

A terminal knows its uptime and what it has heard. Its clock proposes a start for its boot, and
causes may move that. A boot that left only dated events has no clock, and lies nowhere.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from terminal.rules.events import ClockSetting, Event
from terminal.rules.time.causes import Causes
from terminal.rules.time.marks import Mark, Reading, Trust
from terminal.rules.zones import LATEST

_TRUST: dict[Trust, int] = {"guessed": 0, "kept": 1, "set": 2}


class _Claim(NamedTuple):
    reading: Reading
    source: Event | Mark


class Sighting(NamedTuple):
    time: datetime
    serial: int


class OtherClock(NamedTuple):
    """Another terminal's confirmed clock. A gap is None where no sync says anything of it."""

    terminal: str
    ahead: timedelta | None  # of this boot's own reading, at the least
    behind: timedelta | None


class Boots:
    def __init__(self) -> None:
        self.revision = 0  # grows whenever a boot may have moved
        self._marks: list[Mark] = []
        self._claims: dict[str, _Claim] = {}
        self._last: dict[str, Event | Mark] = {}
        self._guesses: dict[str, Event | Mark] = {}  # the last that bears its clock's time
        self._heard: dict[str, tuple[float, int]] = {}  # by any mark: the uptime, and its serial
        self._marks_of: defaultdict[str, list[Mark]] = defaultdict(list)
        self._hearers: defaultdict[str, list[Mark]] = defaultdict(list)

    def add(self, records: Iterable[Event | Mark]) -> None:
        """In any order: the result depends only on the set."""
        for record in records:
            _keep_last(self._last, record)
            if isinstance(record, Mark):
                self._add_mark(record)
            elif record.dated:
                continue
            elif isinstance(record, ClockSetting):
                self._claim(Reading(_start_by(record), "set"), record)
            if record.boot not in self._claims and _keep_last(self._guesses, record):
                self._changed()

    def has_clock(self, boot: str) -> bool:
        return boot in self._starts

    def reading(self, boot: str) -> Reading | None:
        claim = self._claims.get(boot)
        return claim.reading if claim else None

    def uptime_reached(self, boot: str) -> float:
        return self._last[boot].uptime if boot in self._last else 0

    def news_for(self, boot: str) -> dict[str, float]:
        """What this boot's next mark must list.

        It skips what an earlier mark listed: following that mark implies it.
        """
        return {
            other: last.uptime
            for other, last in self._last.items()
            if other != boot and self._heard.get(other, (0, 0)) <= (last.uptime, last.serial)
        }

    def time(self, boot: str, uptime: float) -> datetime:
        return self._starts[boot] + timedelta(seconds=uptime)

    @property
    def starts(self) -> list[tuple[str, datetime]]:
        return sorted(self._starts.items())

    @property
    def earliest_start(self) -> datetime:
        return min(self._starts.values(), default=LATEST)

    def first_sighting(self, event: Event, *, confirmed: bool = False) -> Sighting | None:
        """When the event is first known to have existed; with `confirmed`, by a confirmed clock."""
        if self.has_clock(event.boot):
            return Sighting(self.time(event.boot, event.uptime), event.serial)
        marks = [it for it in self._hearers[event.boot] if it.heard[event.boot] >= event.uptime]
        if confirmed and marks:
            marks = self._confirmed_marks_from(min(mark.serial for mark in marks))
        sightings = (Sighting(self.time(it.boot, it.uptime), it.serial) for it in marks)
        return min(sightings, default=None)

    def knew(self, later: Event, earlier: Event) -> bool:
        """Whether the terminal that recorded one had heard of the other."""
        if later.boot not in self._marks_of:
            return later.serial > earlier.serial
        leads, followed = [(later.boot, later.uptime, later.serial)], set()
        for boot, uptime, serial in leads:
            if boot == earlier.boot and uptime >= earlier.uptime and serial > earlier.serial:
                return True
            for mark in self._marks_of.get(boot, ()):
                is_between = mark.uptime <= uptime and earlier.serial < mark.serial < serial
                if is_between and mark.id not in followed:
                    followed.add(mark.id)
                    leads += ((*heard, mark.serial) for heard in mark.heard.items())
        return False

    def are_strangers(self, one: Event, other: Event) -> bool:
        """Each was recorded without knowing of the other."""
        return one.id != other.id and not (self.knew(one, other) or self.knew(other, one))

    def other_clocks(self, boot: str, but_for: str = "") -> Iterator[OtherClock]:
        """Each home's latest confirmed clock, against this boot's."""
        own = self._claims[boot].reading.start
        before, after = self._causes.before(boot), self._causes.after(boot)
        for other_home, mark in self._latest_confirmed.items():
            if other_home != but_for:
                theirs = self._claims[mark.boot].reading.start
                yield OtherClock(
                    mark.terminal,
                    theirs + before[mark.boot] - own if mark.boot in before else None,
                    own + after[mark.boot] - theirs if mark.boot in after else None,
                )

    def _confirmed_marks_from(self, serial: int) -> list[Mark]:
        """A mark does not repeat what an earlier one listed, so any later one may have seen it."""
        readings = ((it, self.reading(it.boot)) for it in self._marks if it.serial >= serial)
        return [mark for mark, reading in readings if reading and reading.trust != "guessed"]

    def _add_mark(self, mark: Mark) -> None:
        self._marks.append(mark)
        self._marks_of[mark.boot].append(mark)
        for boot, uptime in mark.heard.items():
            self._heard[boot] = max(self._heard.get(boot, (0, 0)), (uptime, mark.serial))
            self._hearers[boot].append(mark)
        if mark.reading:
            self._claim(mark.reading, mark)
        self._changed()

    def _claim(self, reading: Reading, source: Event | Mark) -> None:
        """A boot goes by its latest setting, or else by its latest reading."""

        def rank(claim: _Claim) -> tuple[bool, float, int, str]:
            it = claim.source
            return claim.reading.trust == "set", it.uptime, it.serial, it.id

        new = _Claim(reading, source)
        self._claims[source.boot] = max(self._claims.get(source.boot, new), new, key=rank)
        self._changed()

    def _changed(self) -> None:
        self.revision += 1
        for cached in ("_causes", "_starts", "_latest_confirmed"):
            self.__dict__.pop(cached, None)

    @cached_property
    def _causes(self) -> Causes:
        causes = Causes()
        for mark in sorted(self._marks, key=lambda mark: (mark.serial, mark.id)):
            for boot, uptime in sorted(mark.heard.items()):
                causes.require(boot, mark.boot, timedelta(seconds=uptime - mark.uptime))
        return causes

    @cached_property
    def _starts(self) -> dict[str, datetime]:
        # A boot whose marks are damaged, or still on their way, goes by its last record's date.
        guesses = {
            boot: _Claim(Reading(_start_by(last), "guessed"), last)
            for boot, last in self._guesses.items()
        }
        claims = sorted(
            (guesses | self._claims).values(),
            key=lambda it: (_TRUST[it.reading.trust], it.source.serial, it.source.id),
            reverse=True,
        )
        return self._causes.place((it.source.boot, it.reading.start) for it in claims)

    @cached_property
    def _latest_confirmed(self) -> dict[str, Mark]:
        return {
            mark.home: mark
            for mark in sorted(self._marks, key=lambda mark: (mark.serial, mark.id))
            if (reading := self.reading(mark.boot)) and reading.trust != "guessed"
        }


def _keep_last(by_boot: dict[str, Event | Mark], record: Event | Mark) -> bool:
    last = by_boot.get(record.boot)
    if is_last := last is None or (record.uptime, record.serial) > (last.uptime, last.serial):
        by_boot[record.boot] = record
    return is_last


def _start_by(record: Event | Mark) -> datetime:
    return record.at - timedelta(seconds=record.uptime)
