"""Two sounds that can be told apart in a noisy room, played by whatever the machine has."""

import io
import math
import shutil
import struct
import subprocess
import tempfile
import threading
import wave
from collections.abc import Sequence
from functools import cache

Tune = tuple[tuple[int, float], ...]
"""Notes, each as hertz and seconds. Zero hertz is a rest."""

ACCEPTED: Tune = ((1047, 0.06), (1568, 0.10))  # high and rising
REFUSED: Tune = ((311, 0.14), (0, 0.04), (233, 0.24))  # low and falling

PLAYERS = (("aplay", "-q"), ("pw-play",), ("paplay",), ("afplay",))
_RATE = 22050
_FADE = 0.005  # seconds; a note that starts or stops at full volume clicks
_PATIENCE = 3  # seconds before a stuck player is ended


class Sound:
    def __init__(self, players: Sequence[Sequence[str]] = PLAYERS) -> None:
        self.players = [player for player in players if shutil.which(player[0])]
        self._turn = threading.Lock()
        self._places = threading.Semaphore(2)

    def accepted(self) -> None:
        self._start(ACCEPTED)

    def refused(self) -> None:
        self._start(REFUSED)

    def play(self, tune: Tune) -> bool:
        """Play the tune and wait until it ends. False if no player could play it."""
        try:
            with self._turn, tempfile.NamedTemporaryFile(suffix=".wav") as file:
                file.write(_wav(tune))
                file.flush()
                return any(_succeeds([*player, file.name]) for player in self.players)
        except OSError:
            return False

    def _start(self, tune: Tune) -> None:
        def play() -> None:
            self.play(tune)
            self._places.release()

        # At most one sound plays and one waits. More are dropped: they would come too late.
        if self.players and self._places.acquire(blocking=False):
            threading.Thread(target=play, name="sound", daemon=True).start()


def _succeeds(command: list[str]) -> bool:
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_PATIENCE)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


@cache
def _wav(tune: Tune) -> bytes:
    samples = [
        _sample(hertz, step / _RATE, seconds)
        for hertz, seconds in tune
        for step in range(int(seconds * _RATE))
    ]
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"{len(samples)}h", *samples))
    return content.getvalue()


def _sample(hertz: int, at: float, length: float) -> int:
    phase = math.tau * hertz * at
    volume = 20000 * min(1, at / _FADE, (length - at) / _FADE)
    # The overtone keeps a low note audible on a small speaker.
    return round(volume * (math.sin(phase) + math.sin(3 * phase) / 3))
