"""Webcams, videos and folders of pictures, and the source that `--camera` names."""

import errno
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import cv2

from terminal.scanner.arrays import Frame
from terminal.scanner.sighting import Sighting
from terminal.scanner.sources.exposure import Exposure
from terminal.scanner.sources.pictures import SUFFIXES, load_picture
from terminal.scanner.sources.ribbon import RPICAM, RibbonCamera, focused_at
from terminal.scanner.sources.source import (
    FPS,
    HEIGHT,
    WIDTH,
    Frames,
    Playback,
    Source,
    lost,
)
from terminal.wording import UserError, Words, cause_of, phrase

Seen = Callable[[], Sequence[Sighting]]
"""Tells a webcam which codes its last frame showed, so that it can expose for them."""


def source_named(name: str, seen: Seen = tuple) -> Source:
    if name == "auto":
        return AnyCamera(attached_cameras(seen=seen))
    if name == "pi":
        return RibbonCamera()
    if fixed := re.fullmatch(r"pi:([1-9][0-9]{0,2})", name):
        return focused_at(int(fixed[1]))
    if name.isascii() and name.isdigit() and len(name) < 4:
        return Webcam(f"/dev/video{int(name)}" if sys.platform == "linux" else int(name), seen)
    path = Path(name)
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            return _folder(path)
    except OSError as error:
        if name.startswith("/dev/"):
            return Webcam(name, seen)
        raise lost(
            phrase("Cannot open {path}: {cause}.", path=name, cause=cause_of(error))
        ) from None
    if stat.S_ISCHR(mode):
        return Webcam(name, seen)
    if path.suffix.lower() in SUFFIXES and path.suffix.lower() != ".gif":
        return Playback([load_picture(path)], name=path.name)
    return _video(path)


@dataclass
class Webcam:
    device: str | int  # a path on Linux, and a number elsewhere
    seen: Seen = tuple
    recorded = False

    @property
    def name(self) -> Words:
        return phrase("Camera {device}", device=self.device)

    def frames(self, stop: Event) -> Frames:
        capture = self._open()
        # Only Linux gives the exposure settings one meaning for every webcam.
        exposure = Exposure(capture) if isinstance(self.device, str) else None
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
                    if exposure:
                        exposure.suit(self.seen(), now)
        finally:
            if exposure:
                exposure.release()
            capture.release()
        raise lost(phrase("{camera} sends no picture. Check its cable.", camera=self.name))

    def _open(self) -> cv2.VideoCapture:
        if isinstance(self.device, int):
            capture = cv2.VideoCapture(self.device)
        else:
            self._check_access(self.device)
            capture = cv2.VideoCapture(self.device, cv2.CAP_V4L2)
        if not capture.isOpened():
            raise lost(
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
            raise lost(message) from None


def attached_cameras(
    devices: Path = Path("/sys/class/video4linux"), seen: Seen = tuple
) -> list[Source]:
    """The cameras to try. Webcams come first: whoever plugs one into a Pi means it to be used."""
    if sys.platform != "linux":
        return [Webcam(0)]
    found: list[Source] = []
    for entry in sorted(devices.glob("video*"), key=lambda it: (len(it.name), it.name)):
        bus = str(entry.resolve())
        # A Pi lists its codecs and its ribbon port here too, and they open but never answer.
        if "/usb" in bus or "/platform/" not in bus:
            found.append(Webcam(f"/dev/{entry.name}", seen))
    return [*found, RibbonCamera()] if shutil.which(RPICAM[0]) else found


@dataclass
class AnyCamera:
    """The first camera that gives a picture."""

    cameras: Sequence[Source]
    name: Words = ""
    recorded = False

    def frames(self, stop: Event) -> Frames:
        troubles = []
        for camera in self.cameras:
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
        raise troubles[0] if troubles else lost(phrase("No camera found. Plug in a webcam."))


def _folder(path: Path) -> Playback:
    files = sorted(
        file
        for file in path.iterdir()
        if file.suffix.lower() in SUFFIXES and not file.name.startswith(".")
    )
    if not files:
        raise lost(phrase("There are no pictures in {path}.", path=path))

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
        raise lost(phrase("{path} is not a video that can be played.", path=path))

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
