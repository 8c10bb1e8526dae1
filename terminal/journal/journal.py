"""A terminal's events: on disk before they count, and shared between its processes."""

import contextlib
import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from tinydb.table import Table

from terminal.journal import peers
from terminal.journal.folder import PATIENCE, JournalFolder
from terminal.journal.records import Data, document_of, events_in
from terminal.journal.storage import BadFile, Seal
from terminal.rules.events import Event
from terminal.wording import UserError, Words, phrase

EVENTS_PER_FILE = 200

# No i, l, o or u, which are misread. Ten of these are 50 bits: terminals need not agree on ids.
_ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_ID_LENGTH = 10


class Journal:
    """`events` only grows, in order of arrival. Sort it for the order that terminals agree on."""

    def __init__(
        self, folder: Path, key: bytes, terminal: str, *, patience: float = PATIENCE
    ) -> None:
        self.folder = folder
        self.terminal = terminal
        self.shelf = JournalFolder(folder, Seal(key), patience)
        self.warnings: list[Words] = []
        self._events: list[Event] = []
        self._ids: set[str] = set()
        self._serial = 0
        self._versions: dict[str, tuple[int, ...]] = {}
        self._files: dict[str, list[Event]] = {}
        self._faults: dict[str, BadFile] = {}
        self._own: tuple[str, Table] | None = None
        self._stamp: tuple[int, ...] | None = None
        self._stamped_under_lock = False
        self._memory = threading.RLock()  # the kiosk syncs in a worker thread

        self.refresh()
        self._refuse_a_strange_folder()
        if any(fault.code == "damaged" for fault in self._faults.values()):
            # On a read-only disk the file stays where it is, and is reported all the same.
            with contextlib.suppress(UserError), self.locked():
                pass

    @property
    def events(self) -> Sequence[Event]:
        return self._events

    def refresh(self) -> None:
        """Take in what other processes have written."""
        if self.shelf.stamp() != self._stamp:
            self._look(locked=False)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Inside, `events` is complete and nobody else can add to it."""
        with self.shelf.locked():
            if self.shelf.stamp() != self._stamp or not self._stamped_under_lock:
                self._look(locked=True)
            yield

    def append(self, kind: str, data: Mapping[str, Any], at: datetime) -> Event:
        with self.locked(), self._memory:
            event = Event(
                serial=self._serial + 1,
                id="".join(secrets.choice(_ID_ALPHABET) for _ in range(_ID_LENGTH)),
                kind=kind,
                at=at,
                terminal=self.terminal,
                data=Data.of(data),  # so that it reads now as it will after a restart
            )
            try:
                with self.shelf.changing():
                    self._write(event)
            except OSError as error:
                self._own = None
                self._look(locked=True)
                raise self.shelf.cannot_write(error) from None
            self._stamp = self.shelf.stamp()
            self._take([event])
            return event

    def announce(self, fingerprint: str, at: datetime) -> None:
        """Leave word of this terminal for `sync` to carry. Play never depends on it."""
        with contextlib.suppress(UserError, OSError), self.locked():
            peers.announce(self.shelf, self.terminal, fingerprint, at)

    def peers(self) -> list[peers.Peer]:
        return peers.heard_of(self.shelf, self.terminal)

    def _write(self, event: Event) -> None:
        if self._own is None or len(self._files[self._own[0]]) >= EVENTS_PER_FILE:
            name = f"events-{secrets.token_hex(8)}.json"
            self._own = name, self.shelf.table(name)
        name, table = self._own
        try:
            table.insert(document_of(event))
        except OSError:
            self._take_back(name, event)
            raise
        self._versions[name] = self.shelf.version(name)
        self._files.setdefault(name, []).append(event)

    def _take_back(self, name: str, event: Event) -> None:
        """A write can fail at its last step, with the new file already in place."""
        if self.shelf.version(name) == self._versions.get(name, ()):
            return
        if name in self._files:
            self.shelf.table(name).remove(lambda document: document["id"] == event.id)
        else:
            (self.shelf.path / name).unlink()

    def _look(self, *, locked: bool) -> None:
        with self._memory:
            stamp = self.shelf.stamp()
            versions = {name: self.shelf.version(name) for name in self.shelf.names("events")}
            for name in sorted(versions | self._versions):
                if versions.get(name) != self._versions.get(name) or name in self._faults:
                    self._load(name)
            self._versions = versions
            if locked:
                self._tidy()
            self.warnings = list(self._damage())
            self._stamp, self._stamped_under_lock = stamp, locked

    def _load(self, name: str) -> None:
        if self._own and self._own[0] == name:
            self._own = None  # writing it again would undo what somebody has done to it
        self._faults.pop(name, None)
        try:
            events = events_in(self.shelf.read(name))
        except FileNotFoundError:
            return
        except BadFile as fault:
            self._faults[name] = fault
            return
        self._files[name] = events
        self._take(events)

    def _take(self, events: list[Event]) -> None:
        if new := [event for event in events if event.id not in self._ids]:
            self._ids.update([event.id for event in new])
            self._serial = max(self._serial, *[event.serial for event in new])
            self._events += new

    def _tidy(self) -> None:
        self.shelf.sweep()
        for name in [name for name, fault in self._faults.items() if fault.code == "damaged"]:
            with contextlib.suppress(OSError):
                self.shelf.set_aside(name)
                del self._faults[name]
        for name, _, _ in self.shelf.kept_aside():
            if name in self._files and not self.shelf.version(name):
                # It was damaged after we had read it, so memory holds a good copy.
                with contextlib.suppress(OSError), self.shelf.changing():
                    self.shelf.table(name).insert_multiple(map(document_of, self._files[name]))

    def _damage(self) -> Iterator[Words]:
        for name, fault in self._faults.items():
            path = self.shelf.path / name
            yield phrase("Journal file {path} is left out: {why}.", path=path, why=fault.message)
        for name, path, count in self.shelf.kept_aside():
            sound = name not in self._faults and self.shelf.version(name)
            if not sound or len(self._files.get(name, ())) < count:
                yield phrase(
                    "A damaged journal file is set aside as {path}, and events are missing. "
                    "Sync with a stick or a terminal that has a good copy.",
                    path=path,
                )

    def _refuse_a_strange_folder(self) -> None:
        for name, fault in self._faults.items():
            if fault.code == "newer":
                path = self.shelf.path / name
                message = phrase("Cannot open {path}: {why}.", path=path, why=fault.message)
                raise UserError("newer_journal", message)
            if fault.code == "foreign" and not self._files:
                message = phrase(
                    "{path} holds another game's journal. "
                    "Give this game a folder of its own with --data.",
                    path=self.folder,
                )
                raise UserError("foreign_journal", message)
