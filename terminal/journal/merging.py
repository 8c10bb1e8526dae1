"""Two-way merge with a stick or another terminal's data folder. It only ever adds."""

import contextlib
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from terminal.disk import sync_folder, write_whole
from terminal.journal.folder import JournalFolder
from terminal.journal.journal import Journal
from terminal.journal.peers import presence_in
from terminal.journal.records import Record, merged
from terminal.journal.storage import BadFile, Sealed
from terminal.journal.upgrade import Reader
from terminal.rules.zones import Zone
from terminal.wording import UserError, Words, joined, phrase


@dataclass
class SyncResult:
    """The counts are events that the other side did not have."""

    received: int = 0
    sent: int = 0
    rejected: list[tuple[str, Words]] = field(default_factory=list)


class UnfinishedSync(UserError):
    """One side could not be written. `result` is what was done all the same."""

    def __init__(self, errors: list[UserError], result: SyncResult) -> None:
        advice = phrase("The sync is not complete, but nothing is lost. Sync again.")
        super().__init__(errors[0].code, joined([*(it.message for it in errors), advice], " "))
        self.result = result


class _Side:
    """What one journal folder holds."""

    def __init__(self, folder: JournalFolder, zone: Zone) -> None:
        self.folder, self.zone = folder, zone
        self.files: dict[str, Sealed] = {}
        self.records: dict[str, list[Record]] = {}
        self.beats: dict[str, int] = {}
        self.faults: dict[str, BadFile] = {}
        self.gained: set[str] = set()  # ids of events

    def read(self) -> None:
        self.files, self.records, self.beats, self.faults = {}, {}, {}, {}
        # Marks first, so that a sync cut short leaves no event without the marks that place it.
        for name in (*self.folder.names("marks"), *self.folder.names("events", "peer")):
            self.read_file(name)

    def read_file(self, name: str) -> None:
        for known in (self.files, self.records, self.beats, self.faults):
            known.pop(name, None)
        try:
            file = self.folder.read(name)
            if name.startswith("peer"):
                self.beats[name] = presence_in(file).beat
            else:
                self.records[name] = Reader(self.zone).records_in(file)
            self.files[name] = file
        except FileNotFoundError:
            pass
        except BadFile as fault:
            self.faults[name] = fault

    @property
    def is_another_games_terminal(self) -> bool:
        foreign = any(fault.code == "foreign" for fault in self.faults.values())
        return foreign and not self.files and self.folder.belongs_to_a_terminal

    def take_from(
        self,
        source: "_Side",
        holding: Callable[[str], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        """One file that cannot be written does not hold up the rest."""
        held = {record.id for records in self.records.values() for record in records}
        failure = None
        for name in (*source.records, *source.beats):
            if not self._lacks(name, source):
                continue
            try:
                with holding(name):
                    if self._take(name, source) and name.startswith("events"):
                        self.gained |= {record.id for record in source.records[name]} - held
            except OSError as error:
                failure = failure or error
        if failure:
            raise failure

    def _lacks(self, name: str, source: "_Side") -> bool:
        ours, theirs = self.records.get(name, []), source.records.get(name, [])
        is_newer = source.beats.get(name, 0) > self.beats.get(name, 0)
        return is_newer or len(merged(ours, theirs)) > len(ours)

    def _take(self, name: str, source: "_Side") -> bool:
        """Returns whether the file was written."""
        if not self._lacks(name, source):  # another process has just brought it
            return False
        theirs = source.records.get(name, [])
        records = merged(self.records.get(name, []), theirs)
        if fault := self.faults.get(name):
            if not fault.can_be_replaced:
                return False
            self.folder.set_aside_if_damaged(name)
        file = source.files.get(name)
        if file and len(records) == len(theirs):
            # Byte for byte, so that a file keeps its format.
            write_whole(self.folder.path / name, file.header + file.body)
        else:
            self.folder.write(name, records)
        return True


def sync(journal: Journal, folder: Path, *, give_way: float = 0) -> SyncResult:
    """The journal is locked for one file at a time, and left free for `give_way` seconds after."""
    if not folder.is_dir():
        message = phrase("There is no folder {path}. Is the stick plugged in?", path=folder)
        raise UserError("no_folder", message)
    if folder.name == "journal" and any(folder.glob("*-????????????????.json")):
        folder = folder.parent
    here, there = (
        _Side(journal.files.folder, journal.zone),
        _Side(JournalFolder(folder, journal.files.folder.seal), journal.zone),
    )
    there.read()
    errors: list[UserError] = []

    @contextlib.contextmanager
    def holding(name: str) -> Iterator[None]:
        with journal.locked(), here.folder.changing():
            here.read_file(name)
            yield
        time.sleep(give_way)

    # One lock at a time, so that two terminals may sync with each other at once.
    with _noting(errors, here.folder):
        with journal.locked():
            pass  # sets damaged files aside, and finds out if the folder takes writes
        here.read()
        here.take_from(there, holding)
    journal.refresh()
    journal.clock.leave_mark()
    with contextlib.suppress(UserError):  # with its folder gone, a terminal sends from memory
        here.read()
    for name, records in journal.files.unsaved.items():
        here.records[name] = records
        here.files.pop(name, None)
    with _noting(errors, there.folder):
        _send(here, there)
    rejected = [(name, fault.message) for name, fault in there.faults.items()]
    rejected += [(name, phrase("it has been renamed")) for name in there.folder.renamed()]
    result = SyncResult(len(here.gained), len(there.gained), rejected)
    if errors:
        raise UnfinishedSync(errors, result)
    return result


def _send(here: _Side, there: _Side) -> None:
    if not there.folder.belongs_to_a_terminal:
        there.folder.path.mkdir(exist_ok=True)  # never its parents: the stick may be gone
        sync_folder(there.folder.path.parent)
        there.take_from(here)
    elif not there.is_another_games_terminal:
        with there.folder.locked(), there.folder.changing():
            there.read()  # that terminal may have written since
            there.take_from(here)


@contextlib.contextmanager
def _noting(errors: list[UserError], folder: JournalFolder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        errors.append(folder.cannot_write(error))
    except UserError as error:
        errors.append(error)
