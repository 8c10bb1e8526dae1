"""What a stick that syncs by itself costs a turn."""

import itertools
import os
import statistics
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

import pytest

from terminal.journal import Journal, sync
from terminal.upkeep.sticks import auto_sync, usb
from terminal.upkeep.sticks.auto_sync import WORKING, AutoSync
from tests.benchmark.journal import played, recording
from tests.journal.playing import big_game
from tests.upkeep.standins import Flash, Hub

EVENTS = 5_000  # on each side
SLOW_STICK, SLOW_CARD = 0.25, 0.03  # seconds to write a file
LOOKS = 50


def turns(terminal, go_on):
    """Seconds for each duel and the healing before it: any of their writes may have to wait."""
    duels = itertools.chain.from_iterable(itertools.starmap(recording, itertools.repeat(terminal)))
    while go_on():
        start = time.perf_counter()
        next(duels)
        yield time.perf_counter() - start
        time.sleep(0.2)


def main(root, patch):
    folder = big_game(root / "game", morphine=1000)
    terminal = played(root / "bar", folder, EVENTS)
    played(root / "gate", folder, EVENTS)
    flash, hub = Flash(root, "courier"), Hub(patch)
    sync(Journal(root / "gate", folder.key, "gate"), flash.files)

    def write_slowly(draft, path, rename=os.replace):
        if threading.current_thread() is not threading.main_thread():
            time.sleep(SLOW_STICK if Path(path).is_relative_to(flash.folder) else SLOW_CARD)
        rename(draft, path)

    patch.setattr(os, "replace", write_slowly)
    patch.setattr(auto_sync, "LOOK_EVERY", 0.01)
    sticks = AutoSync(partial(Journal, root / "bar", folder.key, "bar"), folder.fingerprint, print)
    alone = list(itertools.islice(turns(terminal, lambda: True), 30))
    hub.plug_in(flash)
    sticks.start()
    beside = list(turns(terminal, lambda: sticks.status in (None, WORKING)))
    sticks.stop()
    print("| A turn | Median | Longest |")
    for name, times in (("With no stick", alone), ("During the sync", beside)):
        print(f"| {name} | {statistics.median(times) * 1000:.1f} ms | {max(times) * 1000:.0f} ms |")


def looking():
    before = sum(os.times()[:4])
    for _ in range(LOOKS):
        usb.ports.sticks()
    print(f"A look for sticks: {(sum(os.times()[:4]) - before) / LOOKS * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    looking()
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        main(Path(scratch), patch)
