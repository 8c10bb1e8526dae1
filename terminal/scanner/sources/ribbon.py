"""A Pi's ribbon camera. OpenCV cannot read it, so raw frames are piped from rpicam-vid."""

import os
import select
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import numpy as np

from terminal.scanner.sources.source import FPS, HEIGHT, NO_CAMERA, SILENCE, WIDTH, Frames, lost
from terminal.wording import phrase

_KEPT = 3  # one frame in so many: focus and exposure settle by frames, so the sensor runs fast
_GREY = WIDTH * HEIGHT
_SIZE = _GREY * 3 // 2  # the grey plane, then the colour
RPICAM = (
    *("rpicam-vid", "-t", "0", "-n", "-v", "0", "--codec", "yuv420", "--flush", "-o", "-"),
    *("--width", str(WIDTH), "--height", str(HEIGHT), "--framerate", str(_KEPT * FPS)),
    # The nearest mode is taken. On Modules 2 and 3 that is the whole sensor, not its middle.
    *("--mode", "1640:1232"),
    *("--exposure", "sport"),  # short, so that a moving card is not blurred
    *("--ev", "-1"),  # paper is lighter than the tray that is metered
)
# A camera with no focus motor ignores the options for one.
AUTOFOCUS = (
    *("--autofocus-mode", "continuous"),
    *("--autofocus-range", "macro", "--autofocus-speed", "fast"),
)


def focused_at(centimetres: int) -> "RibbonCamera":
    dioptres = f"{100 / centimetres:.2f}"
    return RibbonCamera((*RPICAM, "--autofocus-mode", "manual", "--lens-position", dioptres))


@dataclass
class RibbonCamera:
    command: Sequence[str] = (*RPICAM, *AUTOFOCUS)
    silence: float = SILENCE
    name = phrase("Ribbon camera")
    recorded = False

    def frames(self, stop: Event) -> Frames:
        try:
            process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                pipesize=_SIZE,  # a frame in one read
            )
        except OSError:
            raise lost(
                phrase("A ribbon camera needs rpicam-vid: sudo apt install rpicam-apps-lite")
            ) from None
        with process, Path(os.devnull).open("wb") as nowhere:
            try:
                yield from self._read(process, nowhere.fileno(), stop)
            finally:
                process.kill()

    def _read(self, process: "subprocess.Popen[bytes]", nowhere: int, stop: Event) -> Frames:
        assert process.stdout is not None
        assert process.stderr is not None
        pipes, said = [process.stdout, process.stderr], b""
        grey, at = bytearray(_GREY), 0  # `at` counts bytes from the start of a kept frame
        # When the sensor times out rpicam-vid retries for ever, so silence is the only sign.
        deadline = time.monotonic() + 2 * self.silence  # it is slow to start
        while pipes and not stop.is_set():
            for pipe in select.select(pipes, [], [], 0.1)[0]:
                if pipe is process.stderr:
                    count = len(chunk := pipe.read(4096))
                    said = (said + chunk)[-4096:]
                elif at < _GREY:
                    at += (count := os.readv(pipe.fileno(), [memoryview(grey)[at:]]))
                    if at == _GREY:
                        yield np.frombuffer(grey, np.uint8).reshape(HEIGHT, WIDTH), time.monotonic()
                        grey, deadline = bytearray(_GREY), time.monotonic() + self.silence
                else:  # the colour and the dropped frames are never copied out of the kernel
                    count = os.splice(pipe.fileno(), nowhere, _KEPT * _SIZE - at)
                    at = (at + count) % (_KEPT * _SIZE)
                if not count:
                    pipes.remove(pipe)
            if time.monotonic() > deadline:
                raise lost(
                    phrase("The ribbon camera sends no picture. Switch off, and check its cable.")
                )
        if b"no cameras" in said:
            raise lost(NO_CAMERA)
        last_line = said.decode(errors="replace").strip().rpartition("\n")[2][:100]
        why = last_line or phrase("no reason given")
        raise lost(
            phrase("The ribbon camera stopped ({why}). Switch off, and check its cable.", why=why)
        )
