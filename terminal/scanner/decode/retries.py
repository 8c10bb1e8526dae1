"""The dearer tries. A settled scene gets one a frame, so all are made within half a second."""

from collections.abc import Callable

import cv2

from terminal.scanner.arrays import Frame
from terminal.scanner.decode.decoders import zbar, zxing
from terminal.scanner.decode.pipeline import sharpened
from terminal.scanner.sighting import Sighting

Retry = Callable[[Frame], list[Sighting]]


def _plain_zxing(picture: Frame) -> list[Sighting]:
    return zxing(picture, thorough=True)


def _enlarged(picture: Frame) -> list[Sighting]:
    """For modules of under two pixels, and for a soft code that is not one of ours."""
    found = zxing(_doubled(sharpened(picture, 3)))
    return [it.scaled(0.5) for it in found] or zxing(sharpened(picture, 7))


def _evenly_lit(picture: Frame) -> list[Sighting]:
    """For a shadow's edge or a reflection across a code."""
    ink = cv2.adaptiveThreshold(
        _doubled(picture), 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 25, 2
    )
    return [it.scaled(0.5) for it in zxing(ink) or zxing(_doubled(sharpened(picture, 5)))]


def _doubled(picture: Frame) -> Frame:
    return cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)


PLAIN: dict[str, Retry] = {"plain zxing-cpp": _plain_zxing, "plain pyzbar": zbar}
"""Whatever these read must reach the kiosk, even from beside a card that has been read."""
RETRIES: dict[str, Retry] = {**PLAIN, "enlarged": _enlarged, "evenly lit": _evenly_lit}
