"""What a long journal costs: recording an event, starting, and memory.

With the argument `reacting`, the game also has moments, branches and changes.
"""

import itertools
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path

from terminal.journal import Journal
from terminal.journal.files import RECORDS_PER_FILE
from terminal.rules.secrets.seen import Viewer
from tests.computer import Board
from tests.console import seconds_until
from tests.journal.playing import EFFECTS, REACTING, big_game, bout_of, play, terminal_at

LONG, SHORT, STARTS = 20_000, 100, 7
MEMORY = Path("/dev/shm")


def played(data, folder, events):
    """A referee that has seen so many events, the last of them before the present."""
    board = Board(datetime.now(UTC).replace(microsecond=0) - timedelta(days=1, seconds=15 * events))
    # Play in memory, which is quicker, and measure on the disk.
    with tempfile.TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None) as scratch:
        journal, referee = terminal_at(Path(scratch) / "bar", folder, board)
        chance = random.Random(1)
        while len(journal.events) < events:
            board.wait(seconds=10)
            play(referee, chance)
        shutil.copytree(journal.folder, data)
    return terminal_at(data, folder, board)[1], board


def recording(referee, board):
    """Seconds to rule on a duel and record its wound, at every length of a file."""
    people = list(referee.game.characters.values())[:2]
    for _ in range(RECORDS_PER_FILE):
        board.wait(minutes=2)
        for character in people:
            referee.people.change_health(character, 3)
        start = time.perf_counter()
        referee.fights.play_out(bout_of(referee, people[0], people[1:]), Viewer.PUBLIC)
        yield time.perf_counter() - start


def command(folder, data, *words):
    return [sys.executable, "-m", "terminal", *words, "--game", folder.path, "--data", data]


def status(folder, data, *, of=("player1",)):
    start = time.perf_counter()
    subprocess.run(command(folder, data, "status", *of), check=True, capture_output=True)
    return time.perf_counter() - start


def sync(folder, data, stick):
    start = time.perf_counter()
    subprocess.run(command(folder, data, "sync", stick), check=True, capture_output=True)
    return time.perf_counter() - start


def desk(folder, data):
    """Seconds for a kiosk's first look at the board and the doubts, and for its next."""
    referee = terminal_at(data, folder, None)[1]
    for _ in range(2):
        start = time.perf_counter()
        referee.people.board(), referee.log.doubts()
        yield time.perf_counter() - start


def kiosk(folder, data):
    """Seconds until the game's title is on the screen."""
    return seconds_until(command(folder, data, "run", "--camera", "none"), folder.game.title)


def megabytes(folder, data):
    tracemalloc.start()
    _, referee = terminal_at(data, folder, None)
    for character in referee.game.characters.values():
        referee.people.see(Viewer.MASTER, character)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / 1e6


def row(what, pairs, target):
    small, large = (statistics.median(times) for times in zip(*pairs, strict=True))
    figures = f"{small * 1000:.1f} ms | {large * 1000:.1f} ms | {large / small:.2f}"
    print(f"| {what} | {figures} | {target} |", flush=True)


def main(root, effects):
    folder = big_game(root / "game", morphine=1000, people=200, effects=effects)
    short, long = played(root / "short", folder, SHORT), played(root / "long", folder, LONG)
    assert len(Journal(root / "long", folder.key, "check").events) >= LONG
    print(f"| Measure | Small | {LONG:,} events | Ratio | Target |")
    row(f"Recording, against {SHORT}", zip(recording(*short), recording(*long), strict=True), 1.5)
    print(f"Journal and state in memory: {megabytes(folder, root / 'long'):.0f} MB")
    empty = (root / f"empty{n}" for n in itertools.count())
    for start in (status, kiosk):
        pairs = [(start(folder, next(empty)), start(folder, root / "long")) for _ in range(STARTS)]
        row(f"Starting {start.__name__}, against empty", pairs, 2)
    pairs = [
        (status(folder, root / "long"), status(folder, root / "long", of=())) for _ in range(STARTS)
    ]
    row("The board of 200, against one status", pairs, 2)
    (stick := root / "stick").mkdir()
    print(f"The first sync: {sync(folder, root / 'long', stick):.1f} s")
    pairs = [
        (status(folder, root / "long"), sync(folder, root / "long", stick)) for _ in range(STARTS)
    ]
    row("A sync with nothing new, against one status", pairs, 2)
    first, again = desk(folder, root / "long")
    print(f"The desk's board and doubts: {first * 1000:.0f} ms, then {again * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), REACTING if "reacting" in sys.argv else EFFECTS)
