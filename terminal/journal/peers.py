"""Which terminals there are, when each was last heard from, and with what game files."""

import json
from dataclasses import dataclass
from datetime import datetime

import msgspec

from terminal.journal.folder import JournalFolder
from terminal.journal.storage import BadFile, Sealed


class Presence(msgspec.Struct, frozen=True):
    name: str
    at: datetime
    fingerprint: str
    beat: int  # counts up, because a clock may be set back and the newer file must still win


@dataclass(frozen=True)
class Peer:
    name: str
    last_heard: datetime
    fingerprint: str
    is_self: bool


def own_file(folder: JournalFolder, terminal: str, machine_id: str) -> str:
    """Releases before 1.2 named it without the last part. It goes on in that file, if any."""
    old = _file_of(folder, terminal.rpartition("-")[0], machine_id)
    return old if old in folder.names("peer") else _file_of(folder, terminal, machine_id)


def _file_of(folder: JournalFolder, terminal: str, machine_id: str) -> str:
    """Two cloned cards hold the same files, so the name also depends on the board's serial."""
    parts = [terminal, machine_id, str(folder.path.resolve())]
    identity = json.dumps(parts, ensure_ascii=False, separators=(",", ":"))
    return f"peer-{folder.seal.digest(identity.encode(errors='backslashreplace'))[:16]}.json"


def announce(
    folder: JournalFolder, file: str, terminal: str, fingerprint: str, at: datetime
) -> None:
    last = _presence(folder, file)
    presence = Presence(terminal, at, fingerprint, last.beat + 1 if last else 1)
    folder.set_aside_if_damaged(file)
    folder.write(file, [presence])


def heard_of(folder: JournalFolder, own: str) -> list[Peer]:
    found = [
        Peer(it.name, it.at, it.fingerprint, file == own)
        for file in folder.names("peer")
        if (it := _presence(folder, file))
    ]
    return sorted(found, key=lambda peer: (not peer.is_self, peer.name))


def presence_in(file: Sealed) -> Presence:
    try:
        return msgspec.convert(json.loads(b"{" + file.body)["peer"]["1"], Presence)
    except (ValueError, LookupError, msgspec.ValidationError):
        raise BadFile("damaged") from None


def _presence(folder: JournalFolder, file: str) -> Presence | None:
    """None if the file is missing or bad: the next sync brings it again."""
    try:
        return presence_in(folder.read(file))
    except (BadFile, FileNotFoundError):
        return None
