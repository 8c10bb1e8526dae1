"""The desk's Sync: carrying journals between terminals on a USB stick."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from terminal.journal import Journal, UnfinishedSync, sync
from terminal.journal.folder import JournalFolder
from terminal.journal.storage import BadFile
from terminal.upkeep.sticks.mounting import failure, find_sticks, is_stick, mounted
from terminal.upkeep.sticks.usb import Stick
from terminal.wording import Finding, UserError, phrase


def sync_with_stick(journal: Journal) -> list[Finding]:
    """Sync the journal with every stick that is plugged in."""
    findings: list[Finding] = []
    try:
        sticks = find_sticks()
    except UserError as error:
        return [failure(error)]
    for stick in sticks:
        try:
            with mounted(stick, findings, in_use=journal.folder) as folder:
                findings += sync_with(journal, stick, folder)
        except (UserError, OSError) as error:
            findings.append(failure(error))
    return findings


def holds_journal(journal: Journal, top: Path) -> bool:
    """Whether the stick is this game's. One file that bears the game's seal is enough."""
    if not (top / "journal").is_dir():
        return False
    folder = JournalFolder(top, journal.files.folder.seal)
    for name in folder.names("events", "marks", "peer"):
        with suppress(BadFile, FileNotFoundError):
            folder.read(name)
            return True
    return False


def sync_with(journal: Journal, stick: Stick, folder: Path) -> Iterator[Finding]:
    level: Literal["ok", "warning"] = "ok"
    try:
        result = sync(journal, folder, is_stick=is_stick)
    except UnfinishedSync as error:
        result, level = error.result, "warning"
        yield failure(error)
    counts = {"name": stick.name, "received": result.received, "sent": result.sent}
    yield Finding(
        level, phrase("Stick “{name}”: events received {received}, sent {sent}.", **counts)
    )
    for file, why in result.rejected:
        yield Finding(
            "warning", phrase("{file} on the stick is left out: {why}.", file=file, why=why)
        )
