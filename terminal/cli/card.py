"""`card`: prepare a Pi's card, or hear what the Pi made of it."""

from pathlib import Path

import click

from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.upkeep.pi_card import TURNS, PiCard, find_cards, find_files, open_card, prepare_card
from terminal.wording import Finding, UserError, joined, phrase


@subcommand(
    phrase(
        "Prepare a Pi's card, so that the Pi installs itself and the game. "
        "With no --game, only say what the Pi last reported."
    )
)
@click.argument("volume", required=False, type=Path)
@option(
    "--files",
    metavar="FILE",
    type=Path,
    help=phrase("The Pi's .run file. Default: the one beside the program, or in Downloads."),
)
@option(
    "--turn",
    type=click.Choice(TURNS),
    help=phrase("Turn the Pi's picture and touch clockwise by this many degrees."),
)
def command(session: Session, volume: Path | None, files: Path | None, turn: int | None) -> int:
    if session.game is None and (session.name or files or turn is not None):
        raise session.wrong_usage(phrase("{name} is missing.", name="--game"))
    card = open_card(volume) if volume else _only(find_cards())
    if session.game is None:
        news = card.report or Finding("ok", phrase("This card has not been prepared."))
        _tell(session, [Finding("error", card.obstacle) if card.obstacle else news])
        return int(bool(card.obstacle) or news.level == "error")
    if not (name := session.name or card.name):
        raise session.wrong_usage(phrase("{name} is missing.", name="--name"))
    game, files = session.folder, files or find_files()
    with session.progress() as progress:
        findings = prepare_card(card, game, name, files, progress, turn=turn)
    _tell(session, findings)
    return 0


def _only(cards: list[PiCard]) -> PiCard:
    if len(cards) > 1:
        paths = joined(str(it.folder) for it in cards)
        message = phrase("There are several Pi's cards: {paths}. Name one.", paths=paths)
        raise UserError("several_cards", message)
    return cards[0]


def _tell(session: Session, findings: list[Finding]) -> None:
    session.report({}, *(words for it in findings for words in (it.message, it.fix) if words))
