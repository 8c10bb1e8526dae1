"""One journal file: a TinyDB database, written whole and sealed with the game's key.

The first line holds the format, the game and the seal; then comes one document a line.
"""

import hmac
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
from tinydb import Storage, TinyDB

from terminal.disk import write_whole
from terminal.wording import UserError, cause_of, phrase

FORMAT = 3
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


class Sealed(NamedTuple):
    """A sound file."""

    format: int
    header: bytes
    body: bytes


class Seal:
    """A keyed checksum over a file's raw bytes, so that checking it needs no parsing."""

    def __init__(self, key: bytes) -> None:
        self._key = hmac.digest(key, b"journal", "sha256")
        self._game = self.digest(b"game")[:16]

    def digest(self, content: bytes) -> str:
        return hmac.digest(self._key, content, "sha256").hex()

    def name_for(self, *parts: object) -> str:
        """A short name that tells these values from any others, and gives none of them away."""
        return self.digest(ascii(parts).encode())[:16]

    def header(self, body: bytes, format: int) -> bytes:
        documents = body.count(b"\n") - 2
        return _HEADER.format(format, self._game, documents, self.digest(body)).encode()

    def read(self, path: Path) -> Sealed:
        """Raises BadFile or FileNotFoundError."""
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise BadFile("damaged")
            with path.open("rb") as file:
                header, body = file.readline(), file.read()
        except FileNotFoundError:
            raise
        except OSError as error:
            raise BadFile(error) from None
        start = header + body[:300]
        format = claimed(start, "format")
        if format > FORMAT:
            raise BadFile("newer")
        if format and header == self.header(body, format):
            return Sealed(format, header, body)
        game = re.search(rb'"game":\s*"([0-9a-f]{16})"', start)
        # If the seal still fits the body, the file is ours and only its header is damaged.
        if game and game[1].decode() != self._game and self.digest(body).encode() not in header:
            raise BadFile("foreign")
        raise BadFile("damaged")


def claimed(start: bytes, field: Literal["format", "documents"]) -> int:
    """A number in the header of a file that cannot be trusted, or 0."""
    found = re.search(rb'"%b":\s*(\d{1,9})' % field.encode(), start[:300])
    return int(found[1]) if found else 0


class _SealedStorage(Storage):
    """Starts empty and replaces the whole file. TinyDB's own storage writes in place."""

    def __init__(self, path: Path, seal: Seal, format: int) -> None:
        self._path, self._seal, self._format = path, seal, format

    def read(self) -> None:
        return None

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        [(table, documents)] = data.items()
        lines = b",\n".join(
            b'"%b":%b' % (number.encode(), msgspec.json.encode(document))
            for number, document in documents.items()
        )
        body = b'"%b":{\n%b\n}}\n' % (table.encode(), lines)
        write_whole(self._path, self._seal.header(body, self._format) + body)


def write_table(path: Path, seal: Seal, documents: Sequence[msgspec.Struct], format: int) -> None:
    """A file's one table is named by the first word of the file's name."""
    table = TinyDB(path, seal, format, storage=_SealedStorage).table(path.name.partition("-")[0])
    table.insert_multiple(msgspec.to_builtins(documents))
