"""`health`: a master's own healing or wound."""

import click

from terminal.cli.arguments import amount, any_character_named
from terminal.cli.command import option, subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.rules.secrets.seen import Viewer
from terminal.wording import joined, phrase
from terminal.wording.drugs import health


@subcommand(phrase("Heal or wound a character, as a master."), json=True, at=True)
@click.argument("badge")
@option("--heal", metavar="N", type=amount(1), help=phrase("Give back this much health."))
@option("--wound", metavar="N", type=amount(1), help=phrase("Take away this much health."))
def command(session: Session, badge: str, heal: int | None, wound: int | None) -> None:
    if bool(heal) == bool(wound):
        raise session.wrong_usage(phrase("Give either --heal or --wound."))
    character = any_character_named(session, badge)
    change = (heal or 0) - (wound or 0)
    people = session.referee.people
    event = people.change_health(character, change)
    now = joined((character.name, health(people.see(Viewer.MASTER, character))), ": ")
    report_event(session, event, now)
