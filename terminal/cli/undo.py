"""`undo`: take an event back."""

import click

from terminal.cli.command import subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(phrase("Take back an event. `log` shows the ids."), json=True, at=True)
@click.argument("event")
def command(session: Session, event: str) -> None:
    report_event(session, session.referee.log.undo(event))
