"""The date of each event: where its boot lies, or the date that it was given."""

from datetime import datetime

from terminal.rules.event_index import EventIndex
from terminal.rules.events import FORMAT_1_BOOT, ClockSetting, Event, Overrule
from terminal.rules.time.boots import Boots
from terminal.rules.time.format_1 import Format1Dates


class Calendar:
    """Give it the whole index, so that --at never changes an event's date."""

    def __init__(self, boots: Boots, index: EventIndex) -> None:
        self.boots, self._index = boots, index
        self._format_1, self._settings_read = Format1Dates(()), 0

    @property
    def revision(self) -> tuple[int, int]:
        """Changes whenever a date may have."""
        return self.boots.revision, len(self._index.of_kind(ClockSetting))

    def time_of(self, event: Event) -> datetime:
        if not event.dated:
            return self.boots.time(event.boot, event.uptime)
        if not event.boot.startswith(FORMAT_1_BOOT):
            return event.at
        if self._settings_read != len(settings := self._index.of_kind(ClockSetting)):
            self._format_1, self._settings_read = Format1Dates(settings), len(settings)
        return self._format_1.date_of(event)

    def date_of(self, event: Event) -> datetime:
        """In whole seconds, as people read and type it."""
        return self.time_of(event).replace(microsecond=0)

    def order_of(self, event: Event) -> tuple[datetime, int, str]:
        return self.date_of(event), event.serial, event.id

    def has_happened(self, event: Event, by: datetime) -> bool:
        round_ = self._index.round_of(event) if isinstance(event, Overrule) else None
        return self.date_of(event) <= by and (round_ is None or self.date_of(round_) <= by)
