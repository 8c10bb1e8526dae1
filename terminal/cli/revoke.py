"""`revoke`: withdraw a lost card."""

import click

from terminal.cli.arguments import card_named
from terminal.cli.command import subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(phrase("Withdraw a lost card or label."), json=True, at=True)
@click.argument("card")
def command(session: Session, card: str) -> None:
    report_event(session, session.referee.cards.revoke(card_named(session, card)))
