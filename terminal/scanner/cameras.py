"""Webcams, ribbon cameras, videos and folders of pictures, as `--camera` names them."""

import errno
import os
import select
import shutil
import stat
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import cv2
import numpy as np

from terminal.scanner.arrays import Frame
from terminal.scanner.pictures import SUFFIXES, load_picture
from terminal.scanner.source import FPS, SILENCE, Frames, Playback, Source
from terminal.wording import UserError, Words, cause_of, phrase

WIDTH, HEIGHT = 640, 480  # rpicam-vid pads the rows of most other widths
RPICAM = (
    *("rpicam-vid", "-t", "0", "-n", "-v", "0", "--codec", "yuv420", "--flush", "-o", "-"),
    *("--width", str(WIDTH), "--height", str(HEIGHT), "--framerate", str(FPS)),
    *("--autofocus-mode", "continuous", "--autofocus-range", "macro"),  # fixed lenses ignore it
)


def source_named(name: str) -> Source:
    if name == "auto":
        return AnyCamera()
    if name == "pi":
        return RibbonCamera()
    if name.isascii() and name.isdigit() and len(name) < 4:
        return Webcam(f"/dev/video{int(name)}" if sys.platform == "linux" else int(name))
    path = Path(name)
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            return _folder(path)
    except OSError as error:
        if name.startswith("/dev/"):
            return Webcam(name)
        raise _lost(
            phrase("Cannot open {path}: {cause}.", path=name, cause=cause_of(error))
        ) from None
    if stat.S_ISCHR(mode):
        return Webcam(name)
    if path.suffix.lower() in SUFFIXES and path.suffix.lower() != ".gif":
        return Playback([load_picture(path)], name=path.name)
    return _video(path)


@dataclass
class Webcam:
    device: str | int
    recorded = False

    @property
    def name(self) -> Words:
        return phrase("Camera {device}", device=self.device)

    def frames(self, stop: Event) -> Frames:
        capture = self._open()
        try:
            due = 0.0
            # Grab every frame, so that the driver's queue stays fresh. Convert only FPS a second.
            while not stop.is_set() and capture.grab():
                now = time.monotonic()
                if now >= due:
                    due = max(due, now - 0.5 / FPS) + 1 / FPS
                    ok, picture = capture.retrieve()
                    if ok:
                        yield _grey(picture), now
        finally:
            capture.release()
        raise _lost(phrase("{camera} sends no picture. Check its cable.", camera=self.name))

    def _open(self) -> cv2.VideoCapture:
        if isinstance(self.device, int):
            capture = cv2.VideoCapture(self.device)
        else:
            self._check_access(self.device)
            capture = cv2.VideoCapture(self.device, cv2.CAP_V4L2)
        if not capture.isOpened():
            raise _lost(
                phrase("{camera} will not open. Is another program using it?", camera=self.name)
            )
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
        return capture

    def _check_access(self, device: str) -> None:
        """Raise a clear error if the device cannot be opened. OpenCV never says why it failed."""
        try:
            os.close(os.open(device, os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY))
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EPERM):
                message = phrase(
                    "{camera} is closed to this user. Add the user to the group “video”.",
                    camera=self.name,
                )
            else:
                message = phrase("{camera} is not plugged in.", camera=self.name)
            raise _lost(message) from None


