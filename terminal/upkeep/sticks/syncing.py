"""The desk's Sync: carrying journals between terminals on a USB stick."""

from pathlib import Path

from terminal.journal import Journal, SyncResult, UnfinishedSync, sync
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
                findings += _sync(journal, stick, folder)
        except UserError as error:
            findings.append(failure(error))
    return findings


def _sync(journal: Journal, stick: Stick, folder: Path) -> list[Finding]:
    try:
        result = sync(journal, folder, is_stick=is_stick)
    except UnfinishedSync as error:
        return [failure(error), *_outcome(stick, error.result, whole=False)]
    except (UserError, OSError) as error:
        return [failure(error)]
    return _outcome(stick, result, whole=True)


def _outcome(stick: Stick, result: SyncResult, *, whole: bool) -> list[Finding]:
    counts = phrase(
        "Stick “{name}”: events received {received}, sent {sent}.",
        name=stick.name,
        received=result.received,
        sent=result.sent,
    )
    return [Finding("ok" if whole else "warning", counts)] + [
        Finding("warning", phrase("{file} on the stick is left out: {why}.", file=file, why=why))
        for file, why in result.rejected
    ]
