"""`status`: a character, or everyone, as the master sees them."""

import click

from terminal.cli.arguments import any_character_named
from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.rules.secrets.seen import SeenCharacter, Viewer
from terminal.wording import Words, joined, phrase
from terminal.wording.drugs import board_line, health, whole_state
from terminal.wording.runs import PAUSED


@subcommand(
    phrase("Show a character's true health and effects, or everyone's, the most urgent first."),
    json=True,
    at=True,
)
@click.argument("badge", required=False)
def command(session: Session, badge: str | None) -> None:
    people = session.referee.people
    board = (
        people.board()
        if badge is None
        else [people.see(Viewer.MASTER, any_character_named(session, badge))]
    )
    for seen in board:
        session.answer(
            facts_of(session, seen), *([board_line(seen)] if badge is None else lines_of(seen))
        )
    session.warn_of_tables()
    if not session.json and any(seen.paused for seen in board):
        session.warn(PAUSED)
    if not session.json and any(seen.state == "dead" for seen in board):
        session.warn_of_silence()
    if not board and not session.json:
        session.warn(phrase("The game has no characters."))


def facts_of(session: Session, seen: SeenCharacter) -> dict[str, object]:
    dies_at = session.referee.people.dies_at(seen)
    return {
        "character": seen.character.id,
        "health": seen.health,
        "capable": seen.capable,
        "effects": seen.effects,
        "state": seen.state,
        "dies_at": dies_at and session.folder.game.zone.written(dies_at),
        "extra_health": seen.armour,
        "feels": list(seen.feels),
        "paused": seen.paused,
        "full_health": seen.full,
    }


def lines_of(seen: SeenCharacter) -> list[Words]:
    return [joined((seen.character.name, health(seen)), ": "), *whole_state(seen)]
