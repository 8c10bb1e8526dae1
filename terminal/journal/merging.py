"""Two-way merge with a stick or another terminal's data folder. It only ever adds."""

import contextlib
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from terminal.journal.folder import JournalFolder
from terminal.journal.journal import Journal
from terminal.journal.peers import presence_in
from terminal.journal.records import Record, merged
from terminal.journal.storage import BadFile, Sealed
from terminal.journal.upgrade import Reader
from terminal.rules.events import is_silent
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
    """What one journal folder holds. A file is decoded only if the other side's copy differs."""

    def __init__(self, folder: JournalFolder, decode: Callable[[Sealed], list[Record]]) -> None:
        self.folder, self._decode = folder, decode
        self.files: dict[str, Sealed] = {}
        self.unsaved: dict[str, list[Record]] = {}  # memory has more of these than the disk
        self.faults: dict[str, BadFile] = {}
        self.gained = 0  # events

    def read(self) -> None:
        self.files, self.faults = {}, {}
        for name in self.folder.names("events", "marks", "peer"):
            self.read_file(name)

    def read_file(self, name: str) -> None:
        self.files.pop(name, None)
        self.faults.pop(name, None)
        with self._noting_a_fault(name), contextlib.suppress(FileNotFoundError):
            self.files[name] = self.folder.read(name)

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
        failure = None
        # Marks first, so that a sync cut short leaves no event without the marks that place it.
        for name in sorted(source.files | source.unsaved, key=lambda it: ("marks" not in it, it)):
            if not self._lacks(name, source):
                continue
            try:
                with holding(name):
                    if self._lacks(name, source):  # unless another process has just brought it
                        self._take(name, source)
            except OSError as error:
                failure = failure or error
        if failure:
            raise failure

    def _lacks(self, name: str, source: "_Side") -> bool:
        if name not in source.unsaved and source.files[name] == self.files.get(name):
            return False
        if name.startswith("peer"):
            return source._beat(name) > self._beat(name)
        ours = self._records(name)
        return len(merged(ours, source._records(name))) > len(ours)

    def _take(self, name: str, source: "_Side") -> None:
        if fault := self.faults.get(name):
            if not fault.can_be_replaced:
                return
            self.folder.set_aside_if_damaged(name)
        ours, theirs = self._records(name), source._records(name)
        records = merged(ours, theirs)
        if name in source.unsaved or len(records) > len(theirs):
            self.folder.write(name, records)
        else:  # byte for byte, so that a file keeps its format
            self.folder.put(name, source.files[name].header + source.files[name].body)
        if name.startswith("events"):
            self.gained += sum(not is_silent(it) for it in records[len(ours) :])

    def _records(self, name: str) -> list[Record]:
        if name in self.files and name not in self.unsaved and not name.startswith("peer"):
            with self._noting_a_fault(name):
                return self._decode(self.files[name])
        return self.unsaved.get(name, [])

    def _beat(self, name: str) -> int:
        if name in self.files:
            with self._noting_a_fault(name):
                return presence_in(self.files[name]).beat
        return 0

    @contextlib.contextmanager
    def _noting_a_fault(self, name: str) -> Iterator[None]:
        try:
            yield
        except BadFile as fault:
            self.faults[name] = fault


def sync(
    journal: Journal,
    folder: Path,
    *,
    give_way: float = 0,
    is_stick: Callable[[Path], bool] = lambda _: False,
) -> SyncResult:
    """The journal is locked for one file at a time, and left free for `give_way` seconds after.

    `is_stick` is asked of what looks like a data folder, as an old stick does after `--data`.
    """
    if not folder.is_dir():
        message = phrase("There is no folder {path}. Is the stick plugged in?", path=folder)
        raise UserError("no_folder", message)
    if folder.name == "journal" and any(folder.glob("*-????????????????.json")):
        folder = folder.parent

    @lru_cache(maxsize=2)  # the two copies in hand
    def decode(file: Sealed) -> list[Record]:
        return Reader(journal.zone).records_in(file)

    here = _Side(journal.files.folder, decode)
    there = _Side(JournalFolder(folder, here.folder.seal), decode)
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
    here.unsaved, faults = journal.files.unsaved, there.faults
    with _noting(errors, there.folder):
        _send(here, there, is_stick)
    rejected = [(name, fault.message) for name, fault in sorted((faults | there.faults).items())]
    rejected += [(name, phrase("it has been renamed")) for name in there.folder.renamed()]
    result = SyncResult(here.gained, there.gained, rejected)
    if errors:
        raise UnfinishedSync(errors, result)
    return result


def _send(here: _Side, there: _Side, is_stick: Callable[[Path], bool]) -> None:
    if there.is_another_games_terminal:
        return
    top, own = (side.folder.path.parent.resolve() for side in (there, here))
    with contextlib.ExitStack() as stack:
        if there.folder.belongs_to_a_terminal and (top == own or not is_stick(top)):
            stack.enter_context(there.folder.locked())
            stack.enter_context(there.folder.changing())
            there.read()  # that terminal may have written since
        else:
            there.folder.make_stick()
        stack.callback(there.folder.convert)  # last: on a full stick, new events matter more
        there.take_from(here)


@contextlib.contextmanager
def _noting(errors: list[UserError], folder: JournalFolder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        errors.append(folder.cannot_write(error))
    except UserError as error:
        errors.append(error)
