"""`status`: a character as the master sees them."""

import click

from terminal.cli.arguments import any_character_named
from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.rules.seen import Viewer
from terminal.wording import joined, phrase
from terminal.wording.drugs import dose_lines, health


@subcommand(phrase("Show a character's true health and drugs."), json=True, at=True)
@click.argument("badge")
def command(session: Session, badge: str) -> None:
    character = any_character_named(session, badge)
    seen = session.referee.people.see(Viewer.MASTER, character)
    session.answer(
        {
            "character": character.id,
            "health": seen.health,
            "capable": seen.capable,
            "effects": seen.effects,
        },
        joined((character.name, health(seen)), ": "),
        *dose_lines(seen),
    )
