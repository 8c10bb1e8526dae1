"""`effect`: a master gives or ends a drug or an effect, with no label."""

import click

from terminal.cli.arguments import any_character_named
from terminal.cli.command import option, subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.cli.status import lines_of
from terminal.rules.game import EffectRow, Game
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import Viewer
from terminal.wording import phrase


@subcommand(phrase("Give or end a drug or an effect, as a master."), json=True, at=True)
@click.argument("badge")
@option("--give", metavar="ID", help=phrase("The drug or effect to give, with no label."))
@option("--end", metavar="ID", help=phrase("The drug or effect to end."))
def command(session: Session, badge: str, give: str | None, end: str | None) -> None:
    if (give is None) == (end is None):
        raise session.wrong_usage(phrase("Give either --give or --end."))
    who, people = any_character_named(session, badge), session.referee.people
    row = _row_named(session.referee.game, give or end or "")
    if end is not None:
        event = people.end_effect(who, *([row.id] if row else []), end)
    elif row:
        event = people.give_effect(who, row)
    else:
        raise Refusal("no_such_effect", word=give)
    report_event(session, event, *lines_of(people.see(Viewer.MASTER, who)))


def _row_named(game: Game, text: str) -> EffectRow | None:
    rows = game.effect_rows.values()
    by_id = [row for row in rows if fold(row.id) == fold(text)]
    found = by_id or [row for row in rows if fold(row.name) == fold(text)]
    if found[1:]:
        raise Refusal("no_such_effect", word=text, ids=", ".join(row.id for row in found[:10]))
    return found[0] if found else None
