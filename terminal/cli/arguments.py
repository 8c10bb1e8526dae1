"""A CARD on the command line: its code, its reference, or a picture of it."""

import os.path
from pathlib import Path

from terminal.cli.session import Session
from terminal.codes import digits_of
from terminal.rules.cards import Card
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal


def card_named(session: Session, text: str, *, bare: bool = False) -> Card:
    """With `bare`, a row's id or name stands for such a card."""
    deck = session.folder.deck
    if digits_of(text):
        return deck.read(text)
    try:
        return deck.find(text)
    except Refusal as refusal:
        if refusal.code != "unknown":
            raise
        if (card := deck.bare(text)) and (bare or card.kind == "badge"):
            return card
        # Unlike Path.is_file, this does not fail on a name that no file could have.
        if not os.path.isfile(text):  # noqa: PTH113
            raise
    return deck.read(_code_in(Path(text)))


def character_named(session: Session, text: str) -> Character:
    return session.referee.character(session.referee.accept(card_named(session, text)))


def _code_in(picture: Path) -> str:
    from terminal.scanner import read_picture

    texts = set(read_picture(picture))
    if len(texts) != 1:
        raise Refusal("many_codes" if texts else "no_code", path=str(picture))
    return texts.pop()
