"""`effect`: a master gives or ends a drug or an effect, with no label."""

import click

from terminal.cli.arguments import any_character_named, only_one
from terminal.cli.command import option, subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.cli.status import lines_of
from terminal.gamefiles.language.conditions import read_condition
from terminal.gamefiles.language.vocabulary import Vocabulary
from terminal.gamefiles.parse.cells import split
from terminal.rules.body.conditions import Condition, Doses, atoms
from terminal.rules.game import EffectRow, Game
from terminal.rules.lookalikes import Spellings
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import Viewer
from terminal.wording import UserError, joined, phrase


@subcommand(phrase("Give or end a drug or an effect, as a master."), json=True, at=True)
@click.argument("badge", required=False)
@option(
    "--all", "everyone", is_flag=True, help=phrase("For every living character, in place of BADGE.")
)
@option("--where", metavar="CONDITION", help=phrase("With --all: only for those who meet this."))
@option("--give", metavar="ID", help=phrase("The drug or effect to give, with no label."))
@option("--end", metavar="ID", help=phrase("The drug or effect to end."))
def command(
    session: Session,
    badge: str | None,
    everyone: bool,
    where: str | None,
    give: str | None,
    end: str | None,
) -> None:
    if (give is None) == (end is None):
        raise session.wrong_usage(phrase("Give either --give or --end."))
    if (badge is None) != everyone or (where is not None and not everyone):
        raise session.wrong_usage(phrase("Give either BADGE, or --all with or without --where."))
    who, people = (
        None if badge is None else any_character_named(session, badge),
        session.referee.people,
    )
    row = _row_named(session.referee.game, give or end or "")
    words = (*([row.id] if row else []), end or "")
    if end is None and not row:
        raise Refusal("no_such_effect", word=give)
    if who:
        event = people.give_effect(who, row) if row and give else people.end_effect(who, *words)
        report_event(session, event, *lines_of(people.see(Viewer.MASTER, who)))
    elif row and give:
        report_event(session, people.give_to_all(row, _condition(session, where or "")))
    else:
        report_event(session, people.end_for_all(_condition(session, where or ""), *words))


def _condition(session: Session, text: str) -> Condition:
    """A misspelt trait is refused: after "not", it would mean everyone."""
    words = Vocabulary.of(session.referee.game)
    try:
        condition = read_condition(split(text), "where", words)
    except UserError as error:
        raise session.wrong_usage(joined(("--where", error.message), ": ")) from None
    for atom, _ in atoms(condition):
        trait = atom.trait if isinstance(atom, Doses) else atom
        if isinstance(trait, str) and not words.trait(trait):
            raise session.wrong_usage(
                phrase("No character, drug or effect has the trait “{trait}”.", trait=trait)
            )
    return condition


def _row_named(game: Game, text: str) -> EffectRow | None:
    rows = game.effect_rows.values()
    ids = {word: row.id for row in rows for word in (row.id, row.name)}
    text = only_one(text, Spellings(ids), ids.get)
    by_id = [row for row in rows if fold(row.id) == fold(text)]
    found = by_id or [row for row in rows if fold(row.name) == fold(text)]
    if found[1:]:
        raise Refusal("no_such_effect", word=text, ids=", ".join(row.id for row in found[:10]))
    return found[0] if found else None
