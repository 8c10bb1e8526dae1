"""A few seconds of a camera's frames, saved as a folder of pictures that `--camera` replays."""

from __future__ import annotations

import errno
import shutil
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from terminal.disk import OWNER_ONLY
from terminal.scanner.sources.source import FPS
from terminal.wording import UserError, cause_of, phrase

if TYPE_CHECKING:
    from terminal.scanner.arrays import Frame

CLIP_SECONDS = 10
_MOST_BYTES = 40 * 10**6  # of memory; a clip of large frames is shorter
_KEEP_FREE = 100 * 10**6  # bytes: the journal needs the disk more


class Clip:
    def __init__(self) -> None:
        self._frames: list[Frame] = []
        self._open = True

    def add(self, frame: Frame) -> None:
        if self._open:
            self._frames.append(frame.copy())
            size = sum(it.nbytes for it in self._frames)
            self._open = len(self._frames) < CLIP_SECONDS * FPS and size < _MOST_BYTES

    def discard(self) -> list[Frame]:
        """Stop recording, and let go of the frames."""
        self._open = False
        frames, self._frames = self._frames, []
        return frames

    def save(self, folder: Path) -> Path:
        """Write the frames to the next free number in `folder`. PNG keeps every pixel."""
        if not (frames := self.discard()):
            raise UserError("camera", phrase("The camera gave no picture to save."))
        import cv2  # cheap here: making the frames has already loaded it

        path = next(it for n in count(1) if not (it := folder / str(n)).exists())
        try:
            path.mkdir(mode=0o700, parents=True)
            if shutil.disk_usage(path).free < _KEEP_FREE + _MOST_BYTES:
                raise OSError(errno.ENOSPC, "")
            for index, frame in enumerate(frames):
                picture = path / f"{index:03}.png"
                picture.touch(OWNER_ONLY)  # it may show a card
                picture.write_bytes(cv2.imencode(".png", frame)[1].tobytes())
        except OSError as error:
            shutil.rmtree(path, ignore_errors=True)
            message = phrase(
                "The clip was not saved to {path}: {cause}.", path=path, cause=cause_of(error)
            )
            raise UserError("disk", message) from None
        return path
