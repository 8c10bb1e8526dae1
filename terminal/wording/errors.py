"""What went wrong outside the rules: a file, a disk, a camera."""

import errno
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from terminal.wording.phrases import Words, phrase, say


class UserError(Exception):
    """`code` is stable and appears in JSON; `message` names the cause and the cure."""

    def __init__(self, code: str, message: Words) -> None:
        super().__init__(code)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return say(self.message, "en")


@dataclass(frozen=True)
class Finding:
    """One line of a check's or a chore's outcome."""

    level: Literal["ok", "warning", "error"]
    message: Words
    fix: Words | None = None


_CAUSES = {
    errno.ENOSPC: phrase("the disk is full"),
    errno.EDQUOT: phrase("the disk is full"),
    errno.EFBIG: phrase("the disk takes no more data"),
    errno.EROFS: phrase("the disk is read-only"),
    errno.EACCES: phrase("permission is denied"),
    errno.EPERM: phrase("permission is denied"),
    errno.ENOENT: phrase("there is no such file or folder"),
    errno.EISDIR: phrase("it is a folder, not a file"),
    errno.ENOTDIR: phrase("it is a file, not a folder"),
    errno.EEXIST: phrase("a file of that name is in the way"),
    errno.EIO: phrase("the disk failed or was pulled out"),
    errno.ENODEV: phrase("the disk failed or was pulled out"),
}
# Windows folds these into EACCES and ENOENT, which would mislead.
_WINDOWS_CAUSES = {
    19: phrase("the disk is read-only"),
    21: phrase("the disk failed or was pulled out"),
    32: phrase("it is open in another program"),
    33: phrase("it is open in another program"),
    123: phrase('a name on Windows cannot hold any of < > : " | ? *'),
}


def cause_of(error: OSError) -> Words:
    """The end of a sentence such as "Cannot write {path}: {cause}."."""
    if sys.platform == "win32":
        if error.winerror in _WINDOWS_CAUSES:
            return _WINDOWS_CAUSES[error.winerror]
        if error.filename2 and Path(error.filename2).is_dir():
            return _CAUSES[errno.EISDIR]
        if error.errno == errno.EACCES:  # opening or replacing a file does not say which
            return phrase("it is open in another program, or permission is denied")
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


def cannot_use(error: OSError) -> UserError:
    """For a file's fault of which nothing more is known."""
    path, cause = error.filename or "…", cause_of(error)
    return UserError("disk", phrase("Cannot use {path}: {cause}.", path=path, cause=cause))
