"""`check`: every problem in the game at once."""

from pathlib import Path

from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.gamefiles import GameFolder, Problem, check_game
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.problems import Problems
from terminal.printing.fit_check import misfits
from terminal.printing.letters import unprintable, words_of
from terminal.rules.game import Language
from terminal.wording import Words, counted, joined, phrase
from terminal.wording.sheets import sheets_of

_LEVELS = {"error": phrase("error"), "warning": phrase("warning")}


@subcommand(phrase("List every problem in the game. Exits with 1 if any is an error."), json=True)
def command(session: Session) -> int:
    problems = problems_in(session.game or DEMO_EDITIONS[session.language], session.language)
    return 1 if list_problems(session, problems) else 0


def list_problems(session: Session, problems: list[Problem]) -> int:
    """Show them, and give the number of errors."""
    for problem in problems:
        facts = {
            "level": problem.level,
            "file": problem.file,
            **({"sheet": problem.sheet} if problem.sheet else {}),
            "row": problem.row,
            "column": problem.column,
            "message": session.say(problem.message),
        }
        session.answer(facts, joined((_LEVELS[problem.level], problem.words()), ": "))
    errors = sum(problem.level == "error" for problem in problems)
    if not session.json:
        session.answer({}, _summary(errors, len(problems) - errors))
    return errors


def problems_in(path: Path, language: Language) -> list[Problem]:
    def check_fit(folder: GameFolder, problems: Problems) -> None:
        for row, column, message in misfits(folder.deck, language):
            problems.warn(
                folder.cell(row, column), message, phrase("Until then it is not printed.")
            )
        deck = folder.deck
        on_paper = words_of(deck, deck.cards, sheets_of(deck.game), language)
        for place, message in unprintable(folder.texts(), on_paper):
            problems.warn(place, message)

    return check_game(path, also=check_fit)


def _summary(errors: int, warnings: int) -> Words:
    counts = {
        "errors": counted("{n} error", "{n} errors", errors),
        "warnings": counted("{n} warning", "{n} warnings", warnings),
    }
    if errors:
        return phrase("{errors}, {warnings}. Errors must be fixed before the game opens.", **counts)
    if warnings:
        return phrase("The game can be played: {warnings}.", warnings=counts["warnings"])
    return phrase("All is well: no errors and no warnings.")
