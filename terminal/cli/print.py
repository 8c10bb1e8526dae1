"""`print`: PDFs of the whole deck, of what has changed, or of the named cards."""

from pathlib import Path

import click

from terminal.cli.arguments import as_spelt, card_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.rules.cards import Card
from terminal.rules.names import fold
from terminal.wording import phrase


@subcommand(phrase("Make PDFs of every card and label, or of the named cards only."))
@option("--out", metavar="DIR", type=Path, required=True, help=phrase("The folder for the PDFs."))
@option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help=phrase("The paper size. Default: the game's, or else a4."),
)
@option("--rules", is_flag=True, help=phrase("Reprint the rules sheet, not the whole deck."))
@option(
    "--changed",
    is_flag=True,
    help=phrase("Print only what is new or out of date, and list the old cards to take out."),
)
@click.argument("names", metavar="[CARD]...", nargs=-1)
def command(
    session: Session,
    out: Path,
    paper: str | None,
    rules: bool,
    changed: bool,
    names: tuple[str, ...],
) -> int:
    from terminal.cli.print_run import PrintRun

    if changed and (rules or names):
        message = phrase("--changed chooses the cards itself. Give it no cards, and no --rules.")
        raise session.wrong_usage(message)
    run = PrintRun(session, out, paper)
    if changed:
        run.changes_only()
    elif rules or names:
        run.reprint([card for name in names for card in _cards_named(session, name)], rules=rules)
    else:
        run.whole_deck()
    return 0 if run.complete else 1


def _cards_named(session: Session, name: str) -> list[Card]:
    """A row's id or name stands for all its cards. A character's stands for the badge."""
    deck = session.folder.deck
    name = as_spelt(deck, name)
    if fold(name) in ("blank", "control"):
        cards = [card for card in deck.cards if card.kind == fold(name)]
    elif fold(name) != "master" and (row := deck.bare(name)):
        cards = [it for it in deck.cards if (it.kind, it.subject) == (row.kind, row.subject)]
    else:
        cards = []
    return cards or [card_named(session, name)]
