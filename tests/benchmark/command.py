"""What a command costs against an earlier release, as ratios in one run. Linux only.

python -m tests.benchmark.command [fight] [report]

The releases come from git, and the libraries that only they need from pip. This module imports
nothing of the program's: a child's peak memory is never less than its parent's.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
RELEASES = {"1.0": "23aa217", "1.1": "5f1edd5"}
FIGHTS = 15
FIGHT = ("fight", "--record", "nikita", "nikita/wrestling", "vs", "artur", "artur/brawl")
LONG_JOURNAL = """
import sys
from pathlib import Path
from tests.benchmark.journal import LONG, big_game, played
game, data = map(Path, sys.argv[1:])
played(data, big_game(game, morphine=1000, people=200), LONG)
"""


def python(release, *words):
    """Run Python in a release's folder. Gives its seconds of CPU and its peak in MB."""
    child = subprocess.Popen([sys.executable, *words], cwd=release, stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0, words
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def terminal(release, *words):
    return python(release, "-m", "terminal", *words)


def pins(release):
    lines = (release / "deploy/pins/runtime.txt").read_text().splitlines()
    return {line.partition("==")[0]: line for line in lines}


def unpacked(version, scratch):
    release, archive = scratch / version, scratch / f"{version}.tar"
    subprocess.run(["git", "archive", "-o", archive, RELEASES[version]], cwd=CHECKOUT, check=True)
    subprocess.run(["tar", "-xf", archive, f"--one-top-level={release}"], check=True)
    if dropped := [pin for name, pin in pins(release).items() if name not in pins(CHECKOUT)]:
        python(release, "-m", "pip", "install", "-q", "--no-deps", "--target", release, *dropped)
    python(release, "-m", "compileall", "-q", "terminal")
    return release


def row(what, before, now, target):
    """`before` and `now` hold the cost of each run."""
    cells = []
    for index, form in enumerate(("{:.2f} s", "{:.1f} MB")):
        old, new = (statistics.median(cost[index] for cost in runs) for runs in (before, now))
        cells += form.format(old), form.format(new), f"{new / old:.2f}"
    print(f"| {what} | {' | '.join(cells)} | {target} |", flush=True)


def fight(scratch):
    """Each release plays the game that its own `new` makes, and they take turns."""
    releases = unpacked("1.0", scratch), CHECKOUT
    for language in ("en", "ru"):
        games = [scratch / f"{language}-{age}" for age in ("before", "now")]
        costs = [], []
        for release, game in zip(releases, games, strict=True):
            terminal(release, "new", game, "--lang", language)
        for run in range(FIGHTS):
            for release, game, found in zip(releases, games, costs, strict=True):
                found.append(terminal(release, *FIGHT, "--game", game, "--data", f"{game}-{run}"))
        row(f"`fight --record`, {language}, against 1.0", *costs, "1.3 of each")


def report(scratch):
    """Each release reads its own copy of a journal that release 1.1 wrote."""
    old, game, written = unpacked("1.1", scratch), scratch / "game", scratch / "written"
    python(old, "-c", LONG_JOURNAL, game, written)
    for suffix, target in (("html", "0.5 of the peak"), ("csv", "")):
        costs = []
        for age, release in (("before", old), ("now", CHECKOUT)):
            data = shutil.copytree(written, scratch / f"{age}-{suffix}")
            words = "--game", game, "--data", data, "--out", scratch / f"{age}.{suffix}"
            costs.append([terminal(release, "report", *words)])
        row(f"`report`, {suffix}, 20,000 events, against 1.1", *costs, target)


def main(*names):
    python(CHECKOUT, "-m", "compileall", "-q", "terminal")
    print("| Command | CPU before | Now | Ratio | Peak before | Now | Ratio | Target |")
    print("| --- " * 8 + "|")
    for measure in (fight, report):
        if not names or measure.__name__ in names:
            with tempfile.TemporaryDirectory() as scratch:
                measure(Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
