"""`run`: the kiosk."""

from __future__ import annotations

import gc
import io
import signal
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from terminal.cli.command import option, subcommand
from terminal.cli.session import Session, new_journal
from terminal.rules.game import Language
from terminal.scanner.sources.permission import ask_for_camera
from terminal.wording import UserError, phrase

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from _typeshed import ReadableBuffer

    from terminal.referee import Referee
    from terminal.scanner import Source
    from terminal.ui.app import Kiosk
    from terminal.wording import Finding

STEADY = 10  # seconds: a kiosk that fails sooner than this would only fail again


@subcommand(phrase("Run the kiosk. This is also what no command does."))
@option(
    "--camera",
    metavar="SOURCE",
    default="auto",
    help=phrase("auto, pi, demo, none, a device number or path, a video or a folder of pictures."),
)
@option("--locked", is_flag=True, help=phrase("Only a master can quit, from the desk."))
def command(session: Session, camera: str, locked: bool) -> int:
    return run_kiosk(session, camera, locked=locked)


@contextmanager
def _restoring_the_collector() -> Iterator[None]:
    try:
        yield
    finally:
        gc.enable()


@_restoring_the_collector()
def run_kiosk(session: Session, camera: str, *, locked: bool = False, setup: bool = False) -> int:
    """With `setup`, it shows only the screen for setting up the camera."""
    while True:
        started = time.monotonic()
        gc.disable()  # until the first screen: searching for garbage took a seventh of the start
        try:
            kiosk = build_kiosk(session, camera, locked=locked, setup=setup)
        except (UserError, OSError):
            raise
        except Exception as error:
            from terminal.upkeep.machine.crashlog import log_crash

            log_crash(session.data_folder, error, session.folder.key)
            raise _crashed(session) from None
        if not has_a_terminal():
            raise UserError("no_terminal", phrase("The kiosk needs a terminal to run in."))
        ask_for_camera(camera)
        with _stopping_on_signals(kiosk), _outliving_the_terminal():
            outcome = kiosk.run()
        kiosk.check_terminal()  # Textual may have noticed first, and taken it for a fault
        if kiosk.stop_signal:
            return 128 + kiosk.stop_signal  # not 0, which tells the appliance that a master left
        if kiosk.return_code and time.monotonic() - started < STEADY:
            raise _crashed(session)
        if outcome != "reload":
            return 0
        session = replace(session)  # opens the game and its journal anew
        gc.unfreeze()


def has_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _collect_garbage_again() -> None:
    """Little and often, and never among what the start has loaded, so that no card waits for it."""
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(2000)
        gc.enable()


@contextmanager
def _stopping_on_signals(kiosk: Kiosk) -> Iterator[None]:
    """The kiosk then finishes its round and restores the terminal, as it does for Ctrl+Q."""

    def stop(number: int, _: object) -> None:
        kiosk.stop_signal = number

    names = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT")
    before = {it: signal.signal(it, stop) for it in signal.Signals if it.name in names}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class _Screen(io.FileIO):
    def write(self, data: ReadableBuffer, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


@contextmanager
def _outliving_the_terminal() -> Iterator[None]:
    """One failed write would end Textual's writing thread, and the kiosk would wait for ever."""
    before = sys.__stderr__
    screen = io.BufferedWriter(_Screen(2, "w", closefd=False))
    # Textual draws there, except on Windows.
    vars(sys)["__stderr__"] = io.TextIOWrapper(screen, sys.stderr.encoding, "replace")
    try:
        yield
    finally:
        vars(sys)["__stderr__"] = before


def _crashed(session: Session) -> UserError:
    message = phrase("The kiosk failed. Its log is in {path}.", path=session.data_folder)
    return UserError("crashed", message)


def build_kiosk(
    session: Session, camera: str | Source, *, locked: bool = False, setup: bool = False
) -> Kiosk:
    from terminal.gamefiles import load_demo
    from terminal.journal import Journal
    from terminal.scanner import Scanner
    from terminal.station.desk.camera import set_up_alone
    from terminal.station.desk.services import Maintenance
    from terminal.station.engine.station import Station
    from terminal.ui.app import Kiosk, Machine
    from terminal.upkeep.machine.crashlog import log_crash
    from terminal.upkeep.machine.power import power_off
    from terminal.upkeep.machine.watchdog import Watchdog
    from terminal.upkeep.sound.signals import Sound
    from terminal.upkeep.sticks.auto_sync import AutoSync

    folder, journal, language = session.folder, session.journal, session.language
    is_new = session.data and session.expects_a_journal and not journal.events
    log = partial(log_crash, session.data_folder, key=folder.key)
    sticks = AutoSync(
        partial(Journal, journal.folder, folder.key, journal.terminal, journal.zone),
        folder.fingerprint,
        log,
        in_use=(folder.path, journal.folder),
    )

    @sticks.paused()
    def sync() -> Sequence[Finding]:
        from terminal.upkeep.sticks.syncing import sync_with_stick

        if session.rehearsal:
            message = phrase("A rehearsal is never synced: it would become part of the real game.")
            raise UserError("rehearsal", message)
        journal.announce(folder.fingerprint)
        return sync_with_stick(journal)

    @sticks.paused()
    def load_game() -> tuple[bool, Sequence[Finding]]:
        from terminal.upkeep.sticks.loading import load_from_stick

        return load_from_stick(folder, session.vet)

    def doctor() -> Sequence[Finding]:
        from terminal.upkeep.doctor import examine

        return examine(folder, journal, kiosk.scanner, session.referee.concerns())

    @cache
    def edition(language: Language) -> Referee:
        if language == folder.game.language:
            return session.referee
        return session.referee.with_deck(load_demo(language).deck)

    station = Station(
        edition(language) if folder.is_demo else session.referee,
        Maintenance(
            folder.fingerprint,
            sync,
            load_game,
            doctor,
            power_off,
            lambda: kiosk.scanner,
            session.data_folder / "clips",
        ),
        language,
        edition=edition if folder.is_demo else None,
    )
    station.is_rehearsal = session.rehearsal
    station.services.opening = [*folder.notices, *([new_journal(journal.folder)] if is_new else [])]
    with suppress(UserError):  # a full disk must not keep the kiosk shut
        session.referee.take_up_tables()
    sound = Sound()
    machine = Machine(
        lambda accepted: sound.accepted() if accepted else sound.refused(),
        Watchdog().beat,
        log,
        None if session.rehearsal else sticks,
        _collect_garbage_again,
    )
    kiosk = Kiosk(station, partial(Scanner, camera), machine, locked=locked, tray=camera == "demo")
    if setup:
        station.flow = set_up_alone(station.services, station.desk)
    return kiosk
