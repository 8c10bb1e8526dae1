"""Consecutive frames. Each is read on its own, unless nothing at all has changed."""

import cv2

from terminal.scanner.arrays import Frame
from terminal.scanner.decode import Pipeline
from terminal.scanner.outlines import Survey
from terminal.scanner.presence import Sighting

MAX_SIDE = 1920
MAX_SKIPPED = 19  # unchanged frames in a row; then one is searched, in case a change was missed


class FrameReader:
    def __init__(self, pipeline: Pipeline | None = None) -> None:
        self._pipeline = pipeline or Pipeline()
        self._empty: Frame | None = None  # thumbnail of the last frame searched, if it had no code
        self._skipped = 0

    def read(self, frame: Frame) -> list[Sighting]:
        survey = Survey(frame)
        if max(frame.shape) > MAX_SIDE and min(frame.shape) > 1:
            return self.read(survey.pyramid[2])
        small = survey.pyramid[8]
        if self._empty is not None and self._skipped < MAX_SKIPPED and _alike(self._empty, small):
            self._skipped += 1
            return []
        found = self._pipeline.search(survey)
        self._empty, self._skipped = None if found else small, 0
        return found


def _alike(one: Frame, other: Frame) -> bool:
    """Whether two frames differ only by noise.

    Noise changes every place a little. Anything real changes one place far more.
    """
    if one.shape != other.shape:
        return False
    change = cv2.absdiff(one, other)
    noise = cv2.mean(change)[0]
    return bool(noise < 2.5 and change.max() <= 2 + 5 * noise)
