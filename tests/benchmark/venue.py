"""Simulated nights at a venue: `python -m tests.benchmark.venue [NIGHTS]`.

The kinds with no exact answer get a quarter as many.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.venue.night import KINDS, Broken, play_night, scratch_folder

ROWS = (
    "nights",
    "passed",
    "same as the oracle",
    "events",
    "boots",
    "boots never set",
    "power cuts",
    "clones",
    "syncs",
    "settings",
    "slips",
    "undos",
    "overrules",
    "dated",
    "actions",
    "skills",
    "rulings checked",
    "wounds on armour",
    "chains",
    "given by when",
    "bled out",
    "first aid",
    "killed",
    "brought back",
)


def play(kind, seed):
    """The night's tally, and what went wrong if anything did."""
    with scratch_folder() as folder:
        try:
            return play_night(kind, seed, folder) + Counter(nights=1, passed=1), None
        except Broken as broken:
            return Counter(nights=1), str(broken)
        except Exception as error:  # a crash is a failed night too, and its seed is wanted
            return Counter(nights=1), repr(error)


def main(nights=1000):
    began = time.monotonic()
    totals = {kind: Counter() for kind in KINDS}
    with ProcessPoolExecutor(2) as pool:
        for kind in KINDS:
            seeds = range(nights if kind == "exact" else nights // 4)
            for seed, (tally, failure) in enumerate(pool.map(partial(play, kind), seeds)):
                totals[kind] += tally
                if failure:
                    print(f"{kind}, seed {seed}: {failure}", flush=True)
    print(f"{'':20}" + "".join(f"{kind:>10}" for kind in KINDS))
    for row in ROWS:
        print(f"{row:20}" + "".join(f"{totals[kind].get(row, '-'):>10}" for kind in KINDS))
    print(f"{time.monotonic() - began:.0f} s")
    return any(it["passed"] < it["nights"] for it in totals.values())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
