"""`rehearse`: the kiosk, with a journal that is thrown away."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from terminal.cli.command import option, subcommand
from terminal.cli.run import run_kiosk
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(phrase("Try the game at the kiosk. Nothing that happens there is kept."))
@option("--camera", metavar="SOURCE", default="auto", help=phrase("As for `run`."))
def command(session: Session, camera: str) -> int:
    return rehearse(session, camera)


def rehearse(session: Session, camera: str) -> int:
    journal = Path(tempfile.mkdtemp(prefix="larp-rehearsal-"))
    status = run_kiosk(
        replace(session, data=journal, rehearsal=True, expects_a_journal=False),
        camera,
        locked=False,
    )
    shutil.rmtree(journal, ignore_errors=True)  # not after a failure, whose log is there
    return status
