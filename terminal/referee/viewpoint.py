"""The journal as the referee reads and writes it: as history, up to the time asked about."""

from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from typing import TypeVar

from terminal.journal import Journal
from terminal.rules.event_index import EventIndex
from terminal.rules.events import Event
from terminal.rules.history.history import History
from terminal.rules.time.calendar import Calendar

Kind = TypeVar("Kind", bound=Event)


class Viewpoint:
    def __init__(self, journal: Journal, stated: datetime | None) -> None:
        self.terminal = journal.terminal
        self.new_id = journal.new_id
        self.uptime = journal.clock.uptime
        self._journal, self._stated = journal, stated
        self._begin()

    def _begin(self) -> None:
        self._index = EventIndex()
        self._calendar = Calendar(self._journal.clock.boots, self._index)
        self._whole = History(self._calendar, self._index, present=True)
        self._read, self._revision = 0, self._journal.files.revision
        self._until_stated: tuple[object, History, int] | None = None

    @property
    def whole(self) -> History:
        """Every event, even those after the stated time."""
        self._journal.clock.catch_up()
        if self._revision != self._journal.files.revision:
            self._begin()
        if new := self._journal.events[self._read :]:
            self._read += len(new)
            self._index.extend(new)
        return self._whole

    @property
    def history(self) -> History:
        """What a ruling goes by."""
        whole, calendar = self.whole, self._calendar
        if self._stated is None:
            return whole
        revision, history, read = self._until_stated or (None, whole, 0)
        if revision != calendar.boots.revision:
            history, read = History(calendar, EventIndex(), present=False), 0
        new = self._journal.events[read:]
        history.index.extend(it for it in new if calendar.has_happened(it, self._stated))
        self._until_stated = calendar.boots.revision, history, read + len(new)
        return history

    def by_date(self) -> History:
        """Every event at its own date, however far ahead."""
        return History(self.whole.calendar, self._index, present=False)

    def timeline_now(self) -> datetime:
        """The time by which timers run."""
        return self._stated or self._journal.clock.moment().on_timeline

    def clock_now(self) -> datetime:
        """The time by which labels expire."""
        return self._stated or self._journal.clock.now()

    def clock_lead(self) -> timedelta:
        """How far this terminal's clock is ahead of the timeline."""
        if self._stated:
            return timedelta()
        moment = self._journal.clock.moment()
        return timedelta(seconds=round((moment.shown - moment.on_timeline).total_seconds()))

    @property
    def clock_in_doubt(self) -> bool:
        return not self._stated and not self._journal.clock.confirmed

    def locked(self) -> AbstractContextManager[None]:
        """Inside, no other process can record between a check and its event."""
        return self._journal.locked()

    def record(self, event: Kind, *more: Event) -> Kind:
        return self._journal.append(event, *more, date=self._stated)
