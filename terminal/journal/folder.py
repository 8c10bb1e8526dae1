"""The `journal` folder inside a data folder or on a stick: its files, its lock, its damage.

A data folder is plain, and is known by its clock's floor or its `.changes`. A stick is encrypted,
and never gets either. With no sign of one or the other it may be an old stick or a copy made by
hand: reading leaves it as it is, recording makes it a data folder, and a sync to it, a stick.
"""

import contextlib
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from terminal.disk import UNFINISHED, sync_folder, write_whole
from terminal.journal.floor import FLOOR_FILE
from terminal.journal.storage import (
    BadFile,
    Seal,
    Sealed,
    claimed,
    content_of,
    is_encrypted,
    write_table,
)
from terminal.wording import UserError, cause_of, phrase

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 5.0
"""Seconds to wait for another process."""

_NAME = re.compile(r"(events|marks|peer)-[0-9a-f]{16}\.json")
_ANY_COPY = re.compile(r"(events|marks|peer)-")  # also renamed, set aside or unfinished
_LEGIBLE = re.compile(rb'"(seal|kind|at)":')
_PRIVATE = 0o600


def make_folder(folder: Path) -> None:
    """Like `mkdir -p`, and it outlasts a power cut."""
    for path in reversed(list(takewhile(lambda it: not it.is_dir(), (folder, *folder.parents)))):
        path.mkdir(exist_ok=True)
        sync_folder(path.parent)


