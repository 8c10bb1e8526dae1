"""The folder that PDFs go to. Only files that `print` made are ever replaced or removed."""

import re
import secrets
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from terminal.disk import OWNER_ONLY, UNFINISHED, write_whole
from terminal.printing.job import CHANGES, REPRINT, TITLES
from terminal.printing.sheets import CREATOR
from terminal.printing.web_page import GENERATOR
from terminal.wording import UserError, cause_of, joined, phrase

OVERVIEW = "master-overview.html"
_NUMBERED = re.compile(rf"({REPRINT}|{CHANGES})-([0-9]{{1,9}})\.pdf")


def next_name(folder: Path, series: str) -> str:
    """The next file of REPRINT or CHANGES."""
    found = (_NUMBERED.fullmatch(path.name.lower()) for path in folder.glob(f"{series}-*"))
    return f"{series}-{max((int(it[2]) for it in found if it), default=0) + 1}.pdf"


def deck_files(folder: Path) -> list[Path]:
    return [path for path in (folder / name for name in TITLES) if _is_ours(path)]


def reprints(folder: Path) -> list[Path]:
    """The numbered files of both series, oldest first."""
    found = (it for it in folder.glob("*.pdf") if _NUMBERED.fullmatch(it.name) and _is_ours(it))
    return sorted(found, key=lambda it: (it.stat().st_mtime, len(it.name), it.name))


def outdated(paths: Iterable[Path], fingerprint: str) -> list[Path]:
    """Those that were printed before the game was last edited."""
    return sorted(path for path in paths if not _says(path, "Subject", fingerprint))


def replace_files(
    folder: Path, files: Mapping[str, bytes], remove: Collection[Path], record: Callable[[], None]
) -> None:
    """Write `files`, delete `remove` and call `record`. If any of it fails, nothing changes."""
    paths = {folder / name: content for name, content in files.items()}
    replaced = [path for path in paths if path.exists()]
    _refuse_to_lose(replaced)
    run = secrets.token_hex(4)

    def hidden(path: Path, age: str) -> Path:
        return path.with_name(f".{path.name}.{run}-{age}{UNFINISHED}")

    with ExitStack() as undo:
        path = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for path, content in paths.items():
                undo.callback(_discard, hidden(path, "new"))
                write_whole(hidden(path, "new"), content, mode=OWNER_ONLY)
            # The old files all leave first, so that not even a power cut mixes two decks.
            _set_aside({it: hidden(it, "old") for it in (*replaced, *remove)}, undo)
            for path in paths:
                hidden(path, "new").replace(path)
                undo.callback(_discard, path)
        except OSError as error:
            raise _stopped({path: error}) from error
        record()
        undo.pop_all()
    for path in folder.glob(f".*.*.*-old{UNFINISHED}"):
        _discard(path)


def _refuse_to_lose(replaced: Iterable[Path]) -> None:
    for path in replaced:
        if not _is_ours(path):
            message = phrase(
                "{path} was not made by this program, so it is left alone and nothing is written. "
                "Move it, or choose another folder.",
                path=path,
            )
            raise UserError("in_the_way", message)
        if _NUMBERED.fullmatch(path.name):  # the name was free when this run chose it
            message = phrase("Another window has just made {path}. Try again.", path=path)
            raise UserError("in_the_way", message)


def _set_aside(moves: Mapping[Path, Path], undo: ExitStack) -> None:
    """Windows cannot rename a file that a viewer holds open. Every such file is named at once."""
    faults = {}
    for path, aside in moves.items():
        try:
            path.rename(aside)
        except OSError as error:
            faults[path] = error
        else:
            undo.callback(aside.rename, path)
    if faults:
        raise _stopped(faults)


def _stopped(faults: Mapping[Path, OSError]) -> UserError:
    causes = (
        phrase("Cannot save {path}: {cause}.", path=path, cause=cause_of(error))
        for path, error in faults.items()
    )
    ending = phrase("No file was changed. Put that right and print again.")
    return UserError("disk", joined((*causes, ending), " "))


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _is_ours(path: Path) -> bool:
    if path.name == OVERVIEW:
        return path.is_file() and GENERATOR in path.read_bytes()
    return _says(path, "Creator", CREATOR)


def _says(path: Path, key: str, value: str) -> bool:
    """Whether the PDF's metadata has this entry. ReportLab stores metadata uncompressed."""
    return path.is_file() and f"/{key} ({value})".encode() in path.read_bytes()