@dataclass
class RibbonCamera:
    """A Pi's ribbon camera. OpenCV cannot read it, so raw frames are piped from rpicam-vid."""

    command: Sequence[str] = RPICAM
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
            )
        except OSError:
            raise _lost(
                phrase("A ribbon camera needs rpicam-vid: sudo apt install rpicam-apps-lite")
            ) from None
        with process:
            try:
                yield from self._read(process, stop)
            finally:
                process.kill()

    def _read(self, process: "subprocess.Popen[bytes]", stop: Event) -> Frames:
        assert process.stdout is not None
        assert process.stderr is not None
        size = WIDTH * HEIGHT * 3 // 2  # the grey plane, then the colour
        pipes, data, said = [process.stdout, process.stderr], bytearray(), b""
        # When the sensor times out rpicam-vid retries for ever, so silence is the only sign.
        deadline = time.monotonic() + 2 * self.silence  # it is slow to start
        while pipes and not stop.is_set():
            for pipe in select.select(pipes, [], [], 0.1)[0]:
                chunk = pipe.read(size - len(data) if pipe is process.stdout else 4096)
                if not chunk:
                    pipes.remove(pipe)
                elif pipe is process.stdout:
                    data += chunk
                else:
                    said = (said + chunk)[-4096:]
            now = time.monotonic()
            if len(data) == size:
                yield np.frombuffer(data, np.uint8, WIDTH * HEIGHT).reshape(HEIGHT, WIDTH), now
                data, deadline = bytearray(), time.monotonic() + self.silence
            elif now > deadline:
                raise _lost(phrase("{camera} sends no picture. Check its cable.", camera=self.name))
        last_line = said.decode(errors="replace").strip().rpartition("\n")[2][:100]
        why = last_line or phrase("no reason given")
        raise _lost(phrase("The ribbon camera stopped ({why}). Check its cable.", why=why))


def attached_cameras(devices: Path = Path("/sys/class/video4linux")) -> list[Source]:
    """The cameras to try. Webcams come first: whoever plugs one into a Pi means it to be used."""
    if sys.platform != "linux":
        return [Webcam(0)]
    found: list[Source] = []
    for entry in sorted(devices.glob("video*"), key=lambda it: (len(it.name), it.name)):
        bus = str(entry.resolve())
        # A Pi lists its codecs and its ribbon port here too, and they open but never answer.
        if "/usb" in bus or "/platform/" not in bus:
            found.append(Webcam(f"/dev/{entry.name}"))
    return [*found, RibbonCamera()] if shutil.which(RPICAM[0]) else found


@dataclass
class AnyCamera:
    """The first camera that gives a picture."""

    cameras: Sequence[Source] | None = None
    name: Words = ""
    recorded = False

    def frames(self, stop: Event) -> Frames:
        troubles = []
        for camera in self.cameras or attached_cameras():
            with closing(camera.frames(stop)) as frames:
                try:
                    first = next(frames, None)
                except UserError as trouble:
                    troubles.append(trouble)
                    continue
                self.name = camera.name
                yield from [first] if first else []
                yield from frames
                return
        raise troubles[0] if troubles else _lost(phrase("No camera found. Plug one in."))


def _folder(path: Path) -> Playback:
    files = sorted(
        file
        for file in path.iterdir()
        if file.suffix.lower() in SUFFIXES and not file.name.startswith(".")
    )
    if not files:
        raise _lost(phrase("There are no pictures in {path}.", path=path))

    def pictures() -> Iterator[Frame]:
        for file in files:
            try:
                yield load_picture(file)
            except UserError:
                continue  # skip an unreadable picture and play the rest

    return Playback(pictures(), name=path.name)


def _video(path: Path) -> Playback:
    # An absolute path is never taken for a URL. OpenCV crashes on a name that is not Unicode.
    name = str(path.absolute())
    readable = path.is_file() and name.encode(errors="replace").decode() == name
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG) if readable else cv2.VideoCapture()
    if not capture.isOpened():
        raise _lost(phrase("{path} is not a video that can be played.", path=path))

    def pictures() -> Iterator[Frame]:
        try:
            while (read := capture.read())[0]:
                yield _grey(read[1])
        finally:
            capture.release()

    fps = capture.get(cv2.CAP_PROP_FPS)
    return Playback(pictures(), fps if 0 < fps <= 240 else FPS, name=path.name)


def _grey(picture: Frame) -> Frame:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) if picture.ndim == 3 else picture


def _lost(message: Words) -> UserError:
    return UserError("camera", message)
