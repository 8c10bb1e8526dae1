"""The folder that PDFs go to. Only files that `print` made are ever replaced or removed."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from terminal.disk import write_whole
from terminal.printing.job import TITLES
from terminal.printing.sheets import CREATOR
from terminal.wording import UserError, cause_of, phrase

_REPRINT = re.compile(r"reprint-([0-9]{1,9})\.pdf")


def next_reprint(folder: Path) -> str:
    taken = (_REPRINT.fullmatch(path.name.lower()) for path in folder.glob("*"))
    return f"reprint-{max((int(it[1]) for it in taken if it), default=0) + 1}.pdf"


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for path in (folder / name for name in files):
        if path.exists() and not _says(path, "Creator", CREATOR):
            message = phrase(
                "{path} was not made by `print`, so it is left alone and nothing is written. "
                "Move it, or choose another folder.",
                path=path,
            )
            raise UserError("in_the_way", message)
    path = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = folder / name
            write_whole(path, content)
    except OSError as error:
        message = phrase(
            "Printing stopped at {path}: {cause}. Run it again before you use any of the files.",
            path=path,
            cause=cause_of(error),
        )
        raise UserError("disk", message) from error


def remove_stale(folder: Path, fresh: Collection[str]) -> list[Path]:
    """Delete the PDFs made by `print` that are not in `fresh`, and return their paths.

    Call it after printing a whole deck. It removes earlier reprints, and files for which the game
    no longer has cards.
    """
    stale = [path for path in _printed_files(folder) if path.name not in fresh]
    for path in stale:
        path.unlink()
    return stale


def outdated(folder: Path, fingerprint: str) -> list[Path]:
    """Files that were printed before the game was last edited."""
    return [path for path in _printed_files(folder) if not _says(path, "Subject", fingerprint)]


def _printed_files(folder: Path) -> list[Path]:
    named = (it for it in folder.glob("*.pdf") if it.name in TITLES or _REPRINT.fullmatch(it.name))
    return sorted(path for path in named if _says(path, "Creator", CREATOR))


def _says(path: Path, key: str, value: str) -> bool:
    """Whether the PDF's metadata has this entry. ReportLab stores metadata uncompressed."""
    return path.is_file() and f"/{key} ({value})".encode() in path.read_bytes()
