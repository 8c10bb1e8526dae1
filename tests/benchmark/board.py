"""The kiosk on a slow board, beside release 1.1 in one run. Linux only.

python -m tests.benchmark.board [start] [idle] [labels]

Both kiosks run at once, each with a stand-in ribbon camera that shows the same film.
"""

import math
import os
import random
import shlex
import signal
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path

from terminal.gamefiles import load_demo
from tests.benchmark import rpicam
from tests.benchmark.command import CHECKOUT, python, unpacked
from tests.console import console
from tests.scanner import films, scenes

STARTS, CARDS, IDLE_SECONDS = 9, 10, 30
DISPLAY, DESKTOP = (72, 20), (120, 34)
LABELS = {"Morphine": "morphine#1", "Stimulant": "stimulant#1"}
SLICE = 0.002  # seconds for which a slowed kiosk runs at a go
# Textual redraws everything at each SIGCONT, unless it is blocked.
KIOSK = """
import signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCONT])
from terminal.cli import main
main()
"""


def shoot_films(folder):
    def save(name, things, seconds):
        frames = films.Film(things, seconds, room=films.Room(lux=60))
        data = b"".join(it.tobytes() + bytes(it.size // 2) for it in frames)
        (folder / f"{name}.yuv").write_bytes(data)

    deck, pose = load_demo("en").deck, films.Pose(5, -5, 10, roll=0.4)
    save("empty", [], 2)
    for name, ref in LABELS.items():
        piece = films.Piece(deck.code(ref), scenes.label(deck.code(ref)), 15)
        save(f"{name}-at-once", [films.held(piece, pose, 0, 1)], 1)
        save(f"{name}-by-hand", [films.held(piece, pose, films.REACH, 1)], 1 + 2 * films.REACH)
    command = shlex.join([sys.executable, rpicam.__file__, str(folder)])
    (folder / "rpicam-vid").write_text(f'#!/bin/sh\nexec {command} "$@" 2>/dev/null\n')
    (folder / "rpicam-vid").chmod(0o755)
    os.environ["PATH"] = f"{folder}:{os.environ['PATH']}"
    cue(folder, "empty")


def cue(folder, film):
    now = time.monotonic()
    (folder / "next").write_text(f"{film} {now}")
    (folder / "next").replace(folder / "cue")
    return now


@contextmanager
def kiosks(releases, folder, size):
    with ExitStack() as stack:
        screens = []
        for release in releases:
            data = stack.enter_context(tempfile.TemporaryDirectory(dir=folder))
            words = [sys.executable, "-c", KIOSK, "--camera", "pi", "--lang", "en", "--data", data]
            with chdir(release):
                screens.append(stack.enter_context(console(words, size)))
            screens[-1].wait_for("●")
        yield screens


def each(screens, act):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(act, screens))


@contextmanager
def slowed(screen, times):
    """One core, so many times slower: the process is stopped until its CPU time is paid for.

    Time lost to other work on the machine counts as paid, so a load matters little.
    """
    done = threading.Event()

    def brake():
        used, paid_at = screen.cpu_seconds(), time.monotonic()
        while not done.wait(SLICE):
            before, used, now = used, screen.cpu_seconds(), time.monotonic()
            paid_at = max(paid_at, now - times * SLICE) + times * (used - before)
            if paid_at > now:
                screen.process.send_signal(signal.SIGSTOP)
                time.sleep(paid_at - now)
                screen.process.send_signal(signal.SIGCONT)

    thread = threading.Thread(target=brake)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def row(what, form, before, now, target=""):
    cells = what, form.format(before), form.format(now), f"{now / before:.2f}", target
    print(f"| {' | '.join(cells)} |", flush=True)


def start(releases, folder):
    def cost(release, words, text):
        began = time.monotonic()
        with chdir(release), console([sys.executable, *words]) as screen:
            return screen.wait_for(text) - began, screen.cpu_seconds()

    bare = ["-c", "import textual.app, cv2; print('imported', flush=True); input()"]
    for language in ("en", "ru"):
        ratios = [], []
        for _ in range(STARTS):
            imported = cost(CHECKOUT, bare, "imported")
            for age, release in enumerate(releases):
                words = ["-m", "terminal", "--camera", "pi", "--lang", language]
                ours = cost(release, [*words, "--data", folder / f"start-{age}"], "F2")
                ratios[age].append([a / b for a, b in zip(ours, imported, strict=True)])
        for index, clock in enumerate(("time", "CPU")):
            medians = (statistics.median(it[index] for it in runs) for runs in ratios)
            what = f"Start to first screen ({language}), against the bare import: {clock}"
            row(what, "{:.2f}", *medians, "1.6 now")


def idle(releases, folder):
    def share(screen):
        screen.watch(5)
        before = screen.cpu_seconds()
        screen.watch(IDLE_SECONDS)
        return (screen.cpu_seconds() - before) / IDLE_SECONDS

    for size in (DISPLAY, DESKTOP):
        with kiosks(releases, folder, size) as screens:
            what = f"Idle with the viewfinder, {size[0]}×{size[1]}, of a core"
            row(what, "{:.1%}", *each(screens, share), "0.67")


def show_label(screens, folder, name, way, patience):
    """For each screen, seconds from the label's coming to rest until its name and its keys show."""

    def wait(screen):
        since = len(screen.shown)
        try:
            return [screen.wait_for(it, patience, since) - at_rest for it in (f"{name}: V", "Esc")]
        except TimeoutError:
            return [math.inf] * 2

    def go_home(screen):
        screen.watch(max(0, at_rest + 1.5 - time.monotonic()))
        screen.send("\x1b")
        screen.watch(rest)

    rest = patience / 3 + random.uniform(0, 0.2)  # out of step with the frames and the ticks
    at_rest = cue(folder, f"{name}-{way}") + (films.REACH if way == "by-hand" else 0)
    waits = each(screens, wait)
    each(screens, go_home)
    return waits


def labels(releases, folder):
    for times, target in ((10, "0.5"), (25, "none lost")):
        with kiosks(releases, folder, DISPLAY) as screens, ExitStack() as stack:
            each(screens, lambda it: it.watch(3))
            for screen in screens:
                stack.enter_context(slowed(screen, times))
            for way in ("at-once", "by-hand"):
                names = [*LABELS] * (CARDS // 2)
                cards = [show_label(screens, folder, it, way, 3 + times / 4) for it in names]
                named, whole = ([[it[age][n] for it in cards] for age in (0, 1)] for n in (0, 1))
                lost = " and ".join(str(it.count(math.inf)) for it in named)
                what = f"A label, {way.replace('-', ' ')}, at 1/{times} ({lost} of {CARDS} lost)"
                row(what, "{:.2f} s", *map(statistics.median, named), target)
                row("The same, with its buttons", "{:.2f} s", *map(statistics.median, whole))


def main(*names):
    python(CHECKOUT, "-m", "compileall", "-q", "terminal")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        releases = unpacked("1.1", folder), CHECKOUT
        shoot_films(folder)
        print("| Measure | 1.1 | Now | Ratio | Target |\n" + "| --- " * 5 + "|")
        for measure in (start, idle, labels):
            if not names or measure.__name__ in names:
                measure(releases, folder)
    print(f"Load: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main(*sys.argv[1:])
