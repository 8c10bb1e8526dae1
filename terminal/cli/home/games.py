"""The home screen's chores that choose the game: a new one, or one that exists."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

from platformdirs import user_documents_path

from terminal.cli.home.errand import Errand
from terminal.cli.home.tables import check
from terminal.cli.new import keep_secret
from terminal.gamefiles import game_files
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.starter.new_game import fresh_pin, start_game
from terminal.ui.laptop.dialogue import Dialogue
from terminal.wording import Finding, UserError, Words, phrase, phrase_in

_FOLDER_LETTERS = 60


def new_game(errand: Errand) -> None:
    dialogue, pin = errand.dialogue, fresh_pin()
    title = dialogue.type_in(phrase("What is the game called?"))
    while (folder := _shelf() / _folder_name(title)).exists():
        question = phrase("There is a folder {path} already. Type another name.", path=folder)
        title = dialogue.type_in(question, title)
    start_game(folder, errand.options.locale, pin, workbook=True, title=title)
    errand.memory.note_game(folder)
    dialogue.tell(
        phrase("The game is in {path}.", path=folder),
        *keep_secret(pin),
        phrase("Its tables already hold an example. Choose “Open the tables” next."),
    )


def open_game(errand: Errand) -> None:
    known = dict.fromkeys((*map(Path, errand.memory.games), *_folders_in(_shelf())))
    options: list[tuple[Words, Path | None]] = [
        (f"{it.name}  ({it.parent})", it) for it in known if is_game(it)
    ]
    options.append((phrase("Look in another folder"), None))
    folder = errand.dialogue.choose(phrase("Which game?"), options) if options[1:] else None
    errand.memory.note_game(own_game(folder or _browse(errand.dialogue)))
    check(errand)


def own_game(folder: Path) -> Path:
    if folder.resolve() in DEMO_EDITIONS.values():
        message = phrase("That is the built-in demo. Choose “New game” to get a copy of your own.")
        raise UserError("bad_game", message)
    return folder.resolve()


def is_game(folder: Path) -> bool:
    try:
        return bool(game_files(folder))
    except (OSError, ValueError):
        return False


def _shelf() -> Path:
    return user_documents_path() / "larp-terminal"


def _folder_name(title: str) -> str:
    """A name that every system allows, since the folder may travel on a stick."""
    name = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split())
    name = name[:_FOLDER_LETTERS].strip(". ")
    is_device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)
    return f"game {name}".strip() if is_device or not name else name


def _browse(dialogue: Dialogue) -> Path:
    """Walk from folder to folder. Any of them may hold a stray table, so none is taken unasked."""
    here = Path.home()
    while True:
        options: list[tuple[Words, Path | None]] = [(phrase("Type or paste a path"), None)]
        if is_game(here):
            options.insert(0, (phrase("Open the game in this folder"), here))
        if here.parent != here:
            options.append((phrase_in("home", "Up one folder"), here.parent))
        elif sys.platform == "win32":
            drives = (Path(f"{letter}:\\") for letter in ascii_uppercase)
            options += ((str(it), it) for it in drives if it != here and os.path.isdir(it))  # noqa: PTH112
        options += ((it.name + os.sep, it) for it in _folders_in(here))
        chosen = dialogue.choose(
            phrase("Find the game's folder. This is {path}", path=here), options
        )
        if chosen == here:
            return here
        if chosen:
            here = chosen
        elif is_game(typed := _typed_folder(dialogue)):
            return typed
        else:
            dialogue.tell(Finding("warning", phrase("There is no game in {path}.", path=typed)))


def _typed_folder(dialogue: Dialogue) -> Path:
    """A dragged path comes quoted as for a shell, and may name one of the game's files."""
    text = dialogue.type_in(phrase("Type or paste its path, or drag the folder onto this window."))
    spellings = [text.strip('"')]
    with suppress(ValueError):
        spellings += shlex.split(text)
    paths = [os.path.expanduser(it) for it in spellings]  # noqa: PTH111 (Path's may raise)
    found = next(filter(os.path.exists, paths), None)
    return Path(found).parent if found and Path(found).is_file() else Path(found or paths[0])


def _folders_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [it.name for it in entries if it.is_dir() and it.name[0] not in ".$"]
    except OSError:
        return []
    return [folder / name for name in sorted(names, key=str.casefold)]
