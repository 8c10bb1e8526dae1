"""`prepare`: what the Print launcher does."""

import sys

import click

from terminal.cli.check import list_problems, problems_in
from terminal.cli.command import subcommand
from terminal.cli.launchers import own_folder
from terminal.cli.session import Session
from terminal.gamefiles.printed import PRINTED_FILE
from terminal.wording import phrase

PDF_FOLDER = "pdf"


@subcommand(phrase("Check the game, then make and open its deck and the latest changes."))
def command(session: Session) -> int:
    from terminal.cli.print_run import PrintRun

    game = own_folder(session)
    # This run answers the warnings about what is on paper, and lists the changes itself.
    problems = [
        it
        for it in problems_in(game, session.language)
        if it.level == "error" or it.file != PRINTED_FILE
    ]
    if problems and list_problems(session, problems):
        session.warn(phrase("No new deck was made. Correct the errors, save, and try again."))
        return 1
    out = game.resolve() / PDF_FOLDER
    run = PrintRun(session, out)
    run.deck_and_changes()
    if not run.complete:
        return 1
    # On Linux, closing this window would take the opener with it.
    failed = click.launch(str(out), wait=sys.platform == "linux")
    if failed:
        session.warn(phrase("Open {path} to print the deck.", path=out))
    if problems or run.has_news or failed:
        click.pause(session.say(phrase("Press any key to close this window.")))
    return 0
