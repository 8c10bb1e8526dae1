"""Two-way merge with a stick or another terminal's data folder. It only ever adds."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from terminal.disk import sync_folder
from terminal.journal.folder import JournalFolder
from terminal.journal.journal import Journal
from terminal.journal.peers import presence, write_presence
from terminal.journal.records import events_in
from terminal.journal.storage import BadFile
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
    """What one shelf holds."""

    def __init__(self, shelf: JournalFolder) -> None:
        self.shelf = shelf
        self.ids: dict[str, set[str]] = {}
        self.faults: dict[str, BadFile] = {}
        self.gained: set[str] = set()
        for name in shelf.names("events") + shelf.names("peer"):
            try:
                self.ids[name] = {event.id for event in events_in(shelf.read(name))}
            except FileNotFoundError:
                continue
            except BadFile as fault:
                self.faults[name] = fault
        self._held = set().union(*self.ids.values())

    @property
    def is_another_games_terminal(self) -> bool:
        foreign = any(fault.code == "foreign" for fault in self.faults.values())
        return foreign and not self.ids and self.shelf.is_a_terminals

    def take_from(self, source: "_Side") -> None:
        """One file that cannot be written does not hold up the rest."""
        failure = None
        for name in source.ids:
            try:
                self._take(name, source)
            except OSError as error:
                failure = failure or error
        if failure:
            raise failure

    def _take(self, name: str, source: "_Side") -> None:
        if name in self.faults and not self.faults[name].can_be_replaced:
            return
        if name.startswith("peer"):
            word = presence(source.shelf, name)
            if word.get("beat", 0) > presence(self.shelf, name).get("beat", 0):
                write_presence(self.shelf, name, word)
        elif source.ids[name] - self.ids.get(name, set()):
            self._extend(name, source)

    def _extend(self, name: str, source: "_Side") -> None:
        """Copies of a file differ only in length, but should they diverge, both parts are kept."""
        documents = source.shelf.table(name).all()
        table = self.shelf.writable(name)
        held = {document["id"] for document in table}
        if missing := [dict(document) for document in documents if document["id"] not in held]:
            table.insert_multiple(missing)
            self.gained |= {document["id"] for document in missing} - self._held


def sync(journal: Journal, folder: Path) -> SyncResult:
    if not folder.is_dir():
        message = phrase("There is no folder {path}. Is the stick plugged in?", path=folder)
        raise UserError("no_folder", message)
    if folder.name == "journal" and any(folder.glob("events-*.json")):
        folder = folder.parent
    there = _Side(JournalFolder(folder, journal.shelf.seal))
    here = _Side(journal.shelf)
    errors: list[UserError] = []
    # One lock at a time, so that two terminals may sync with each other at once.
    with _noting(errors, here.shelf), journal.locked(), here.shelf.changing():
        here.take_from(there)
    journal.refresh()
    with _noting(errors, there.shelf):
        _send(here, there)
    rejected = [(name, fault.message) for name, fault in there.faults.items()]
    rejected += [(name, phrase("it has been renamed")) for name in there.shelf.renamed()]
    result = SyncResult(len(here.gained), len(there.gained), rejected)
    if errors:
        raise UnfinishedSync(errors, result)
    return result


def _send(here: _Side, there: _Side) -> None:
    if not there.shelf.is_a_terminals:
        there.shelf.path.mkdir(exist_ok=True)  # never its parents: the stick may be gone
        sync_folder(there.shelf.path.parent)
        there.take_from(here)
    elif not there.is_another_games_terminal:
        with there.shelf.locked(), there.shelf.changing():
            there.take_from(here)


@contextlib.contextmanager
def _noting(errors: list[UserError], shelf: JournalFolder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        errors.append(shelf.cannot_write(error))
    except BadFile as fault:
        message = phrase("A file that was sound a moment ago is not: {why}.", why=fault.message)
        errors.append(UserError("disk", message))
    except UserError as error:
        errors.append(error)
