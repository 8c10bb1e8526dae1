"""Which terminals there are, when each was last heard from, and with what game files."""

import contextlib
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from terminal.journal.folder import JournalFolder
from terminal.journal.machine import machine_id
from terminal.journal.records import to_json
from terminal.journal.storage import BadFile


@dataclass(frozen=True)
class Peer:
    name: str
    last_heard: datetime
    fingerprint: str
    is_self: bool


def announce(shelf: JournalFolder, terminal: str, fingerprint: str, at: datetime) -> None:
    file = _own_file(shelf, terminal)
    # Counted, because a master may set the clock back and the newer word must still win.
    beat = presence(shelf, file).get("beat", 0) + 1
    word = {"name": terminal, "at": at.isoformat(), "fingerprint": fingerprint, "beat": beat}
    write_presence(shelf, file, word)


def heard_of(shelf: JournalFolder, terminal: str) -> list[Peer]:
    own = _own_file(shelf, terminal)
    found = [
        Peer(word["name"], datetime.fromisoformat(word["at"]), word["fingerprint"], file == own)
        for file in shelf.names("peer")
        if (word := presence(shelf, file))
    ]
    return sorted(found, key=lambda peer: (not peer.is_self, peer.name))


def presence(shelf: JournalFolder, file: str) -> dict[str, Any]:
    """Empty if the file is missing or bad: the next sync brings it again."""
    with contextlib.suppress(BadFile):
        for word in shelf.table(file):
            return dict(word)
    return {}


def write_presence(shelf: JournalFolder, file: str, word: dict[str, Any]) -> None:
    shelf.writable(file).upsert(word, lambda _: True)


def _own_file(shelf: JournalFolder, terminal: str) -> str:
    """Nothing stored can tell two cloned cards apart, but the boards that they sit in can."""
    identity = to_json([terminal, machine_id(), str(shelf.path.resolve())])
    return f"peer-{shelf.seal.digest(identity.encode())[:16]}.json"
