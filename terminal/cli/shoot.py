"""`shoot`: a shot at a distance."""

import click

from terminal.cli.arguments import card_named, character_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.fight.shots import Scene
from terminal.rules.records import id_of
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
    cards = [referee.accept(card_named(session, text, bare=True)) for text in (shooter, weapon)]
    fighter = written_lineup(referee.game, [cards]).fighters[0]
    aimed_at = character_named(session, target)
    struck = None if miss else character_named(session, hit or target)
    shot = referee.shoot(fighter, aimed_at, struck, Scene(**scene), missed=miss)
    may_close_in = referee.body(aimed_at).capable
    session.answer(
        {
            "result": shot.data["result"],
            "hit": id_of(struck),
            "damage": sum(wound["damage"] for wound in shot.data["wounds"]),
            "may_close_in": may_close_in,
            "event": shot.id,
        },
        describe(referee.game, shot),
        *[phrase("{name} may close in.", name=aimed_at.name)] * may_close_in,
        phrase("Recorded as {id}.", id=shot.id),
    )
