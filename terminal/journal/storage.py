"""One journal file: a TinyDB database, written whole and sealed with the game's key.

The first line holds the format, the game and the seal; then comes one document a line.
"""

import hmac
import json
import re
from pathlib import Path
from typing import Any, Literal

from tinydb import Storage, TinyDB
from tinydb.table import Table

from terminal.disk import write_whole
from terminal.journal.records import line_of
from terminal.wording import UserError, cause_of, phrase

FORMAT = 1
LARGEST_FILE = 32 * 2**20

_HEADER = '{{"journal":{{"1":{{"format":{},"game":"{}","documents":{},"seal":"{}"}}}},\n'
_FAULTS = {
    "damaged": phrase("it is damaged or was edited"),
    "foreign": phrase("it belongs to another game"),
    "newer": phrase("a newer version of larp-terminal wrote it; update this terminal"),
}


class BadFile(UserError):
    """The message is the end of a sentence about the file."""

    def __init__(self, fault: Literal["damaged", "foreign", "newer"] | OSError) -> None:
        if isinstance(fault, OSError):
            super().__init__("unreadable", cause_of(fault))
        else:
            super().__init__(fault, _FAULTS[fault])
        self.can_be_replaced = fault not in ("foreign", "newer")


class Seal:
    """A keyed checksum over a file's raw bytes, so that checking it needs no parsing."""

    def __init__(self, key: bytes) -> None:
        self._key = hmac.digest(key, b"journal", "sha256")
        self._game = self.digest(b"game")[:16]

    def digest(self, content: bytes) -> str:
        return hmac.digest(self._key, content, "sha256").hex()

    def header(self, body: bytes) -> bytes:
        documents = body.count(b"\n") - 2
        return _HEADER.format(FORMAT, self._game, documents, self.digest(body)).encode()

    def read(self, path: Path) -> str:
        """What follows the header of a sound file. Raises BadFile or FileNotFoundError."""
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise BadFile("damaged")
            with path.open("rb") as file:
                header, body = file.readline(), file.read()
        except FileNotFoundError:
            raise
        except OSError as error:
            raise BadFile(error) from None
        if header == self.header(body):
            return body.decode()
        start = header + body[:300]
        if claimed(start, "format") > FORMAT:
            raise BadFile("newer")
        game = re.search(rb'"game":\s*"([0-9a-f]{16})"', start)
        # A seal that still fits shows that the game's mark is what was damaged.
        if game and game[1].decode() != self._game and self.digest(body).encode() not in header:
            raise BadFile("foreign")
        raise BadFile("damaged")


def claimed(start: bytes, field: Literal["format", "documents"]) -> int:
    """A number in the header of a file that cannot be trusted, or 0."""
    found = re.search(rb'"%b":\s*(\d{1,9})' % field.encode(), start[:300])
    return int(found[1]) if found else 0


class SealedStorage(Storage):
    """TinyDB's own storage writes in place, and takes an empty file for an empty database.

    This one reads its file once: open it afresh after another's write or a failed one.
    """

    def __init__(self, path: Path, seal: Seal) -> None:
        self._path = path
        self._seal = seal
        try:
            self._tables: dict[str, dict[str, Any]] = json.loads("{" + seal.read(path))
        except FileNotFoundError:
            self._tables = {}

    def read(self) -> dict[str, dict[str, Any]]:
        return self._tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        [(table, documents)] = data.items()
        lines = ",\n".join(f'"{number}":{line_of(it)}' for number, it in documents.items())
        body = f'"{table}":{{\n{lines}\n}}}}\n'.encode()
        write_whole(self._path, self._seal.header(body) + body)
        self._tables = data


def open_table(path: Path, seal: Seal) -> Table:
    """A file's one table is named by the first word of the file's name."""
    return TinyDB(path, seal, storage=SealedStorage).table(path.name.partition("-")[0])
