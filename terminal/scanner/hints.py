"""What would help a code that is seen but will not read."""

import numpy as np

from terminal.scanner.arrays import Array
from terminal.wording import Phrase, phrase

MORE_LIGHT = phrase("More light, please")
GLARE = phrase("Tilt the card out of the glare")
CLOSER = phrase("Bring the card closer")
STEADIER = phrase("Hold the card flat and steady")


def hint_for(shades: Array, axes: Array) -> Phrase:
    """`shades` are the greys of the modules, and `axes` a module's two sides in pixels."""
    if shades.max() < 90:
        return MORE_LIGHT
    if np.median(shades) < 235 and (shades > 250).mean() > 0.02:
        return GLARE
    return CLOSER if np.linalg.norm(axes, axis=1).max() < 2 else STEADIER
