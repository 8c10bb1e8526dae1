"""Checks a terminal before the game starts. Every failure comes with how to fix it."""

import queue
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from terminal.codes import Deck
from terminal.disk import UNFINISHED, write_whole
from terminal.gamefiles import GameFolder, check_game
from terminal.gamefiles.printed import PRINTED_FILE
from terminal.journal import Clock, Journal
from terminal.rules.events import is_silent
from terminal.rules.game import Game
from terminal.rules.lookalikes import alike
from terminal.rules.refusal import Refusal
from terminal.scanner import Scanner, try_decoders
from terminal.upkeep.machine import crashlog
from terminal.upkeep.sound.signals import Sound
from terminal.upkeep.sound.speakers import chosen_speaker, sound_cards
from terminal.upkeep.sound.tunes import ACCEPTED, REFUSED
from terminal.wording import Finding, Words, cause_of, counted, joined, phrase
from terminal.wording.clocks import day_and_time, disagreement

SLOW_CAMERA = 5  # frames a second
LOW_DISK = 100_000_000  # bytes; a long game's journal takes a few million
_CAMERA_PATIENCE = 12  # seconds; a ribbon camera on a small Pi is slow to wake
_PROBLEMS_SHOWN = 5
_MAKE_ROOM = phrase("Free some space, or choose a folder with --data.")
_MOUNTS = Path("/proc/self/mounts")


def examine(
    folder: GameFolder, journal: Journal, scanner: Scanner, concerns: Sequence[Words] = ()
) -> list[Finding]:
    """Run every check. Takes some seconds and plays both sounds. Start `scanner` first."""
    return [
        *examine_machine(scanner),
        check_label(folder.deck),
        *check_clock(journal.clock, folder.game),
        *check_disk(journal.folder),
        *check_game_folder(folder),
        check_name(folder.game, journal.terminal),
        *check_journal(journal, folder.fingerprint),
        *(Finding("warning", it) for it in concerns),
    ]


def examine_machine(scanner: Scanner) -> list[Finding]:
    """Run the checks that need no game: camera, decoders and sound."""
    return [
        check_camera(scanner),
        *check_decoders(try_decoders("0123456789012345")),
        check_sound(Sound()),
    ]


def check_camera(scanner: Scanner, sleep: Callable[[float], None] = time.sleep) -> Finding:
    for _ in range(_CAMERA_PATIENCE * 10):
        if scanner.status.state != "starting":
            break
        sleep(0.1)
    if scanner.status.state == "live":
        sleep(2)  # enough frames to count
    status = scanner.status
    if status.state in ("off", "ended"):
        fix = phrase(
            "Typed codes and USB scanners still work. For a camera, choose one when you start."
        )
        return Finding("warning", status.message, fix)
    if status.state != "live":
        fix = phrase(
            "Plug the camera in again, close any other program that uses it, "
            "or choose another camera when you start."
        )
        return Finding("error", status.message, fix)
    message = phrase(
        "Camera: {name}. Frames a second: {fps}.", name=status.message, fps=round(status.fps)
    )
    if status.fps < SLOW_CAMERA:
        fix = phrase(
            "That is slow. Add light, since cameras slow down in the dark, "
            "and check the power supply and the cooling."
        )
        return Finding("warning", message, fix)
    return Finding("ok", message)


def check_decoders(results: Mapping[str, bool | None]) -> Iterator[Finding]:
    for name, reads in results.items():
        if reads:
            yield Finding("ok", phrase("The decoder {name} reads a test code.", name=name))
        elif reads is None:
            message = phrase("The decoder {name} is missing: fewer hard frames read.", name=name)
            yield Finding("warning", message, _zbar_fix(sys.platform))
        else:
            message = phrase("The decoder {name} cannot read a test code.", name=name)
            yield Finding("error", message, phrase("Install larp-terminal again."))


def _zbar_fix(system: str) -> Words:
    if system == "win32":  # pyzbar brings the library there, but not what it was built with
        return phrase("Install Microsoft's Visual C++ 2013 Redistributable (x64).")
    if system == "darwin":
        return phrase("Run `brew install zbar`.")
    return phrase("Run `sudo apt install libzbar0`.")


def _scan_sample(text: str) -> Sequence[str]:
    """Draw the text as a QR code and scan it back.

    Uses a separate scanner, because the kiosk would take the sample for a player's card.
    """
    seen: queue.Queue[tuple[str, ...]] = queue.Queue()
    scanner = Scanner("none", seen.put)
    scanner.start()
    try:
        scanner.show(text)
        return seen.get(timeout=10)
    except queue.Empty:
        return ()
    finally:
        scanner.stop()


def check_label(deck: Deck, read: Callable[[str], Sequence[str]] = _scan_sample) -> Finding:
    """Check that a card's code, drawn as a picture, scans back as the same card."""
    card = next((it for it in deck.cards if it.kind == "drug"), deck.cards[0])
    try:
        if [deck.read(text) for text in read(deck.code(card.ref))] == [card]:
            return Finding("ok", phrase("A sample label, {ref}, reads back.", ref=card.ref))
    except Refusal:
        pass
    message = phrase("A sample label, {ref}, does not read back.", ref=card.ref)
    return Finding("error", message, phrase("Install larp-terminal again."))


