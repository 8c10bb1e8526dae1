"""File writes that a power cut cannot leave half done."""

import contextlib
import os
import secrets
from pathlib import Path

UNFINISHED = ".tmp"
OWNER_ONLY = 0o600  # the mode of a file that holds codes, the key or the PIN


def write_whole(path: Path, content: bytes, *, mode: int = 0o666) -> None:
    """Replace `path` so that it holds the old content or the new, whenever the power fails."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}{UNFINISHED}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Flush a folder to disk. Until then, a power cut can lose a new or renamed file in it."""
    if os.name != "posix":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
