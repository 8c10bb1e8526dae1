"""What the scanner needs of a source of frames."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Protocol, TypeAlias

from terminal.wording import UserError, Words, phrase

if TYPE_CHECKING:
    from terminal.scanner.arrays import Frame

Frames: TypeAlias = Generator[tuple["Frame", float], None, None]
"""Each frame comes with the second at which it was taken."""

FPS = 10
WIDTH, HEIGHT = 640, 480  # rpicam-vid pads the rows of most other widths
SILENCE = 4.0
"""Seconds without a frame after which a camera counts as lost."""
NO_CAMERA = phrase("No camera found. Plug in a webcam, or a ribbon camera with the power off.")


def lost(message: Words) -> UserError:
    return UserError("camera", message)


class Source(Protocol):
    @property
    def name(self) -> Words: ...

    @property
    def recorded(self) -> bool:
        """True for a recording, which waits for the decoder and ends. A camera does neither."""

    def frames(self, stop: Event) -> Frames:
        """Yield frames until `stop` is set. A fault raises UserError, and the scanner retries."""


@dataclass
class Playback:
    """Plays frames once, losing none however busy the machine is."""

    pictures: Iterable[Frame]
    fps: float = FPS
    paced: bool = True
    """If False, frames go as fast as they are decoded, but are still timed as `fps` to a second."""
    name: Words = phrase("Recording")  # noqa: RUF009 (a Phrase is frozen)
    recorded = True

    def frames(self, stop: Event) -> Frames:
        due = 0.0
        for index, frame in enumerate(self.pictures):
            now = time.monotonic()
            due = max(due + 1 / self.fps, now) if self.paced else now
            if stop.wait(due - now):
                return
            yield frame, index / self.fps
