"""The kiosk's two tunes, as samples."""

import io
import math
import struct
import wave
from functools import cache

Tune = tuple[tuple[int, float], ...]
"""Notes, each as hertz and seconds. Zero hertz is a rest."""

ACCEPTED: Tune = ((1047, 0.06), (1568, 0.10))  # high and rising
REFUSED: Tune = ((311, 0.14), (0, 0.04), (233, 0.24))  # low and falling

# 16-bit stereo at this rate is what every HDMI display takes.
RATE = 48000
BYTES_A_SECOND = RATE * 4
_FADE = 0.005  # seconds; a note that starts or stops at full volume clicks


@cache
def samples(tune: Tune) -> bytes:
    return b"".join(
        struct.pack("<h", _sample(hertz, step / RATE, seconds)) * 2
        for hertz, seconds in tune
        for step in range(int(seconds * RATE))
    )


def wav(tune: Tune) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples(tune))
    return content.getvalue()


def _sample(hertz: int, at: float, length: float) -> int:
    phase = math.tau * hertz * at
    volume = 20000 * min(1, at / _FADE, (length - at) / _FADE)
    # The overtone keeps a low note audible on a small speaker.
    return round(volume * (math.sin(phase) + math.sin(3 * phase) / 3))
