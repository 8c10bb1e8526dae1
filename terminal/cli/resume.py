"""`resume`: let the game's time run again."""

from terminal.cli.command import subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(phrase("Let the game's time run again after a pause."), json=True, at=True)
def command(session: Session) -> None:
    report_event(session, session.referee.runs.resume())
