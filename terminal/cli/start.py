"""`start`: begin a new run."""

from terminal.cli.command import subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(
    phrase("Begin a new run with the same deck. Everyone is unhurt, and every label is full."),
    json=True,
    at=True,
)
def command(session: Session) -> None:
    report_event(session, session.referee.runs.start())
