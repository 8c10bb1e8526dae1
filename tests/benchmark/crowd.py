"""A crowd at the kiosk, and what each action takes: `python -m tests.benchmark.crowd [TURNS]`.

A game whose badges are proof gets a quarter as many turns.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.crowd.effort import ACTIONS, effort
from tests.crowd.evening import TURNS, evening
from tests.venue.night import scratch_folder
from tests.ward import GAME, PROOF, Ward

PROMISES = ("meant", "harm", "secret", "served")


def play(proof, seed):
    tally = Counter()
    with scratch_folder() as folder:
        return list(evening(Path(folder), seed, proof, tally)), tally


def crowds(turns):
    """Returns the number of faults."""
    totals = {"private": Counter(), "badge": Counter()}
    with ProcessPoolExecutor(2) as pool:
        for proof, share in (("private", turns), ("badge", turns // 4)):
            for faults, tally in pool.map(partial(play, proof), range(-(-share // TURNS))):
                totals[proof].update(tally)
                totals[proof].update(f"faults: {fault.promise}" for fault in faults)
                for fault in faults:
                    print(fault, flush=True)
    faults = [f"faults: {promise}" for promise in PROMISES]
    print(f"\n{'proof':32}" + "".join(f"{proof:>10}" for proof in totals))
    for row in (*sorted(totals["private"].keys() - faults), *faults):
        print(f"{row:32}" + "".join(f"{tally[row]:>10}" for tally in totals.values()))
    return sum(tally[row] for tally in totals.values() for row in faults)


def efforts():
    """Returns the number of actions that have grown by more than one key."""
    print("\n| Scans + keys | 1.0 | Now | Now, with proof |\n| --- | --- | --- | --- |")
    grown = 0
    for action in ACTIONS:
        counts = [action.in_1_0]
        for game in (GAME, PROOF):
            with scratch_folder() as folder:
                counts.append(effort(Ward(Path(folder), game), action))
        grown += max(keys for _, keys in counts) > action.in_1_0[1] + 1
        print(f"| {action.name} | " + " | ".join(f"{s} + {k}" for s, k in counts) + " |")
    print(f"\ngrown by more than one key: {grown}")
    return grown


def main(turns=10_000):
    began = time.monotonic()
    failures = crowds(turns) + efforts()
    print(f"{time.monotonic() - began:.0f} s")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
