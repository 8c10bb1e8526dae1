"""`launchers`: gives a game folder its launchers, or renews them."""

from pathlib import Path

from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.gamefiles import game_files
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.starter.launchers import own_launchers, write_launchers
from terminal.rules.game import Language
from terminal.wording import UserError, Words, phrase


@subcommand(phrase("Put the Print and Rehearse launchers in the game's folder."))
def command(session: Session) -> None:
    folder = own_folder(session)
    if not game_files(folder):
        message = phrase("There is no game in this folder: no game.toml, secret.key or tables.")
        raise UserError("bad_game", message)
    write_launchers(folder, session.language)
    session.report({}, how_to_launch(session.language))


def own_folder(session: Session) -> Path:
    """The game's folder, for a command that writes there."""
    if session.game is None or session.game.resolve() in DEMO_EDITIONS.values():
        raise session.wrong_usage(phrase("Name your own game's folder with --game."))
    return session.game


def how_to_launch(language: Language) -> Words:
    deck, kiosk = own_launchers(language)
    return phrase(
        "In the game's folder, double-click {deck} to check the game and make its deck, "
        "or {kiosk} to try it at the kiosk.",
        deck=deck,
        kiosk=kiosk,
    )
