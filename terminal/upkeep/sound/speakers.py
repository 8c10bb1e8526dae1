"""Where sound goes: the system's own output, or the sound cards that LARP_SPEAKER names.

The appliance sets that variable. It has no desktop to choose an output, and ALSA's default is
card 0, which may be a display with no speakers.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Protocol

from terminal.upkeep.sound.tunes import BYTES_A_SECOND, RATE, Tune, samples, wav

PLAYERS = (("aplay", "-q"), ("pw-play",), ("paplay",), ("afplay",))
CARDS = Path("/proc/asound")
WAKING = 1.5  # seconds that a display may take to notice sound
_PATIENCE = 3  # seconds before a stuck player is given up


class Speaker(Protocol):
    @property
    def name(self) -> str:
        """A sound card's name, or nothing for the system's own output."""

    def play(self, tune: Tune) -> bool:
        """Wait until the tune ends. False if it could not be played."""


def chosen_speaker() -> str:
    """`all`, `none`, a card's name, or nothing for the system's own output."""
    return os.environ.get("LARP_SPEAKER", "")


def sound_cards() -> list[str]:
    """Those that can play: a webcam's microphone is a card too."""
    names = []
    for card in sorted({it.parent for it in CARDS.glob("card[0-9]*/pcm*p")}):
        with suppress(OSError):
            names.append((card / "id").read_text(errors="replace").strip())
    return names


def find_speakers() -> list[Speaker]:
    if sys.platform == "win32":
        return [] if chosen_speaker() == "none" else [WindowsOutput()]
    if choice := chosen_speaker().lower():
        return [_card(name) for name in sound_cards() if choice in ("all", name.lower())]
    players = [player for player in PLAYERS if shutil.which(player[0])]
    return [Player("", players)] if players else []


@dataclass(frozen=True)
class Player:
    """Plays a file with the first of these commands that succeeds."""

    name: str
    commands: Sequence[Sequence[str]]

    def play(self, tune: Tune) -> bool:
        try:
            with tempfile.NamedTemporaryFile(suffix=".wav") as file:
                file.write(wav(tune))
                file.flush()
                return any(_succeeds([*command, file.name]) for command in self.commands)
        except OSError:
            return False


if sys.platform == "win32":
    import winsound

    class WindowsOutput:
        name = ""

        def play(self, tune: Tune) -> bool:
            try:
                winsound.PlaySound(wav(tune), winsound.SND_MEMORY | winsound.SND_NODEFAULT)
            except RuntimeError:
                return False
            return True


class Display:
    """An HDMI output, fed silence between tunes: a display swallows the start of each stream."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._tunes: SimpleQueue[tuple[bytes, threading.Event]] = SimpleQueue()
        self._feeder = threading.Thread(target=self._feed, name="display", daemon=True)
        self._feeder.start()

    @property
    def is_open(self) -> bool:
        return self._feeder.is_alive()

    def play(self, tune: Tune) -> bool:
        played, end = threading.Event(), time.monotonic() + WAKING + _PATIENCE
        self._tunes.put((samples(tune), played))
        while not played.wait(0.02):
            if not self.is_open or time.monotonic() > end:
                return False
        return True

    def _feed(self) -> None:
        """Runs at aplay's pace until it ends. Buffers are small, or a tune would wait in them."""
        form = ("-t", "raw", "-f", "S16_LE", "-c", "2", "-r", str(RATE), "--buffer-time=120000")
        command, nowhere = (*_aplay(self.name), *form), subprocess.DEVNULL
        silence = bytes(BYTES_A_SECOND // 20)
        with (
            suppress(OSError),
            subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=nowhere,
                stderr=nowhere,
                bufsize=4096,
                pipesize=4096,
            ) as aplay,
        ):
            assert aplay.stdin
            aplay.stdin.write(silence * round(WAKING * 20))
            while True:
                if self._tunes.empty():
                    aplay.stdin.write(silence)
                else:
                    tune, played = self._tunes.get()
                    aplay.stdin.write(tune + silence * 4)  # so that it has left the buffers
                    played.set()


_displays: dict[str, Display] = {}  # an output opens only once, so doctor shares the kiosk's


def _card(name: str) -> Speaker:
    if "hdmi" not in name.lower():
        return Player(name, [_aplay(name)])
    if name not in _displays or not _displays[name].is_open:
        _displays[name] = Display(name)
    return _displays[name]


def _aplay(card: str) -> tuple[str, ...]:
    # Unlike plughw, sysdefault can convert to the one format that a Pi's HDMI takes.
    return "aplay", "-q", "-D", f"sysdefault:CARD={card}"


def _succeeds(command: list[str]) -> bool:
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_PATIENCE)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0
