"""A game on a USB stick: the laptop puts it there, and the desk's Load takes it."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from terminal.disk import UNFINISHED, sync_folder, write_whole
from terminal.gamefiles import GameFolder, load_game
from terminal.gamefiles.key import KEY_FILE, read_key
from terminal.gamefiles.problems import Problems
from terminal.gamefiles.settings import SETTINGS_FILE
from terminal.gamefiles.travel_copy import travel_copy
from terminal.upkeep.sticks.mounting import failure, find_sticks, mounted
from terminal.upkeep.swap import Vet, next_on_shelf, replace_game
from terminal.wording import Finding, UserError, joined, phrase

_ON_A_STICK = "larp-terminal-game"


def load_from_stick(folder: GameFolder, vet: Vet | None = None) -> tuple[bool, list[Finding]]:
    """True if the game at `folder.path` was swapped, and must be opened again."""
    if folder.is_demo:
        message = phrase("The built-in demo is never overwritten.")
        fix = phrase("Make a game of your own on the home screen, and play that.")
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


def copy_onto(top: Path, game: GameFolder) -> None:
    """An earlier copy of this game is set aside, not deleted: someone may have worked in it."""
    place = top / _ON_A_STICK
    for other in _games_on(top):
        is_earlier_copy = other == place and read_key(other, Problems()) == game.key
        if not is_earlier_copy or other.samefile(game.path):
            message = phrase(
                "This stick already holds a game, in {path}, and a terminal takes only one. "
                "Move that game off it, or use another stick.",
                path=other,
            )
            raise UserError("in_the_way", message)
    files = travel_copy(load_game(game.path))  # its tables may have been saved since
    # Hidden from Load until it is whole: with a table missing, it could still pass for a game.
    draft = top / f".{_ON_A_STICK}{UNFINISHED}"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        for name, content in files.items():
            write_whole(draft / name, content)
        if place.exists():
            kept = next_on_shelf(place)
            kept.parent.mkdir(exist_ok=True)
            place.rename(kept)
        draft.rename(place)
        sync_folder(top)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def keys_on(top: Path) -> list[Path]:
    """The folders that hold a game's key, however deep or hidden: a Mac's bin is on the stick."""
    return sorted(it.parent for it in top.rglob(KEY_FILE))


def _games_on(top: Path) -> list[Path]:
    return [folder for folder in (top, *_folders_in(top)) if _is_game(folder)]


def _only_game(roots: list[Path]) -> Path:
    games = [folder for root in roots for folder in _games_on(root)]
    if not games:
        message = phrase(
            "There is no game on the stick. On the laptop, choose “Prepare a stick”, "
            "or copy the game's folder to the top of the stick."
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
