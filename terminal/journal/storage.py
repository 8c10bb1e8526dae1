"""One journal file: a TinyDB database, written whole and sealed with the game's key.

The first line holds the format, the game and the seal; then comes one document a line.
On a stick all of that is encrypted, under a first line that still holds the format and the game.
"""

import hmac
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
from tinydb import Storage, TinyDB

from terminal.journal import cipher
from terminal.wording import UserError, cause_of, phrase

FORMAT = 3
_CIPHER_FORMAT = 3  # stays when FORMAT moves on: the file inside has a format of its own
LARGEST_FILE = 32 * 2**20

_HEADER = '{{"journal":{{"1":{{"format":{},"game":"{}","documents":{},"seal":"{}"}}}},\n'
_CIPHER_HEADER = '{{"journal":{{"1":{{"format":{},"game":"{}","cipher":"{}"}}}},\n'
_CIPHER_OPENS, _CIPHER_CLOSES = b'"encrypted":{"1":{"data":"', b'"}}}\n'
_START = 300  # bytes in which a header is looked for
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
        self._cipher_key = hmac.digest(key, b"stick", "sha256")

    def digest(self, content: bytes) -> str:
        return hmac.digest(self._key, content, "sha256").hex()

    def name_for(self, *parts: object) -> str:
        """A short name that tells these values from any others, and gives none of them away."""
        return self.digest(ascii(parts).encode())[:16]

    def header(self, body: bytes, format: int) -> bytes:
        documents = body.count(b"\n") - 2
        return _HEADER.format(format, self._game, documents, self.digest(body)).encode()

    def open(self, content: bytes) -> Sealed:
        """Takes a file in either form. Raises BadFile."""
        if is_encrypted(content):
            content = self.decrypt(content)
        end = content.find(b"\n") + 1
        header, body, format = content[:end], content[end:], claimed(content, "format")
        if 0 < format <= FORMAT and header == self.header(body, format):
            return Sealed(format, header, body)
        raise self._fault(content, body_is_ours=self.digest(body).encode() in header)

    def encrypt(self, content: bytes) -> bytes:
        text = cipher.encrypt(self._cipher_key, content)
        return self._cipher_header() + _CIPHER_OPENS + text + _CIPHER_CLOSES

    def decrypt(self, content: bytes) -> bytes:
        """Raises BadFile."""
        header, _, text = content.partition(_CIPHER_OPENS)
        plain = cipher.decrypt(self._cipher_key, text.removesuffix(_CIPHER_CLOSES))
        if plain is None or header != self._cipher_header():
            raise self._fault(content, body_is_ours=plain is not None)
        return plain

    def _cipher_header(self) -> bytes:
        return _CIPHER_HEADER.format(_CIPHER_FORMAT, self._game, cipher.NAME).encode()

    def _fault(self, content: bytes, *, body_is_ours: bool) -> BadFile:
        if claimed(content, "format") > FORMAT:
            return BadFile("newer")
        game = re.search(rb'"game":\s*"([0-9a-f]{16})"', content[:_START])
        # Another game's mark on a body of ours is only a damaged header.
        is_foreign = game and game[1].decode() != self._game and not body_is_ours
        return BadFile("foreign" if is_foreign else "damaged")


def content_of(path: Path, *, start_only: bool = False) -> bytes:
    """Raises BadFile or FileNotFoundError."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BadFile("damaged")
        with path.open("rb") as file:
            return file.read(_START if start_only else -1)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise BadFile(error) from None


def is_encrypted(start: bytes) -> bool:
    return _CIPHER_OPENS in start[:_START]


def claimed(start: bytes, field: Literal["format", "documents"]) -> int:
    """A number in the header of a file that cannot be trusted, or 0."""
    found = re.search(rb'"%b":\s*(\d{1,9})' % field.encode(), start[:_START])
    return int(found[1]) if found else 0


class _SealedStorage(Storage):
    """Starts empty and replaces the whole file. TinyDB's own storage writes in place."""

    def __init__(self, seal: Seal, save: Callable[[bytes], None]) -> None:
        self._seal, self._save = seal, save

    def read(self) -> None:
        return None

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        [(table, documents)] = data.items()
        lines = b",\n".join(
            b'"%b":%b' % (number.encode(), msgspec.json.encode(document))
            for number, document in documents.items()
        )
        body = b'"%b":{\n%b\n}}\n' % (table.encode(), lines)
        self._save(self._seal.header(body, FORMAT) + body)


def write_table(
    name: str, documents: Sequence[msgspec.Struct], seal: Seal, save: Callable[[bytes], None]
) -> None:
    """A file's one table is named by the first word of the file's name."""
    table = TinyDB(seal, save, storage=_SealedStorage).table(name.partition("-")[0])
    table.insert_multiple(msgspec.to_builtins(documents))
