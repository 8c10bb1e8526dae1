"""What would help a code that is seen but will not read."""

import cv2
import numpy as np

from terminal.scanner.arrays import Array, Frame
from terminal.scanner.decode.outlines import square
from terminal.scanner.sighting import Sighting
from terminal.wording import Phrase, phrase

MORE_LIGHT = phrase("More light, please")
GLARE = phrase("Tilt the card out of the glare")
CLOSER = phrase("Bring the card closer")
STEADIER = phrase("Hold the card flat and steady")

BURNT = 250
"""The grey from which the sensor tells no more."""
_UNKNOWN_SIDE = 80  # pixels, for a code that cannot be made out
_SPECKS = 10  # of ink, at least, in a code that is burnt out


def hint_for(shades: Array, axes: Array) -> Phrase:
    """`shades` are the greys of the modules, and `axes` a module's two sides in pixels."""
    if shades.max() < 90:
        return MORE_LIGHT
    if (shades >= BURNT).mean() > 0.02:
        return GLARE
    return CLOSER if np.linalg.norm(axes, axis=1).max() < 2 else STEADIER


def burnt_out(picture: Frame, shrink: int) -> Sighting | None:
    """Print so overexposed that only specks of its ink are left, and no code can be made out.

    A lamp or a window is as white, but has no specks.
    """
    white = cv2.inRange(picture, BURNT, 255)
    if not 200 < cv2.countNonZero(white) < 0.7 * white.size:
        return None
    specks = cv2.morphologyEx(white, cv2.MORPH_BLACKHAT, square(15))
    _, _, _, (x, y) = cv2.minMaxLoc(cv2.blur(specks, (25, 25)))
    near = np.s_[max(0, y - 25) : y + 25, max(0, x - 25) : x + 25]
    dark = cv2.morphologyEx(picture[near], cv2.MORPH_BLACKHAT, square(5))
    ink = cv2.bitwise_and(cv2.inRange(dark, 12, 255), specks[near])
    count = cv2.connectedComponents(ink, connectivity=4)[0]
    return Sighting(x * shrink, y * shrink, _UNKNOWN_SIDE, hint=GLARE) if count > _SPECKS else None


def newly_white(before: Frame, now: Frame, shrink: int) -> list[Sighting]:
    """Paper so overexposed that nothing is left on it. Unlike a lamp, it was not there before."""
    lamps = cv2.dilate(cv2.inRange(before, BURNT - 30, 255), square(5))
    white = cv2.moments(cv2.subtract(cv2.inRange(now, BURNT, 255), lamps), binaryImage=True)
    if not 0.01 < white["m00"] / now.size < 0.7:
        return []
    x, y = (shrink * white[it] / white["m00"] for it in ("m10", "m01"))
    return [Sighting(x, y, _UNKNOWN_SIDE, hint=GLARE)]
