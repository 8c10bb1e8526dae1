"""`overrule`: a master's own result for a round."""

import click

from terminal.cli.arguments import amount, any_character_named
from terminal.cli.command import option, subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.rules.events import WINS, Result
from terminal.wording import phrase


@subcommand(phrase("Change a round's result and wounds. `log` shows the ids."), json=True, at=True)
@click.argument("event")
@click.argument("result", type=click.Choice([*WINS, "draw"], case_sensitive=False))
@option("--hit", metavar="BADGE", help=phrase("Who takes the damage. Default: the first loser."))
@option("--damage", metavar="N", type=amount(0), help=phrase("How much. Default: melee_damage."))
def command(
    session: Session, event: str, result: Result, hit: str | None, damage: int | None
) -> None:
    if result == "draw" and (hit or damage):
        raise session.wrong_usage(phrase("A draw wounds nobody: leave out --hit and --damage."))
    loser = any_character_named(session, hit) if hit else None
    report_event(session, session.referee.log.overrule(event, result, loser, damage))