class JournalFolder:
    def __init__(self, parent: Path, seal: Seal) -> None:
        self.path = parent / "journal"
        self.seal = seal
        self.has_read_encrypted = False
        self._aside = self.path / "damaged"
        self._changes, self._floor = self.path / ".changes", parent / FLOOR_FILE
        # Beside `journal`, so that a copy of that folder is not taken for a stick.
        self._stick_sign = parent / ".larp-stick"

    def names(self, *tables: str) -> list[str]:
        """The journal's files of these tables. Other files in the folder are ignored."""
        names = _listed(self.path)
        return [name for name in names if name.startswith(tables) and _NAME.fullmatch(name)]

    def renamed(self) -> list[str]:
        """Such as the "events-… (1).json" that a file manager leaves."""
        names = (name for name in _listed(self.path) if name.startswith(("events-", "marks-")))
        return [name for name in names if name.endswith(".json") and not _NAME.fullmatch(name)]

    def read(self, name: str) -> Sealed:
        """The plain file, in whichever form it is kept. Raises BadFile or FileNotFoundError."""
        content = content_of(self.path / name)
        self.has_read_encrypted |= is_encrypted(content)
        return self.seal.open(content)

    def write(self, name: str, documents: Sequence[Struct]) -> None:
        write_table(name, documents, self.seal, partial(self.put, name))

    def put(self, name: str, plain: bytes) -> None:
        content = plain if self.belongs_to_a_terminal else self.seal.encrypt(plain)
        write_whole(self.path / name, content, mode=_PRIVATE)

    def set_aside_if_damaged(self, name: str) -> None:
        """Before a file is replaced. Raises BadFile if it must be left alone."""
        try:
            self.read(name)
        except FileNotFoundError:
            pass
        except BadFile as fault:
            if not fault.can_be_replaced:
                raise
            self.set_aside(name)

    def version(self, name: str) -> tuple[int, ...]:
        """Differs whenever the file does, and is empty for a missing file."""
        return _version(self.path / name)

    def stamp(self) -> tuple[int, ...]:
        """Differs whenever any file does. The folder's own time notices a copy made by hand."""
        return _version(self._changes) + _version(self._stick_sign) + _version(self.path)

    @property
    def belongs_to_a_terminal(self) -> bool:
        """True for a terminal's folder, which may be in use and so needs its lock."""
        return bool(_version(self._changes) or _version(self._floor))

    @property
    def may_be_a_stick(self) -> bool:
        """Then a command that only reads must leave nothing in it."""
        is_used = _version(self.path) or _version(self._stick_sign)
        return bool(is_used) and not self.belongs_to_a_terminal

    def make_stick(self) -> None:
        self.path.mkdir(exist_ok=True)  # never its parents: the stick may be gone
        self._stick_sign.open("ab").close()
        for sign in filter(Path.exists, (self._floor, self._changes)):
            sign.unlink()  # `--data` of an older release left it
        sync_folder(self.path.parent)

    @contextlib.contextmanager
    def locked(self, patience: float = PATIENCE) -> Iterator[None]:
        try:
            counter = self._counter()
            make_folder(self.path)
            counter.open("ab").close()
            self._lock.acquire(patience, poll_interval=0.005)
        except TimeoutError:
            message = phrase(
                "Another program is holding the journal in {path}. Close it and try again.",
                path=self.path,
            )
            raise UserError("busy", message) from None
        except OSError as error:
            raise self.cannot_write(error) from None
        try:
            yield
        finally:
            self._lock.release()

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """Tell other processes to look: before, in case we are killed, and again after."""
        self._count_a_change()
        try:
            yield
        finally:
            with contextlib.suppress(OSError):
                self._count_a_change()

    def cannot_write(self, error: OSError) -> UserError:
        message = phrase(
            "Cannot write the journal in {path}: {cause}.", path=self.path, cause=cause_of(error)
        )
        return UserError("disk", message)

    def set_aside(self, name: str) -> None:
        make_folder(self._aside)
        (self.path / name).rename(self._aside / f"{name}.{secrets.token_hex(4)}")
        sync_folder(self._aside)

    def kept_aside(self) -> Iterator[tuple[str, Path, int]]:
        """Each damaged file's name, where it is now, and how many records it says it held."""
        for kept in _listed(self._aside) if self._aside.is_dir() else ():
            name, path, count = kept.rpartition(".")[0], self._aside / kept, 0
            if not name.startswith("peer") and _NAME.fullmatch(name):
                with contextlib.suppress(OSError, BadFile):
                    count = claimed(content_of(path, start_only=True), "documents")
                yield name, path, count

    def sweep(self) -> None:
        """Remove the drafts of writers that were killed, and convert. Only under the lock."""
        for pattern in ("journal/.*.json.*", ".clock-*.json.*"):
            with contextlib.suppress(OSError):
                for draft in self.path.parent.glob(pattern + UNFINISHED):
                    draft.unlink()
        with contextlib.suppress(OSError, UserError):
            self.convert()

    def convert(self) -> None:
        """Give every file of this game, damaged or not, the form that this folder keeps."""
        convert = self._decrypt if self.belongs_to_a_terminal else self._encrypt
        for folder in filter(Path.is_dir, (self.path, self._aside)):
            for name in filter(_ANY_COPY.search, _listed(folder)):
                with contextlib.suppress(BadFile, FileNotFoundError):
                    convert(folder / name)

    def _decrypt(self, path: Path) -> None:
        if is_encrypted(content_of(path, start_only=True)):
            write_whole(path, self.seal.decrypt(content_of(path)), mode=_PRIVATE)
        elif path.stat().st_mode & 0o077:
            with contextlib.suppress(OSError):  # FAT has no owners
                path.chmod(_PRIVATE)

    def _encrypt(self, path: Path) -> None:
        if is_encrypted(content_of(path, start_only=True)):
            return
        content = content_of(path)
        try:
            self.seal.open(content)
        except BadFile as fault:
            if not fault.can_be_replaced or not _LEGIBLE.search(content):
                return
        write_whole(path, self.seal.encrypt(content), mode=_PRIVATE)

    def _counter(self) -> Path:
        """The file that counts changes. `.changes` would make a stick a data folder."""
        if self.may_be_a_stick and (self._stick_sign.exists() or os.path.ismount(self.path.parent)):
            return self._stick_sign
        return self._changes

    def _count_a_change(self) -> None:
        # The file grows by a byte: file times are too coarse to tell two quick writes apart.
        with self._counter().open("ab") as file:
            file.write(b".")

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to import, and reading needs no lock

        return FileLock(self.path / ".lock")


def _listed(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 (a Path for each file is slow)
    except FileNotFoundError:
        return []
    except OSError as error:
        message = phrase(
            "Cannot read the journal in {path}: {cause}.", path=folder, cause=cause_of(error)
        )
        raise UserError("disk", message) from None


def _version(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns
