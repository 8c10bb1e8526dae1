"""Exposes a webcam for the paper, where its own metering would expose for a dark tray."""

from collections.abc import Sequence
from typing import Protocol

import cv2

from terminal.scanner.decode.hints import GLARE, MORE_LIGHT
from terminal.scanner.sighting import Sighting

_MANUAL, _AUTOMATIC = 1, 3  # V4L2's values; webcams call their automatic mode "aperture priority"
_SHORTEST, _LONGEST = 3, 333  # V4L2 counts in tenths of a millisecond
_STEP = 2.5
_LAG = 0.25  # seconds until a new setting shows in the frames
HOLD = 10.0
"""Seconds with no code in sight after which the webcam meters again: the light may have changed."""


class Controls(Protocol):
    def get(self, setting: int, /) -> float: ...

    def set(self, setting: int, value: float, /) -> bool: ...


class Exposure:
    """Leaves the webcam on automatic until something white fails to read."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._time: float | None = None  # None on automatic
        self._set_at = self._seen_at = -HOLD
        # A webcam keeps its settings, so a kiosk that crashed may have left it on manual.
        controls.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTOMATIC)

    def suit(self, sightings: Sequence[Sighting], at: float) -> None:
        hints = [it.hint for it in sightings]
        if sightings:
            self._seen_at = at
        if at - self._seen_at > HOLD:
            self.release()
        elif at - self._set_at < _LAG:
            return
        elif GLARE in hints:
            time = self._time or self._controls.get(cv2.CAP_PROP_EXPOSURE)
            self._set((time if 0 < time < _LONGEST else _LONGEST) / _STEP, at)
        elif MORE_LIGHT in hints and self._time:
            self._set(self._time * _STEP**0.5, at)

    def release(self) -> None:
        if self._time:
            self._time = None
            self._controls.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTOMATIC)

    def _set(self, time: float, at: float) -> None:
        self._time, self._set_at = min(max(time, _SHORTEST), _LONGEST), at
        self._controls.set(cv2.CAP_PROP_AUTO_EXPOSURE, _MANUAL)
        self._controls.set(cv2.CAP_PROP_EXPOSURE, round(self._time))
