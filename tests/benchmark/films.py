"""The live path on films of a tray: cards read, and CPU time beside two plain decoders.

python -m tests.benchmark.films [--takes N] [--turns N] [--seed N]
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from itertools import count, islice
from pathlib import Path

from tests.benchmark.scanner import LIVE, judged, plain_readers, show  # isort: skip (before numpy)

from terminal.scanner import Playback, Scanner, native
from terminal.scanner.sources.source import FPS
from terminal.scanner.tracking.watch import Watch
from tests.scanner.printed import printed_pieces
from tests.scanner.trays import COVERINGS, HARDSHIPS, Props, evening
from tests.scanner.watching import watch

BATCH = 90  # frames that each reader takes at a go: all meet the same load on the machine
ALONE = "live path without its threads"


def scores(make, pieces, seeds):
    """The takes that give exactly the cards shown, and the texts given that were never shown."""
    right = wrong = 0
    for seed in seeds:
        film, shown = make(Props(pieces, seed))
        cards = watch(film).cards
        right += cards == shown
        wrong += len(set(cards) - set(shown))
    return right, wrong


def cpu_seconds(film):
    """Each reader's CPU time, and the cards that the real scanner gave, with its threads.

    Every reader gets its own copy of each frame, as it would from a camera.
    """
    seconds, cards, alone, clock = Counter(), [], Watch(), count(0, 1 / FPS)
    readers = {name: plain_readers()[name] for name in ("zxing-cpp", "pyzbar")}
    readers[ALONE] = lambda frame: alone.see(frame, next(clock))

    def frames():
        rest = iter(film)
        while True:
            began = time.thread_time()
            batch = list(islice(rest, BATCH))
            for name, read in readers.items():
                start = time.thread_time()
                for frame in batch:
                    read(frame.copy())
                seconds[name] += time.thread_time() - start
            seconds[LIVE] -= time.thread_time() - began  # none of that was the scanner's work
            if not batch:
                return
            yield from (frame.copy() for frame in batch)

    scanner = Scanner(Playback(frames(), paced=False), cards.extend)
    start = time.process_time()  # counts every thread
    scanner.start()
    while scanner.status.state != "ended":
        time.sleep(1)
    seconds[LIVE] += time.process_time() - start
    scanner.stop()
    return seconds, cards


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--takes", type=int, default=20, help="of each film")
    parser.add_argument("--turns", type=int, default=40, help="in the evening, of 9 seconds each")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    native.prepare()
    with tempfile.TemporaryDirectory() as folder:
        pieces = list(printed_pieces(Path(folder)))
    first, goals = args.seed * 10**6, []

    film, shown = evening(Props(pieces, first), args.turns)
    seconds, cards = cpu_seconds(film)
    show("CPU in an evening", *seconds)
    show("A frame", *(f"{1000 * it / (FPS * film.seconds):.3f} ms" for it in seconds.values()))
    goals.append(("Every card of the evening counts once", cards == shown, ">=", 1))
    goals.append(("CPU against zxing-cpp", seconds[LIVE] / seconds["zxing-cpp"], "<=", 1))
    goals.append(("CPU against pyzbar", seconds[LIVE] / seconds["pyzbar"], "<=", 0.1))

    if args.takes:
        show("Film", f"Right of {args.takes}", "Wrong reads")
        table = []
        for title, make in (HARDSHIPS | COVERINGS).items():
            table.append(scores(make, pieces, range(first, first + args.takes)))
            show(title, *table[-1])
        goals.append(("The worst film", min(it[0] for it in table) / args.takes, ">=", 0.95))
        goals.append(("Wrong reads", sum(it[1] for it in table), "<=", 0))
    return judged(goals)


if __name__ == "__main__":
    sys.exit(main())
