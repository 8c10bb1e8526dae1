"""The desk's Load: taking a game from a USB stick."""

from contextlib import ExitStack
from pathlib import Path

from terminal.gamefiles import GameFolder
from terminal.gamefiles.key import KEY_FILE
from terminal.gamefiles.settings import SETTINGS_FILE
from terminal.upkeep.sticks.mounting import failure, find_sticks, mounted
from terminal.upkeep.swap import Vet, replace_game
from terminal.wording import Finding, UserError, joined, phrase


def load_from_stick(folder: GameFolder, vet: Vet | None = None) -> tuple[bool, list[Finding]]:
    """True if the game at `folder.path` was swapped, and must be opened again."""
    if folder.is_demo:
        message = phrase("The built-in demo is never overwritten.")
        fix = phrase("Make a folder with `new`, and start the kiosk with --game and that folder.")
        return False, [Finding("error", message, fix)]
    return load_into(folder.path, vet)


def load_into(place: Path, vet: Vet | None = None) -> tuple[bool, list[Finding]]:
    swapped = False
    releases: list[Finding] = []
    with ExitStack() as held:
        try:
            roots = [held.enter_context(mounted(it, releases, place)) for it in find_sticks()]
            swapped, findings = replace_game(place, _only_game(roots), vet)
        except (UserError, OSError) as error:
            findings = [failure(error)]
    return swapped, findings + releases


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
