"""Two sounds that can be told apart in a noisy room."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from terminal.upkeep.sound.speakers import Speaker, find_speakers
from terminal.upkeep.sound.tunes import ACCEPTED, REFUSED, Tune


class Sound:
    def __init__(self, speakers: Callable[[], Sequence[Speaker]] = find_speakers) -> None:
        self.speakers = speakers  # asked each time, since one may be plugged in during play
        self._turn = threading.Lock()
        self._places = threading.Semaphore(2)
        speakers()  # wakes a display's speakers before the first sound

    def accepted(self) -> None:
        self._start(ACCEPTED)

    def refused(self) -> None:
        self._start(REFUSED)

    def play(self, tune: Tune) -> list[str]:
        """Play on all speakers at once, wait for the end, and name those that took the tune."""
        with self._turn, ThreadPoolExecutor(8, "speaker") as pool:
            playing = [(it.name, pool.submit(it.play, tune)) for it in self.speakers()]
            return [name for name, played in playing if played.result()]

    def _start(self, tune: Tune) -> None:
        def play() -> None:
            # The pool takes no work once Python is on its way out.
            with suppress(RuntimeError):
                self.play(tune)
            self._places.release()

        # At most one sound plays and one waits. More are dropped: they would come too late.
        if self._places.acquire(blocking=False):
            threading.Thread(target=play, name="sound", daemon=True).start()
