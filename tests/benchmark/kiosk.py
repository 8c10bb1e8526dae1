"""The whole kiosk on a pseudo-terminal: latency and memory.

It starts itself a second time as the kiosk, with a simulated camera that plays frames from a file.
"""

import argparse
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

from terminal.gamefiles import load_demo
from terminal.rules.events import Round
from tests.console import console

FPS = 10
SCANS, KEYS = 60, 100
ROUND = ("artem/sambo", "arseny/boxing", "control/confirm", "control/previous", "control/confirm")
ROUND += ("private/artem", "control/back")  # mercy, so that nobody falls
FRAMES_A_ROUND = 80
EMPTY = 8  # exposures of one still scene


class Camera:
    name = "simulated"

    def __init__(self, act, folder):
        self.act, self.folder = act, folder
        self.recorded = act == "night"

    def frames(self, stop):
        import numpy as np  # here, as the scanner's own cameras do

        film = np.load(self.folder / "film.npy")
        empty, cards, noise = itertools.cycle(film[:EMPTY]), film[EMPTY:-2], film[-2:]
        for index in itertools.count():
            frame, now = next(empty), time.monotonic()
            if self.act == "night":
                # Each card for six frames of ten, and as fast as they can be decoded.
                turn, now = index % FRAMES_A_ROUND // 10, index / FPS
                frame = cards[2 + turn] if turn < len(ROUND) and index % 10 < 6 else frame
                if index % 1000 == 0:
                    (self.folder / "progress").write_text(str(index))
            elif stop.wait(-now % (1 / FPS)):
                return
            elif self.act == "labels" and index % 12 < 2:
                frame = cards[index // 12 % 2]
                if index % 12 == 0:
                    (self.folder / "shown").write_text(str(time.monotonic()))
            elif self.act == "noise":
                frame = np.tile(noise[index % 2], (2, 3))
            yield frame.copy(), now if self.recorded else time.monotonic()


def be_the_kiosk(act, folder):
    from terminal.cli.run import run_kiosk
    from terminal.cli.session import Session

    if act == "night":
        from terminal.station.engine import pace

        pace.GUARD = pace.MASHING = 0  # its cards come much faster than a hand could show them
    run_kiosk(Session(data=folder / act, lang="en"), Camera(act, folder))


def shoot_film(folder):
    import numpy as np

    from tests.scanner import scenes

    deck = load_demo("en").deck
    empty = [scenes.render([], exposure=n + 1) for n in range(EMPTY)]
    refs = ("morphine#1", "stimulant#1", *ROUND)
    cards = [scenes.render([scenes.label(deck.code(ref))]) for ref in refs]
    noise = np.random.default_rng(1).integers(0, 256, (2, *empty[0].shape), np.uint8)
    np.save(folder / "film.npy", np.array([*empty, *cards, *noise]))


def kiosk(act, folder):
    return console([sys.executable, "-m", __spec__.name, "--be", act, "--folder", folder])


def percentile_95(seconds):
    return f"{statistics.quantiles(seconds, n=20)[-1] * 1000:.0f} ms"


def latency(folder):
    with kiosk("labels", folder) as screen:
        screen.wait_for("Stimulant: Valid")
        waits = [
            screen.wait_for(f"{name}: Valid") - float((folder / "shown").read_text())
            for name in ("Morphine", "Stimulant") * (SCANS // 2)
        ]
    yield "Frame in to screen updated, 95th percentile", percentile_95(waits), "50 ms"
    for act, what in (("idle", "a still scene"), ("noise", "1920×960 frames of noise")):
        with kiosk(act, folder) as screen:
            screen.wait_for("●")
            waits = []
            for label in ("English", "Русский") * (KEYS // 2):
                screen.watch(0.13)
                pressed = time.monotonic()
                screen.send("\x1bOQ")  # F2, which redraws the whole screen
                waits.append(screen.wait_for(label) - pressed)
        yield f"Key to screen during {what}, 95th percentile", percentile_95(waits), "no delay"


def memory(folder, frames):
    from terminal.journal import Journal

    sizes, progress = [], folder / "progress"
    with kiosk("night", folder) as screen:
        for mark in (frames // 10, frames // 2, frames):
            while not progress.exists() or int(progress.read_text() or 0) < mark:
                screen.watch(0.5)
            sizes.append(f"{screen.megabytes():.0f}")
        peak = screen.megabytes("VmHWM")
    events = Journal(folder / "night", load_demo("en").key, "bench").events
    rounds = sum(isinstance(event, Round) for event in events)
    assert rounds > frames // FRAMES_A_ROUND // 2, "the cards no longer play their round"
    what = f"Memory after 10%, 50% and all of {frames:,} frames and {rounds:,} rounds"
    yield what, f"{', '.join(sizes)} MB; peak {peak:.0f} MB", "120 MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000)
    parser.add_argument("--be", help=argparse.SUPPRESS)
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.be:
        be_the_kiosk(options.be, options.folder)
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shoot_film(folder)
        print("| Measure | Measured | Target |\n| --- | --- | --- |")
        parts = latency(folder), memory(folder, options.frames)
        for row in itertools.chain(*parts):
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
