"""Random games and evenings, against the oracle.

`python -m tests.benchmark.aftermath [EVENINGS [PROCESSES]]` prints how often each thing happened,
and in how many evenings. To see a failure's tables and commands, call `play_evening` with its seed.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.aftermath.evening import play_evening
from tests.aftermath.mechanisms import COMMON, RARE


def play(seed):
    """The evening's tally, and what went wrong if anything did."""
    try:
        return play_evening(seed) + Counter(passed=1), None
    except Exception as error:  # a crash is a failed evening too, and its seed is wanted
        return Counter(), f"{type(error).__name__}: {error}"


def main(evenings=600, processes=2):
    began, total, reached = time.monotonic(), Counter(), Counter()
    with ProcessPoolExecutor(processes) as pool:
        for seed, (tally, failure) in enumerate(pool.map(play, range(evenings))):
            total += tally
            reached.update(set(tally))
            if failure:
                print(f"seed {seed}: {failure}", flush=True)
    passed = total.pop("passed", 0)
    print(f"{'':40}{'times':>10}{'evenings':>10}")
    for name in sorted({*total, *COMMON, *RARE}):
        print(f"{name:40}{total[name]:>10}{reached[name]:>10}")
    print(f"{passed} of {evenings} evenings passed, in {time.monotonic() - began:.0f} s")
    return passed < evenings


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
