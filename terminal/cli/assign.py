"""`assign`: put a blank label into play."""

import click

from terminal.cli.arguments import card_named
from terminal.cli.command import option, subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.wording import phrase


@subcommand(
    phrase(
        "Put a blank label into play. "
        "A card such as morphine#1 is replaced; a bare morphine gets a new copy."
    ),
    json=True,
    at=True,
)
@click.argument("blank")
@click.argument("card")
@option("--revoke", is_flag=True, help=phrase("Also withdraw the card that is replaced."))
def command(session: Session, blank: str, card: str, revoke: bool) -> None:
    model = card_named(session, card, bare=True)
    cards = session.referee.cards
    report_event(session, cards.assign(card_named(session, blank), model, withdraw=revoke))
