"""`prepare`: check the game, then make its deck, as the home screen's Print does."""

from pathlib import Path
from typing import NamedTuple

import click

from terminal.cli.check import list_problems, problems_in
from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.printed import PRINTED_FILE
from terminal.upkeep.machine.desktop import show
from terminal.wording import phrase

PDF_FOLDER = "pdf"


class Made(NamedTuple):
    folder: Path
    has_news: bool  # whether anything was said besides the names of the files


@subcommand(phrase("Check the game, then make and open its deck and the latest changes."))
def command(session: Session) -> int:
    if session.game is None or session.game.resolve() in DEMO_EDITIONS.values():
        raise session.wrong_usage(phrase("Name your own game's folder with --game."))
    if not (deck := make_deck(session, session.game)):
        return 1
    if not (shown := show(deck.folder)):
        session.warn(phrase("Open {path} to print the deck.", path=deck.folder))
    if deck.has_news or not shown:
        click.pause(session.say(phrase("Press any key to close this window.")))
    return 0


def make_deck(session: Session, game: Path) -> Made | None:
    """None if the game has errors, or a card is missing from the deck."""
    from terminal.cli.print_run import PrintRun

    # This run answers the warnings about what is on paper, and lists the changes itself.
    problems = [
        it
        for it in problems_in(game, session.language)
        if it.level == "error" or it.file != PRINTED_FILE
    ]
    if problems and list_problems(session, problems):
        session.warn(phrase("No new deck was made. Correct the errors, save, and try again."))
        return None
    out = game.resolve() / PDF_FOLDER
    run = PrintRun(session, out)
    run.deck_and_changes()
    return Made(out, bool(problems) or run.has_news) if run.complete else None
