"""The file from which a Pi installs the program. `deploy/build/pi.py` builds it."""

import hashlib
import os
import re
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_downloads_path

from terminal.wording import UserError, phrase

_RELEASE = "trixie"
_CHECKOUT = Path(__file__).resolve().parents[3]
_START = re.compile(
    rb"LARP_BUNDLE_VERSION=(\S+) LARP_BUNDLE_FOR=(\S+) .*\ndigest=([0-9a-f]{64}) lines=(\d+)\n"
)


def find_files() -> Path:
    """The Pi's file of this very version. Raises UserError if it is in none of the usual places."""
    package = os.environ.get("LARP_PACKAGE")
    folders = [user_downloads_path(), Path.cwd(), _CHECKOUT / "dist"]
    for folder in [Path(package), *folders] if package else folders:
        if (path := folder / _file_name()).is_file():
            return path
    message = phrase(
        "The Pi's file {name} is not found. Download it from where you got this program, "
        "and leave it in {folder}.",
        name=_file_name(),
        folder=folders[0],
    )
    raise UserError("no_files", message)


def check_files(path: Path) -> None:
    """Raise UserError unless this is the whole file for this version: it must read our games."""
    with path.open("rb") as file:
        start = _START.search(file.read(2000))
        if not start or (start[1], start[2]) != (_version().encode(), _RELEASE.encode()):
            message = phrase(
                "{path} is not the Pi's file for this version. That one is called {name}.",
                path=path,
                name=_file_name(),
            )
            raise UserError("wrong_files", message)
        file.seek(0)
        for _ in range(int(start[4])):
            file.readline()
        if hashlib.file_digest(file, "sha256").hexdigest().encode() != start[3]:
            message = phrase("{path} is damaged or cut short. Download it again.", path=path)
            raise UserError("wrong_files", message)


def _version() -> str:
    return version("larp-terminal")


def _file_name() -> str:
    return f"larp-terminal-{_version()}-{_RELEASE}.run"
