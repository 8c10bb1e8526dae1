"""The body of a journal file, as typed records."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec

from terminal.journal.storage import BadFile, Sealed
from terminal.rules.events import Event
from terminal.rules.time.marks import Mark

Record = Event | Mark

# No i, l, o or u, which are misread. Ten of these are 50 bits: terminals need not agree on ids.
_ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_ID_LENGTH = 10

_decode = msgspec.json.Decoder(dict[str, dict[str, Record]]).decode


def new_id() -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(_ID_LENGTH))


def records_in(file: Sealed) -> list[Record]:
    """For a file in today's format."""
    with decoding():
        [table] = _decode(b"{" + file.body).values()
    return list(table.values())


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError:
        raise BadFile("newer") from None  # the seal fits, so a later release wrote this
    except msgspec.DecodeError:
        raise BadFile("damaged") from None


def merged(first: Sequence[Record], second: Sequence[Record]) -> list[Record]:
    """Copies of a file differ only in length, but should they diverge, both parts are kept."""
    return list({record.id: record for record in (*first, *second)}.values())
