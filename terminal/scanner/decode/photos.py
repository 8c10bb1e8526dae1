"""A single picture, with no hurry: every size and treatment, and both decoders."""

from collections.abc import Iterator

import cv2

from terminal.scanner.arrays import Frame
from terminal.scanner.decode.decoders import zbar, zxing
from terminal.scanner.decode.pipeline import Pipeline, sharpened
from terminal.scanner.sighting import Sighting

_WORKING_PIXELS = 4_000_000  # a larger picture is shrunk to this for the slower steps
_ENLARGED_PIXELS = 1_300_000  # no picture is enlarged beyond this: it has enough detail
_PEN = cv2.getStructuringElement(cv2.MORPH_RECT, (3, 3))


def read_hardest(picture: Frame) -> list[Sighting]:
    found = zxing(picture, thorough=True)
    for scale, sized in _sizes(picture, (1, 0.5, 0.25, 2)):
        seen = Pipeline(hurried=False).read(sized)
        seen += zxing(sharpened(sized, 7), thorough=True) + zbar(sized)
        for it in (it.scaled(1 / scale) for it in seen if it.text is not None):
            # Keep the first reading of each code: later decoders may get its encoding wrong.
            if not any(it.covers(other) and other.side < 2 * it.side for other in found):
                found.append(it)
    # The treatments run only if nothing has been read: they are slow, and lose a code's position.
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
        # Thin the ink in case it has spread; thicken it in case it is too thin or dotted.
        yield from (cv2.dilate(framed, _PEN), cv2.erode(framed, _PEN))
        yield _turned(sharpened(framed, 5))


def _turned(picture: Frame) -> Frame:
    """Rotate the picture by 40°.

    Decoders seek finder patterns along rows, so a flawed one may be found at another angle.
    """
    height, width = picture.shape
    side = int(0.75 * (width + height))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 40, 1)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    return cv2.warpAffine(picture, turn, (side, side), borderMode=cv2.BORDER_REPLICATE)
