"""Older formats in, today's records out. Nothing else knows of them, and no file is rewritten."""

from datetime import datetime, timedelta
from typing import Any

import msgspec

from terminal.journal.records import Record, decoding, records_in
from terminal.journal.storage import FORMAT, Sealed
from terminal.journal.upgrade import format_1
from terminal.rules.events import Event
from terminal.rules.zones import Zone


class Reader:
    """Reads files of any format, one by one. In format 1, one file can move another's events."""

    def __init__(self, zone: Zone) -> None:
        self._zone, self._leftovers = zone, format_1.Leftovers()

    def records_in(self, file: Sealed) -> list[Record]:
        if file.format == FORMAT:
            return records_in(file)
        with decoding():
            documents = format_1.documents_in(file)
            for document in documents:
                _to_utc(document, self._zone)
                self._leftovers.take_from(document)
            records = msgspec.convert(documents, list[Record])
        self._leftovers.hold(records)
        return records

    def moved(self) -> dict[str, Event]:
        """By id, the events that the files read since the last call may have moved."""
        return self._leftovers.moved()


def _to_utc(document: dict[str, Any], zone: Zone) -> None:
    """Formats 1 and 2 wrote local time, with no zone."""
    for key in ("at", "was", "booted"):
        if document.get(key):
            document[key] = zone.instant(datetime.fromisoformat(document[key]))
    if reading := document.get("reading"):
        # The start was counted back from the mark's own time, perhaps across daylight saving.
        uptime = timedelta(seconds=document.get("uptime", 0))
        reading["start"] = zone.instant(datetime.fromisoformat(reading["start"]) + uptime) - uptime
