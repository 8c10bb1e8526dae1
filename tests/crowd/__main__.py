"""The sly player's long run: `python -m tests.crowd [TURNS [FIRST_SEED]]`."""

import sys
from collections import Counter
from pathlib import Path

from tests.crowd.errands import TRICKS
from tests.crowd.evening import TURNS, evening
from tests.crowd.witness import UNACCOUNTED
from tests.venue.night import scratch_folder


def main(turns=10_000, first_seed=0):
    tally, faults = Counter({UNACCOUNTED: 0}), 0
    for seed, played in enumerate(range(0, turns, TURNS), first_seed):
        with scratch_folder() as folder:
            length = min(TURNS, turns - played)
            for fault in evening(Path(folder), seed, "private", tally, length, TRICKS):
                faults += 1
                print(fault, flush=True)
        so_far = f"{tally['turns']} turns, {faults} faults, {tally[UNACCOUNTED]} unaccounted harms"
        print(so_far, file=sys.stderr)
    for row, count in sorted(tally.items()):
        if count or row == UNACCOUNTED:
            print(f"{row:48}{count:>8}")
    return faults > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
