"""A terminal's events and marks: in memory, on disk, and shared between its processes."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence

from terminal.journal.folder import PATIENCE, JournalFolder
from terminal.journal.records import Record, merged
from terminal.journal.storage import BadFile
from terminal.journal.upgrade import Reader
from terminal.rules.events import Event
from terminal.rules.time.marks import Mark
from terminal.rules.zones import Zone
from terminal.wording import UserError, Words, phrase

RECORDS_PER_FILE = 200
_RETRY_SECONDS = 5
_BRIEFLY = 0.1  # seconds to wait for the lock when a later try will do


class JournalFiles:
    """`events` and `marks` only grow, in order of arrival.

    Memory is the second copy: whatever the disk lacks is written as soon as it can be.
    """

    def __init__(self, folder: JournalFolder, zone: Zone, patience: float = PATIENCE) -> None:
        self.folder = folder
        self.events: list[Event] = []
        self.marks: list[Mark] = []
        self.serial = 0  # the highest known
        self.warnings: list[Words] = []
        self.revision = 0  # grows when an event that was already taken has moved
        self._patience, self._reader = patience, Reader(zone)
        self._ids: set[str] = set()
        self._files: dict[str, list[Record]] = {}
        self._versions: dict[str, tuple[int, ...]] = {}
        self._faults: dict[str, BadFile] = {}
        self._unsaved: set[str] = set()  # files of which memory holds more than the disk
        self._vanished: set[str] = set()  # files that were removed or cut short under us
        self._own: dict[str, str] = {}  # the file that this process adds to, for each table
        self._stamp: tuple[int, ...] | None = None
        self._stamped_under_lock = False
        self._retry_at = 0.0

        self._rescan(locked=False)
        self._refuse_foreign_or_newer()
        if folder.has_read_encrypted or any(it.code == "damaged" for it in self._faults.values()):
            self.save_if_possible(patience)

    @property
    def unsaved(self) -> dict[str, list[Record]]:
        return {name: self._files[name] for name in self._unsaved}

    def refresh(self, uptime: float) -> None:
        """Take in what other processes have written."""
        if self.folder.stamp() != self._stamp:
            self._rescan(locked=False)
            self._retry_at = 0
        # Retried by time too: a folder can become writable again with no change of stamp.
        if self._unsaved & self._vanished and uptime >= self._retry_at:
            self._retry_at = uptime + _RETRY_SECONDS
            self.save_if_possible()

    @contextlib.contextmanager
    def locked(self, patience: float | None = None) -> Iterator[None]:
        """Inside, the records are complete and nobody else can add to them."""
        with self.folder.locked(patience or self._patience):
            if self.folder.stamp() != self._stamp or not self._stamped_under_lock or self._unsaved:
                self._rescan(locked=True)
            yield

    def save_if_possible(self, patience: float = _BRIEFLY) -> None:
        if self.folder.may_be_a_stick:
            return
        with contextlib.suppress(UserError), self.locked(patience):
            pass

    def add_events(self, events: Sequence[Event]) -> None:
        """Write all or none, after any marks that are waiting. Only under the lock."""
        name = self._own_file("events")
        try:
            self._save_unsaved()
            with self.folder.changing():
                self._write_or_take_back(name, [*self._files.get(name, ()), *events])
        except OSError as error:
            self._rescan(locked=True)
            raise self.folder.cannot_write(error) from None
        self._stamp = self.folder.stamp()
        self._take(events)

    def add_mark(self, mark: Mark) -> None:
        """It counts at once, and is written when the lock is next taken."""
        name = self._own_file("marks")
        self._files.setdefault(name, []).append(mark)
        self._unsaved.add(name)
        self._take([mark])

    def _own_file(self, table: str) -> str:
        name = self._own.get(table)
        if not name or name in self._faults or len(self._files.get(name, ())) >= RECORDS_PER_FILE:
            name = self._own[table] = f"{table}-{secrets.token_hex(8)}.json"
        return name

    def _write(self, name: str, records: list[Record]) -> None:
        self.folder.write(name, records)
        self._files[name], self._versions[name] = records, self.folder.version(name)

    def _write_or_take_back(self, name: str, records: list[Record]) -> None:
        try:
            self._write(name, records)
        except OSError:
            # A write can fail at its last step, with the new file already in place.
            if self.folder.version(name) != self._versions.get(name, ()):
                if name in self._files:
                    self._write(name, self._files[name])
                else:
                    (self.folder.path / name).unlink()
            raise

    def _save_unsaved(self) -> None:
        for name in sorted(self._unsaved - self._faults.keys(), reverse=True):  # marks first
            with self.folder.changing():
                self._write(name, self._files[name])
            self._unsaved.remove(name)

    def _rescan(self, *, locked: bool) -> None:
        stamp = self.folder.stamp()
        versions = {name: self.folder.version(name) for name in self._names_on_disk()}
        for name in sorted(versions | self._versions):
            if versions.get(name) != self._versions.get(name) or name in self._faults:
                self._load(name)
        self._versions = versions
        if moved := self._reader.moved():
            self.events[:] = [moved.get(it.id, it) for it in self.events]
            for records in self._files.values():
                records[:] = [moved.get(it.id, it) for it in records]
            self.revision += 1
        if locked:
            self._tidy()
            stamp = self.folder.stamp()
        self.warnings = list(self._warnings())
        self._stamp, self._stamped_under_lock = stamp, locked

    def _names_on_disk(self) -> list[str]:
        try:
            return self.folder.names("events", "marks")
        except UserError:
            if self._stamp is None:
                raise
            return []  # it could be read at the start, so its files count as vanished

    def _load(self, name: str) -> None:
        self._faults.pop(name, None)
        try:
            exists = self.folder.version(name)
            on_disk = self._reader.records_in(self.folder.read(name)) if exists else []
        except FileNotFoundError:
            on_disk = []
        except BadFile as fault:
            self._faults[name] = fault
            return
        records = merged(on_disk, self._files[name]) if name in self._files else on_disk
        if len(records) > len(on_disk):
            self._unsaved.add(name)
            if name not in (it for it, _, _ in self.folder.kept_aside()):
                self._vanished.add(name)
        else:
            self._unsaved.discard(name)
        if records:
            self._files[name] = records
            self._take(records)

    def _take(self, records: Sequence[Record]) -> None:
        if new := [record for record in records if record.id not in self._ids]:
            self._ids.update([record.id for record in new])
            self.serial = max(self.serial, *[record.serial for record in new])
            for record in new:
                if isinstance(record, Mark):
                    self.marks.append(record)
                else:
                    self.events.append(record)

    def _tidy(self) -> None:
        self.folder.sweep()
        for name in [name for name, fault in self._faults.items() if fault.code == "damaged"]:
            with contextlib.suppress(OSError):
                self.folder.set_aside(name)
                del self._faults[name], self._versions[name]
                if name in self._files:
                    self._unsaved.add(name)
        with contextlib.suppress(OSError):
            self._save_unsaved()

    def _warnings(self) -> Iterator[Words]:
        if self._vanished & self._unsaved:
            yield phrase(
                "Journal files have vanished from {path} and cannot be written again. "
                "Keep this terminal on, and sync with a stick to save them.",
                path=self.folder.path,
            )
        elif self._vanished:
            yield phrase(
                "Journal files vanished from {path}, and were written again from memory. "
                "Check the disk, and sync with a stick.",
                path=self.folder.path,
            )
        for name, fault in self._faults.items():
            path = self.folder.path / name
            yield phrase("Journal file {path} is left out: {why}.", path=path, why=fault.message)
        for name, path, count in self.folder.kept_aside():
            sound = name not in self._faults and self.folder.version(name)
            if not sound or len(self._files.get(name, ())) < count:
                yield _set_aside(name, path)

    def _refuse_foreign_or_newer(self) -> None:
        for name, fault in self._faults.items():
            if fault.code == "newer":
                path = self.folder.path / name
                message = phrase("Cannot open {path}: {why}.", path=path, why=fault.message)
                raise UserError("newer_journal", message)
            if fault.code == "foreign" and not self._files:
                message = phrase(
                    "{path} holds another game's journal. "
                    "Give this game a folder of its own with --data.",
                    path=self.folder.path.parent,
                )
                raise UserError("foreign_journal", message)


def _set_aside(name: str, path: object) -> Words:
    if name.startswith("marks"):
        return phrase(
            "A damaged journal file is set aside as {path}, and some times may be wrong. "
            "Sync with a stick or a terminal that has a good copy.",
            path=path,
        )
    return phrase(
        "A damaged journal file is set aside as {path}, and events are missing. "
        "Sync with a stick or a terminal that has a good copy.",
        path=path,
    )
