"""`undo`: take an event back."""

import click

from terminal.cli.command import subcommand
from terminal.cli.log import tell
from terminal.cli.session import Session
from terminal.referee.corrections import undo
from terminal.wording import phrase


@subcommand(phrase("Take back an event. `log` shows the ids."), json=True, at=True)
@click.argument("event")
def command(session: Session, event: str) -> None:
    tell(session, undo(session.referee, event))
