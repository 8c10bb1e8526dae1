"""`pause`: stop the game's time."""

from terminal.cli.command import subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(phrase("Stop the game's time. No timer runs until `resume`."), json=True, at=True)
def command(session: Session) -> None:
    report_event(session, session.referee.runs.pause())
