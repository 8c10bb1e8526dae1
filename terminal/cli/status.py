"""`status`: a character as the master sees them."""

import click

from terminal.cli.arguments import card_named
from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.wording import joined, phrase
from terminal.wording.drugs import dose_lines, health


@subcommand(phrase("Show a character's true health and drugs."), json=True, at=True)
@click.argument("badge")
def command(session: Session, badge: str) -> None:
    referee = session.referee
    # A master may ask after a character whose lost badge is revoked.
    character = referee.character(referee.stands_for(card_named(session, badge)))
    body = referee.body(character)
    session.answer(
        {
            "character": character.id,
            "health": body.health,
            "capable": body.capable,
            "effects": [effect.id for effect in body.effects],
        },
        joined((character.name, health(body)), ": "),
        *dose_lines(referee.game, body, referee.now()),
    )
