"""`run`: the kiosk."""

from __future__ import annotations

import sys
import time
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.rules.game import Language
from terminal.wording import UserError, phrase

if TYPE_CHECKING:
    from collections.abc import Sequence

    from terminal.referee.referee import Referee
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
@option("--locked", is_flag=True, help=phrase("Only a master can quit: Ctrl+Q does nothing."))
def command(session: Session, camera: str, locked: bool) -> None:
    while True:
        started = time.monotonic()
        try:
            kiosk = build_kiosk(session, camera, locked=locked)
        except (UserError, OSError):
            raise
        except Exception as error:
            from terminal.upkeep.crashlog import log_crash

            log_crash(session.data_folder, error, session.folder.key)
            raise _crashed(session) from None
        if not sys.stdin.isatty():
            raise UserError("no_terminal", phrase("The kiosk needs a terminal to run in."))
        outcome = kiosk.run()
        if kiosk.return_code and time.monotonic() - started < STEADY:
            raise _crashed(session)
        if outcome != "reload":
            return
        session = replace(session)  # opens the game and its journal anew


def _crashed(session: Session) -> UserError:
    message = phrase("The kiosk failed. Its log is in {path}.", path=session.data_folder)
    return UserError("crashed", message)


def build_kiosk(session: Session, camera: str | Source, *, locked: bool = False) -> Kiosk:
    from terminal.gamefiles import load_demo
    from terminal.referee.referee import Referee
    from terminal.scanner import Scanner
    from terminal.station.engine.station import Station
    from terminal.station.services import Maintenance
    from terminal.ui.app import Kiosk, Machine
    from terminal.upkeep.crashlog import log_crash
    from terminal.upkeep.power import power_off
    from terminal.upkeep.sound import Sound
    from terminal.upkeep.watchdog import Watchdog

    folder, journal, clock = session.folder, session.journal, session.clock

    def sync() -> Sequence[Finding]:
        from terminal.upkeep.stick_chores import sync_with_stick

        journal.announce(folder.fingerprint, clock.now())
        return sync_with_stick(journal)

    def load_game() -> tuple[bool, Sequence[Finding]]:
        from terminal.upkeep.stick_chores import load_from_stick

        return load_from_stick(folder)

    def doctor() -> Sequence[Finding]:
        from terminal.upkeep.doctor import examine

        return examine(folder, journal, clock, kiosk.scanner)

    @cache
    def edition(language: Language) -> Referee:
        if language == folder.game.language:
            return session.referee
        return Referee(load_demo(language).deck, journal, clock)

    station = Station(
        edition(session.language) if folder.is_demo else session.referee,
        Maintenance(folder.fingerprint, sync, load_game, doctor, power_off),
        session.language,
        edition=edition if folder.is_demo else None,
    )
    sound = Sound()
    machine = Machine(
        lambda accepted: sound.accepted() if accepted else sound.refused(),
        Watchdog().beat,
        lambda error: log_crash(session.data_folder, error, folder.key),
    )
    kiosk = Kiosk(station, partial(Scanner, camera), machine, locked=locked, tray=camera == "demo")
    return kiosk
