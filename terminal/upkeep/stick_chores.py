"""What a USB stick is for: carrying journals between terminals, and bringing a game."""

from contextlib import ExitStack
from pathlib import Path

from terminal.gamefiles import GameFolder
from terminal.gamefiles.key import KEY_FILE
from terminal.gamefiles.settings import SETTINGS_FILE
from terminal.journal import Journal, SyncResult, UnfinishedSync, sync
from terminal.upkeep.sticks import Stick, find_sticks, mounted
from terminal.upkeep.swap import replace_game
from terminal.wording import Finding, UserError, cause_of, joined, phrase


def sync_with_stick(journal: Journal) -> list[Finding]:
    """Sync the journal with every stick that is plugged in."""
    findings: list[Finding] = []
    try:
        sticks = find_sticks()
    except UserError as error:
        return [_failure(error)]
    for stick in sticks:
        try:
            with mounted(stick, findings, in_use=journal.folder) as folder:
                findings += _sync(journal, stick, folder)
        except UserError as error:
            findings.append(_failure(error))
    return findings


def load_from_stick(folder: GameFolder) -> tuple[bool, list[Finding]]:
    """True if the game at `folder.path` was swapped, and must be opened again."""
    if folder.is_demo:
        message = phrase("The built-in demo is never overwritten.")
        fix = phrase("Make a folder with `new`, and start the kiosk with --game and that folder.")
        return False, [Finding("error", message, fix)]
    return load_into(folder.path)


def load_into(place: Path) -> tuple[bool, list[Finding]]:
    swapped = False
    releases: list[Finding] = []
    with ExitStack() as held:
        try:
            roots = [held.enter_context(mounted(it, releases, place)) for it in find_sticks()]
            swapped, findings = replace_game(place, _only_game(roots))
        except (UserError, OSError) as error:
            findings = [_failure(error)]
    return swapped, findings + releases


def _sync(journal: Journal, stick: Stick, folder: Path) -> list[Finding]:
    try:
        result = sync(journal, folder)
    except UnfinishedSync as error:
        return [_failure(error), *_outcome(stick, error.result, whole=False)]
    except (UserError, OSError) as error:
        return [_failure(error)]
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


def _only_game(roots: list[Path]) -> Path:
    games = [folder for root in roots for folder in (root, *_folders_in(root)) if _is_game(folder)]
    if not games:
        message = phrase(
            "There is no game on the stick. Copy the game's folder, "
            "with its game.toml and secret.key, to the top of the stick."
        )
        raise UserError("no_game", message)
    if len(games) > 1:
        message = phrase(
            "There are several games to choose from: {names}. Leave only one.",
            names=joined(game.name for game in games),
        )
        raise UserError("several_games", message)
    return games[0]


def _folders_in(root: Path) -> list[Path]:
    return sorted(path for path in root.iterdir() if not path.name.startswith((".", "$")))


def _is_game(folder: Path) -> bool:
    """Whether the folder has game.toml or secret.key. Tables alone do not make a game.

    One of the two is enough, so that a game without its key is found and that error reported.
    """
    try:
        return (folder / SETTINGS_FILE).exists() or (folder / KEY_FILE).exists()
    except PermissionError:  # lost+found
        return False


def _failure(error: UserError | OSError) -> Finding:
    if isinstance(error, UserError):
        return Finding("error", error.message)
    return Finding("error", phrase("Cannot read the stick: {cause}.", cause=cause_of(error)))
