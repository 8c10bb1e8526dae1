"""Format 1 has no boots. Its events are dated, and its clock settings and `follows` move them."""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from terminal.journal.floor import read_floor
from terminal.journal.records import Record
from terminal.journal.storage import Sealed
from terminal.rules.event_index import EventIndex
from terminal.rules.events import Event, Overrule, Place, Undo
from terminal.rules.time.boots import Sighting
from terminal.rules.time.marks import Mark, Reading
from terminal.rules.time.timeline import Early, moved_back, place_at
from terminal.rules.zones import EARLIEST, Zone

_BOOT = "format-1:"
# A host name that was not UTF-8 was stored with these escapes, which are not valid JSON text.
_SURROGATE = re.compile(rb"(\\\\)|\\ud[89a-f][0-9a-f]{2}")


def documents_in(file: Sealed) -> list[dict[str, Any]]:
    """The file is the boot and the serial is the uptime, so a mark can say how much it heard."""
    body = _SURROGATE.sub(lambda match: match[1] or b"?", file.body)
    [table] = msgspec.json.decode(b"{" + body).values()
    documents = list(table.values())
    for it in documents if file.format == 1 else ():
        it |= it.pop("data")
        it |= {"dated": True, "boot": _BOOT + documents[0]["id"], "uptime": it["serial"]}
    return documents


def standing_setting(folder: Path, zone: Zone, kernel_boot: str, uptime: float) -> Reading | None:
    """A clock that was set before the upgrade stays so until the next boot, as any other does."""
    setting = read_floor(folder / "clock-setting.json", zone)
    if not setting or not setting.is_in(kernel_boot, uptime):
        return None
    return Reading(setting.time - timedelta(seconds=setting.uptime), "set")


class _Setting(NamedTuple):
    serial: int
    id: str
    was: datetime
    became: datetime
    booted: datetime | None


class Leftovers:
    """The keys that today's events lack, turned into each event's `date` and `place`."""

    def __init__(self) -> None:
        self._settings: defaultdict[str, set[_Setting]] = defaultdict(set)  # by terminal
        self._follows: dict[str, list[str]] = {}  # earlier events that bear a later date
        self._events: dict[str, Event] = {}
        self._has_news = False

    def take_from(self, it: dict[str, Any]) -> None:
        booted = it.pop("booted", None)
        if it.get("was") and it["boot"].startswith(_BOOT):
            setting = _Setting(it["serial"], it["id"], it["was"], it["at"], booted)
            self._settings[it["terminal"]].add(setting)
        if follows := it.pop("follows", None):
            self._follows[it["id"]] = follows

    def hold(self, records: list[Record]) -> None:
        self._events |= {it.id: it for it in records if not isinstance(it, Mark)}
        self._has_news = bool(self._settings or self._follows)

    def moved(self) -> dict[str, Event]:
        events, self._has_news = self._events.values() if self._has_news else (), False
        old = [replace(it, date=self._date(it)) for it in events if it.boot.startswith(_BOOT)]
        places = self._places(old, EventIndex(events))
        return {it.id: replace(it, place=places.get(it.id)) for it in old}

    def _date(self, event: Event) -> datetime | None:
        """A setting applies to the earlier events that bear its terminal's name."""
        settings = sorted(self._settings[event.terminal])
        later = [it for it in settings if it.serial > event.serial]
        earlier = settings[: len(settings) - len(later)]
        if (
            not later
            or not (earlier[-1].became if earlier else EARLIEST) <= event.at <= later[0].was
        ):
            return None  # dated with --at, or by another terminal of the same name
        date, moves = event.at, [it.became - it.was for it in later]
        if later[0].booted and event.at >= later[0].booted:
            date += moves.pop(0)  # the clock had been wrong since the boot
        # Setting a confirmed clock forward meant that the time had passed.
        return date + min(sum(moves, timedelta()), timedelta())

    def _places(self, old: list[Event], index: EventIndex) -> dict[str, Place]:
        """What an event follows moves back to just before it, and keeps its gaps."""
        standing = (
            it for it in old if not isinstance(it, Undo | Overrule) and index.is_in_force(it)
        )
        events = {it.id: it for it in sorted(standing, key=lambda it: (it.serial, it.id))}
        moved: dict[str, Place] = {}

        def place(event: Event) -> Place:
            return moved.get(event.id) or place_at(event.date or event.at, event.serial)

        for follower in events.values():
            own, ids = place(follower), self._follows.get(follower.id, ())
            seen, followed = Sighting(own.time, follower.serial), filter(None, map(events.get, ids))
            if early := [Early(seen, place(it), it) for it in followed if place(it) > own]:
                shift = max(timedelta(), *(it.place.time - own.time for it in early))
                moved |= moved_back(early, shift)
        return moved