def check_sound(sound: Sound) -> Finding:
    choice = chosen_speaker()
    if choice == "none":
        return Finding("ok", phrase("Sound is turned off."))
    if not (choice or sound.speakers()):
        fix = phrase("Run `sudo apt install alsa-utils`, or play without sound.")
        return Finding("warning", phrase("No sound: there is no program to play it."), fix)
    played = sound.play(ACCEPTED) and sound.play(REFUSED)
    if not played:
        return Finding("warning", phrase("No sound: no audio device would play."), _sound_fix())
    if not choice:
        message = phrase("Two sounds were played. If you heard none, turn the volume up.")
    else:
        message = phrase(
            "Two sounds were played on: {names}. If you heard none, turn the volume up.",
            names=joined(played),
        )
    return Finding("ok", message)


def _sound_fix() -> Words:
    if not chosen_speaker():
        return phrase("Plug in a speaker and choose it as the system's output, or play without.")
    if chosen_speaker() == "all":
        return phrase("Plug in a USB speaker, or play without sound.")
    return phrase(
        "The chosen speaker is {name}. Plug it in, or install again with --speaker and one of: "
        "{names}.",
        name=chosen_speaker(),
        names=joined(["all", *sound_cards()]),
    )


def check_clock(clock: Clock, game: Game) -> Iterator[Finding]:
    now = day_and_time(game, clock.now())
    if clock.confirmed:
        yield Finding("ok", phrase("The clock says {time}. Compare it with yours.", time=now))
    else:
        message = phrase("The clock says {time}, but nobody has confirmed it.", time=now)
        yield Finding("warning", message, phrase("Confirm or set it at the master's desk."))
    for other in clock.disagreements():
        yield Finding("warning", disagreement(*other))


def check_name(game: Game, terminal: str) -> Finding:
    message = phrase("This terminal is called {name}.", name=terminal)
    host = terminal.rpartition("-")[0]
    if host and any(alike(it.terminal, host) for it in game.drugs.values()):
        fix = phrase("Labels for “{name}” do not work here. If they should, use --name.", name=host)
        return Finding("warning", message, fix)
    return Finding("ok", message)


def check_disk(folder: Path, mounts: Path = _MOUNTS, low: int = LOW_DISK) -> Iterator[Finding]:
    probe = folder / f".doctor{UNFINISHED}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(probe, bytes(100_000))
        probe.unlink(missing_ok=True)
        free = shutil.disk_usage(folder).free
    except OSError as error:
        message = phrase("Nothing can be saved in {path}: {why}.", path=folder, why=cause_of(error))
        yield Finding("error", message, _MAKE_ROOM)
        return
    message = phrase("The disk takes writes: {size} MB free.", size=free // 1_000_000)
    yield Finding("warning", message, _MAKE_ROOM) if free < low else Finding("ok", message)
    if _vanishes(folder, mounts):
        message = phrase(
            "{path} is in memory or on an overlay: a reboot may erase it.", path=folder
        )
        fix = phrase("Turn the overlay file system off in raspi-config, or use a real disk.")
        yield Finding("warning", message, fix)


def _vanishes(folder: Path, mounts: Path) -> bool:
    try:
        rows = [line.split() for line in mounts.read_text(errors="replace").splitlines()]
    except OSError:
        return False
    kinds = {Path(row[1].replace(r"\040", " ")): row[2] for row in rows}
    folder = folder.resolve()
    nearest = next((kinds[it] for it in (folder, *folder.parents) if it in kinds), None)
    return nearest in ("overlay", "tmpfs", "ramfs")


def check_game_folder(folder: GameFolder) -> Iterator[Finding]:
    message = phrase(
        "Game “{title}”, fingerprint {fingerprint}. It must be the same on every terminal.",
        title=folder.game.title,
        fingerprint=folder.fingerprint,
    )
    yield Finding("ok", message)
    yield from game_problems(folder.path)


def game_problems(path: Path) -> Iterator[Finding]:
    problems = sorted(check_game(path), key=lambda problem: problem.level != "error")
    fix = phrase("Correct the game's files and load the game again.")
    on_paper = phrase("See to this on the laptop where the cards are printed.")
    for problem in problems[:_PROBLEMS_SHOWN]:
        is_about_paper = problem.level == "warning" and problem.file == PRINTED_FILE
        yield Finding(problem.level, problem.words(), on_paper if is_about_paper else fix)
    if rest := problems[_PROBLEMS_SHOWN:]:
        message = counted(
            "The game has {n} more problem.", "The game has {n} more problems.", len(rest)
        )
        yield Finding(
            rest[0].level, message, phrase("Check the game on the laptop to see them all.")
        )


def check_journal(journal: Journal, fingerprint: str) -> Iterator[Finding]:
    journal.refresh()
    for warning in journal.warnings:
        yield Finding("warning", warning, phrase("A sync with a good copy restores it."))
    if not (journal.warnings or journal.losses):
        count = sum(not is_silent(it) for it in journal.events)
        yield Finding(
            "ok",
            counted("The journal reads: {n} event.", "The journal reads: {n} events.", count),
        )
    differing = [
        it.name for it in journal.peers() if not it.is_self and it.fingerprint != fingerprint
    ]
    if differing:
        message = phrase("Other game files were last seen on: {names}.", names=joined(differing))
        yield Finding("warning", message, phrase("Load the same game everywhere, then sync."))
    if (log := journal.folder / crashlog.NAME).is_file():
        message = phrase("Unexpected errors are logged in {path}.", path=log)
        yield Finding("warning", message, phrase("Report them, then delete that file."))
