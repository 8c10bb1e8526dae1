"""The journal as history: the whole of it, and up to the time asked about."""

from datetime import datetime

from terminal.journal import Journal
from terminal.rules.event_index import EventIndex
from terminal.rules.events import Edit
from terminal.rules.history.history import History
from terminal.rules.time.calendar import Calendar


class Histories:
    def __init__(self, journal: Journal, stated: datetime | None) -> None:
        self.journal, self.stated = journal, stated
        self._until_stated: tuple[int, History, int] | None
        self._begin()

    @property
    def whole(self) -> History:
        """Every event, even those after the stated time."""
        self.journal.clock.catch_up()
        if self._revision != self.journal.files.revision:
            self._begin()
        if new := self.journal.events[self._read :]:
            self._read += len(new)
            self._whole.index.extend(new)
        return self._whole

    @property
    def by_date(self) -> History:
        """Every event at its own date, however far ahead."""
        return self.whole and self._by_date

    @property
    def ruling(self) -> History:
        """What a ruling goes by. It has every edit: the first counts from the beginning."""
        whole, stated = self.whole, self.stated
        if stated is None:
            return whole
        calendar = whole.calendar
        revision, history, read = self._until_stated or (None, whole, 0)
        if revision != calendar.boots.revision:
            history, read = History(calendar, EventIndex(), present=False), 0
        new = self.journal.events[read:]
        history.index.extend(
            it for it in new if isinstance(it, Edit) or calendar.has_happened(it, stated)
        )
        self._until_stated = calendar.boots.revision, history, read + len(new)
        return history

    def _begin(self) -> None:
        index = EventIndex()
        calendar = Calendar(self.journal.clock.boots, index)
        self._whole = History(calendar, index, present=True)
        self._by_date = History(calendar, index, present=False)
        self._read, self._revision = 0, self.journal.files.revision
        self._until_stated = None
