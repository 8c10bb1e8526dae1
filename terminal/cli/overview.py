"""`overview`: what the tables add up to, as one page for the masters."""

from datetime import UTC, datetime
from pathlib import Path

from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.disk import OWNER_ONLY, write_whole
from terminal.wording import UserError, cause_of, phrase


@subcommand(phrase("Write the master's overview: who beats whom, what drugs do, and the cast."))
@option("--out", metavar="FILE", type=Path, required=True, help=phrase("The .html file to write."))
def command(session: Session, out: Path) -> None:
    from terminal.gamefiles import would_read

    if out.suffix.lower() not in (".html", ".htm"):
        raise session.wrong_usage(phrase("--out must end in .html."))
    if would_read(session.folder.path, out):
        message = phrase("The game would read {path} as a table. Choose another name.", path=out)
        raise UserError("in_the_way", message)
    content = overview_of(session)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        write_whole(out, content, mode=OWNER_ONLY)
    except OSError as error:
        message = phrase("Cannot save {path}: {cause}.", path=out, cause=cause_of(error))
        raise UserError("disk", message) from error
    announce(session, out)


def overview_of(session: Session) -> bytes:
    from terminal.printing.overview import html_overview

    folder = session.folder
    return html_overview(folder.game, session.language, folder.fingerprint, datetime.now(UTC))


def announce(session: Session, path: Path) -> None:
    session.report({}, phrase("{path}: the master's overview. Keep it from players.", path=path))
