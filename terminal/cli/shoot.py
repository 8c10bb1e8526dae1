"""`shoot`: a shot at a distance."""

import click

from terminal.cli.arguments import card_named, character_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.fight.shots import Scene
from terminal.wording import phrase
from terminal.wording.events import describe


@subcommand(phrase("Record a shot at a distance, if the rules allow it."), json=True, at=True)
@click.argument("shooter")
@click.argument("weapon")
@click.argument("target")
@option("--hit", metavar="BADGE", help=phrase("Who was hit, if not the target."))
@option("--miss", is_flag=True, help=phrase("Nobody was hit."))
@option("--other-room", is_flag=True, help=phrase("The target is in another room."))
@option("--covered", is_flag=True, help=phrase("The target is wholly behind cover."))
@option("--in-fight", is_flag=True, help=phrase("The target is in a fight."))
def command(
    session: Session,
    shooter: str,
    weapon: str,
    target: str,
    hit: str | None,
    miss: bool,
    **scene: bool,
) -> None:
    if hit and miss:
        raise session.wrong_usage(phrase("Give --hit or --miss, not both."))
    referee = session.referee
    cards = [
        referee.cards.accept(card_named(session, text, bare=True)) for text in (shooter, weapon)
    ]
    fighter = written_lineup(referee.game, [cards]).fighters[0]
    aimed_at = character_named(session, target)
    struck = None if miss else character_named(session, hit or target)
    shot = referee.shots.fire(fighter, aimed_at, struck, Scene(**scene), missed=miss)
    event = shot.event
    lines = [describe(referee.game, event)]
    if shot.closing_in:
        lines.append(phrase("{name} may close in.", name=aimed_at.name))
    session.report(
        {
            "result": event.result,
            "hit": event.hit,
            "damage": shot.dealt,
            "may_close_in": shot.closing_in is not None,
            "event": event.id,
        },
        *lines,
        phrase("Recorded as {id}.", id=event.id),
    )
