"""A single picture, with no hurry: every size and treatment, and both decoders."""

from collections.abc import Iterator

import cv2

from terminal.scanner.arrays import Frame
from terminal.scanner.decode import Pipeline, sharpened
from terminal.scanner.decoders import zbar, zxing
from terminal.scanner.presence import Sighting

_WORKING_PIXELS = 4_000_000  # the slower steps see no more than this
_ENLARGED_PIXELS = 1_300_000  # a larger picture has detail enough
_PEN = cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3))


def read_hardest(picture: Frame) -> list[Sighting]:
    found = zxing(picture, thorough=True)
    for scale, sized in _sizes(picture, (1, 0.5, 0.25, 2)):
        seen = Pipeline(hurried=False).read(sized)
        seen += zxing(sharpened(sized, 7), thorough=True) + zbar(sized)
        for it in (it.scaled(1 / scale) for it in seen if it.text is not None):
            # The decoders may differ over a code's encoding, and the first is the better judge.
            if not any(it.covers(other) and other.side < 2 * it.side for other in found):
                found.append(it)
    # These lose track of where a code is, and are too slow to spend on a picture that has read.
    last_tries = (zxing(it, thorough=True) or zbar(it) for it in _treatments(picture))
    return found or next(filter(None, last_tries), [])


def _sizes(picture: Frame, scales: tuple[float, ...]) -> Iterator[tuple[float, Frame]]:
    fitting = min(1, (_WORKING_PIXELS / picture.size) ** 0.5)
    most = max(fitting, (_ENLARGED_PIXELS / picture.size) ** 0.5)
    for scale in (it * fitting for it in scales):
        if scale <= most and scale * min(picture.shape) >= 21:
            how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
            yield scale, cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how)


def _treatments(picture: Frame) -> Iterator[Frame]:
    for _, sized in _sizes(picture, (1, 1.5, 0.7, 2, 0.35, 3, 4)):
        # A code that was cut out of its page has lost its quiet zone.
        framed = cv2.copyMakeBorder(
            sized, 12, 12, 12, 12, cv2.BORDER_CONSTANT, value=int(sized.max())
        )
        smooth = cv2.GaussianBlur(framed, (0, 0), 1.2)
        yield from (framed, smooth, sharpened(framed, 3), sharpened(framed, 7))
        yield sharpened(smooth, 15)
        # Ink that has spread, and ink that is too thin or printed as dots.
        yield from (cv2.dilate(framed, _PEN), cv2.erode(framed, _PEN))
        yield _turned(sharpened(framed, 5))


def _turned(picture: Frame) -> Frame:
    """Finder patterns are sought along rows, so one with a flaw may be found at another angle."""
    height, width = picture.shape
    side = int(0.75 * (width + height))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 40, 1)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    return cv2.warpAffine(picture, turn, (side, side), borderMode=cv2.BORDER_REPLICATE)
