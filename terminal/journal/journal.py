"""A terminal's journal: an event is stamped, and is on disk before it counts."""

import contextlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import TypeVar, cast

import msgspec
from msgspec.structs import replace

from terminal.disk import write_whole
from terminal.journal import peers
from terminal.journal.clock import Clock
from terminal.journal.files import JournalFiles
from terminal.journal.folder import PATIENCE, JournalFolder
from terminal.journal.machine import Computer
from terminal.journal.records import new_id
from terminal.journal.storage import Seal
from terminal.rules.events import ClockSetting, Event
from terminal.rules.zones import Zone
from terminal.wording import UserError, Words, counted

Kind = TypeVar("Kind", bound=Event)
Pairs = list[tuple[str, str]]


class Journal:
    """For one thread at a time. `events` only grows. `zone` is for the times in older formats."""

    def __init__(
        self,
        folder: Path,
        key: bytes,
        terminal: str,
        zone: Zone = Zone(),  # noqa: B008
        *,
        computer: Computer | None = None,
        patience: float = PATIENCE,
    ) -> None:
        computer = computer or Computer()
        self.folder, self.zone = folder, zone
        self.terminal = terminal.encode(errors="replace").decode()  # a host name can be any bytes
        self.files = JournalFiles(JournalFolder(folder, Seal(key)), zone, patience)
        self.clock = Clock(self.files, self.terminal, computer, zone)
        self._peer_file = cache(
            partial(peers.own_file, self.files.folder, terminal, computer.machine_id())
        )

    new_id = staticmethod(new_id)

    @property
    def events(self) -> Sequence[Event]:
        return self.files.events

    @property
    def warnings(self) -> Sequence[Words]:
        return self.files.warnings

    @property
    def losses(self) -> list[Words]:
        """Events that are known to have existed, and of which there is no copy here."""
        self.clock.catch_up()
        lost = counted(
            "{n} event is missing from this journal. Sync with whatever has a copy.",
            "{n} events are missing from this journal. Sync with whatever has a copy.",
            self.clock.tally.lost,
        )
        return [lost] if self.clock.tally.lost else []

    def remembered(self, key: object, work_out: Callable[[], Pairs]) -> Pairs:
        """A slow answer, kept on disk for the next program that has the same events and `key`."""
        ids, path = sorted(it.id for it in self.events), self.files.folder.path / ".review"
        seal = self.files.folder.seal.name_for(key, ids, self.clock.boots.starts)
        with contextlib.suppress(OSError, msgspec.DecodeError, KeyError):
            return msgspec.json.decode(path.read_bytes(), type=dict[str, Pairs])[seal]
        answer = work_out()
        if not self.files.folder.may_be_a_stick:
            with contextlib.suppress(OSError):
                write_whole(path, msgspec.json.encode({seal: answer}), mode=0o600)
        return answer

    def refresh(self) -> None:
        self.files.refresh(self.clock.uptime())

    def locked(self) -> AbstractContextManager[None]:
        return self.files.locked()

    def append(self, event: Kind, *more: Event, date: datetime | None = None) -> Kind:
        """Write all the events or none, and return the first. `date` replaces the clock's."""
        with self.locked():
            moment = self.clock.moment()
            stamped = [
                replace(
                    it,
                    id=it.id or new_id(),
                    at=date or moment.shown,
                    serial=self.files.serial + number,
                    terminal=self.terminal,
                    boot=moment.boot,
                    uptime=moment.uptime,
                    dated=date is not None and not isinstance(it, ClockSetting),
                )
                for number, it in enumerate((event, *more), 1)
            ]
            self.files.add_events(stamped)
            self.clock.save()
            return cast(Kind, stamped[0])

    def announce(self, fingerprint: str) -> None:
        """Leave word of this terminal for `sync` to carry. Play never depends on it."""
        with contextlib.suppress(UserError, OSError), self.locked():
            now = self.clock.now()
            peers.announce(self.files.folder, self._peer_file(), self.terminal, fingerprint, now)

    def peers(self) -> list[peers.Peer]:
        try:
            return peers.heard_of(self.files.folder, self._peer_file())
        except UserError:  # the folder is gone, and `warnings` says so
            return []
