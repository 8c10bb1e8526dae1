"""`overview`: what the tables add up to, as one page for the masters."""

from datetime import UTC, datetime
from pathlib import Path

from terminal.cli.command import option, subcommand
from terminal.cli.saving import save_for_master
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(phrase("Write the master's overview: who beats whom, what drugs do, and the cast."))
@option("--out", metavar="FILE", type=Path, required=True, help=phrase("The .html file to write."))
def command(session: Session, out: Path) -> None:
    if out.suffix.lower() not in (".html", ".htm"):
        raise session.wrong_usage(phrase("--out must end in .html."))
    save_for_master(session, out, overview_of(session))
    announce(session, out)


def overview_of(session: Session) -> bytes:
    from terminal.printing.overview import html_overview

    folder = session.folder
    return html_overview(folder.game, session.language, folder.fingerprint, datetime.now(UTC))


def announce(session: Session, path: Path) -> None:
    session.report({}, phrase("{path}: the master's overview. Keep it from players.", path=path))
