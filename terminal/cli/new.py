"""`new`: a game folder to start from."""

from pathlib import Path

import click

from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.cli.system import quoted
from terminal.gamefiles.starter.new_game import fresh_pin, start_game
from terminal.wording import Words, joined, phrase


@subcommand(phrase("Start a game. DIR gets a copy of the demo's tables and a fresh key."))
@click.argument("folder", metavar="DIR", type=Path)
@option("--xlsx", is_flag=True, help=phrase("Write one workbook with notes and lists, not CSV."))
def command(session: Session, folder: Path, xlsx: bool) -> None:
    pin, path = fresh_pin(), quoted(str(folder))
    files = start_game(folder, session.language, pin, workbook=xlsx)
    session.report(
        {},
        phrase("A new game is in {path}: {files}.", path=folder, files=joined(files)),
        *keep_secret(pin),
        phrase("Edit the tables. Then run: larp-terminal check --game {path}", path=path),
    )


def keep_secret(pin: str) -> list[Words]:
    return [
        phrase("Keep a copy of secret.key, away from players: every printed code depends on it."),
        phrase(
            "The master's PIN is {pin}. You can look it up in the settings, game.toml.", pin=pin
        ),
    ]
