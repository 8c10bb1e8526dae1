"""The home screen's chores from the tables to the paper."""

from terminal.cli.check import list_problems, problems_in
from terminal.cli.home.errand import Errand
from terminal.cli.prepare import make_deck
from terminal.gamefiles.read.sources import table_files
from terminal.gamefiles.settings import settings_file
from terminal.wording import phrase

_THEN_CHECK = phrase("Edit it and save it. Then come back here and choose “Check the game”.")


def open_tables(errand: Errand) -> None:
    files = table_files(errand.game) or [errand.game]
    options = [(it.name, it) for it in files]
    errand.open(errand.dialogue.choose(phrase("Which table?"), options) if files[1:] else files[0])
    errand.dialogue.tell(_THEN_CHECK)


def open_settings(errand: Errand) -> None:
    file = settings_file(errand.game)
    if not file.exists():
        file.touch(mode=0o600)
    errand.open(file, as_text=True)
    errand.dialogue.tell(_THEN_CHECK)


def open_folder(errand: Errand) -> None:
    errand.open(errand.game)


def check(errand: Errand) -> None:
    session = errand.session()
    problems = problems_in(errand.game, session.language)
    if not list_problems(session, problems):
        session.warn_of_edits()


def print_deck(errand: Errand) -> None:
    if deck := make_deck(errand.session(), errand.game):
        errand.open(deck.folder)
        errand.dialogue.tell(phrase("Print the PDFs there single-sided, at 100%."))
