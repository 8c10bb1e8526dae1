"""Simulated nights at a venue: `python -m tests.benchmark.venue [NIGHTS [KIND...]]`.

The kinds with no exact answer get a quarter as many. `life` is a game with true clocks, edits,
pauses and runs; all that was counted in it is printed. `--processes 1` leaves a core free.
"""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.venue.life.night import play_life
from tests.venue.night import KINDS, Broken, play_night, scratch_folder

LIFE = "life"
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
    night = play_life if kind == LIFE else partial(play_night, kind)
    with scratch_folder() as folder:
        try:
            return night(seed, folder) + Counter(nights=1, passed=1), None
        except Broken as broken:
            return Counter(nights=1), str(broken)
        except Exception as error:  # a crash is a failed night too, and its seed is wanted
            return Counter(nights=1), repr(error)


def report(totals):
    if kinds := [it for it in totals if it != LIFE]:
        print(f"{'':20}" + "".join(f"{kind:>10}" for kind in kinds))
        for row in ROWS:
            print(f"{row:20}" + "".join(f"{totals[kind].get(row, '-'):>10}" for kind in kinds))
    if life := totals.get(LIFE):
        print(f"{'':40}{LIFE:>10}")
        for row in [*ROWS[:3], *sorted(life.keys() - ROWS[:3])]:
            print(f"{row:40}{life[row]:>10}")


def main(nights, kinds, processes):
    began = time.monotonic()
    totals = {kind: Counter() for kind in kinds}
    with ProcessPoolExecutor(processes) as pool:
        for kind in kinds:
            seeds = range(nights if kind in ("exact", LIFE) else nights // 4)
            for seed, (tally, failure) in enumerate(pool.map(partial(play, kind), seeds)):
                totals[kind] += tally
                if failure:
                    print(f"{kind}, seed {seed}: {failure}", flush=True)
    report(totals)
    print(f"{time.monotonic() - began:.0f} s")
    return any(it["passed"] < it["nights"] for it in totals.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nights", nargs="?", type=int, default=1000)
    parser.add_argument("kinds", nargs="*", default=[*KINDS, LIFE])
    parser.add_argument("--processes", type=int, default=2)
    sys.exit(main(**vars(parser.parse_args())))
