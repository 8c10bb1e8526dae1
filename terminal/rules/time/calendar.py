"""The date of each event: where its boot lies, or the date that it was given."""

from datetime import datetime

from terminal.rules.event_index import EventIndex
from terminal.rules.events import Event, Overrule
from terminal.rules.time.boots import Boots


class Calendar:
    """Give it the whole index, so that --at never changes an event's date."""

    def __init__(self, boots: Boots, index: EventIndex) -> None:
        self.boots, self._index = boots, index

    def time_of(self, event: Event) -> datetime:
        return event.date or event.at if event.dated else self.boots.time(event.boot, event.uptime)

    def date_of(self, event: Event) -> datetime:
        """In whole seconds, as people read and type it."""
        return self.time_of(event).replace(microsecond=0)

    def order_of(self, event: Event) -> tuple[datetime, int, str]:
        return self.date_of(event), event.serial, event.id

    def has_happened(self, event: Event, by: datetime) -> bool:
        round_ = self._index.round_of(event) if isinstance(event, Overrule) else None
        return self.date_of(event) <= by and (round_ is None or self.date_of(round_) <= by)
