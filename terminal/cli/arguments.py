"""A CARD on the command line: its code, its reference, or a picture of it."""

import os.path
import re
from collections.abc import Callable
from pathlib import Path

import click

from terminal.cli.session import Session
from terminal.codes import PRIVATE_WORDS, Deck, digits_of
from terminal.gamefiles import limits
from terminal.rules.cards import RESERVED_IDS, Card
from terminal.rules.game import Character
from terminal.rules.lookalikes import Spellings, plain
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal
from terminal.wording import UserError
from terminal.wording.lookalikes import one_of_several


def amount(least: int) -> click.IntRange:
    return click.IntRange(least, limits.NUMBER)


def card_named(session: Session, text: str, *, bare: bool = False) -> Card:
    """With `bare`, a row's id or name stands for such a card."""
    deck = session.folder.deck
    if digits_of(plain(text)):
        return deck.read(plain(text))
    typed, text = text, as_spelt(deck, text)
    row = None if text.lower() in RESERVED_IDS else deck.bare(text)
    if row and (bare or row.kind == "badge"):
        return row
    try:
        return deck.find(_with_ids(deck, text))
    except Refusal as refusal:
        if refusal.code != "unknown":
            raise
    # Unlike Path.is_file, this does not fail on a name that no file could have.
    if os.path.isfile(typed):  # noqa: PTH113
        return deck.read(_code_in(Path(typed)))
    copies = [card for card in deck.cards if row and card.subject == row.subject]
    if len(copies) == 1 and copies[0].kind == "drug":
        return copies[0]
    raise Refusal("unknown", ref=typed, **({"copy": copies[0].ref} if copies else {}))


def as_spelt(deck: Deck, text: str) -> str:
    """A name or a reference, with each word that only looks right spelt as the game has it."""
    parts = [text] if deck.spellings.find(text) else re.split(r"(/|#.*)", text)
    return "".join(only_one(part, deck.spellings, deck.bare) for part in parts)


def only_one(word: str, spellings: Spellings, meaning: Callable[[str], object]) -> str:
    """A row's id and its name may both look like the word, and that leaves no doubt."""
    first, *others = spellings.find(word) or [word]
    for other in others:
        if meaning(other) != meaning(first):
            raise UserError("unknown", one_of_several(word, first, other))
    return first


def character_named(session: Session, text: str) -> Character:
    """For someone who takes part in play, and so needs a badge that is not revoked."""
    cards = session.referee.cards
    return cards.character(cards.accept(card_named(session, text)))


def any_character_named(session: Session, text: str) -> Character:
    """For a master's own look or ruling, which a lost badge must not prevent."""
    cards = session.referee.cards
    try:
        return cards.character(cards.stands_for(card_named(session, text)))
    except Refusal:
        # Rule 51: the journal's tables may have someone whom today's lack.
        if who := session.referee.people.recorded(text):
            return who
        raise


def _code_in(picture: Path) -> str:
    from terminal.scanner import read_picture

    texts = set(read_picture(picture))
    if len(texts) != 1:
        raise Refusal("many_codes" if texts else "no_code", path=str(picture))
    return texts.pop()


def _with_ids(deck: Deck, ref: str) -> str:
    """`Артём/Самбо` is `artem/sambo`."""
    prefix, _, name = ref.partition("/")
    if fold(prefix) in PRIVATE_WORDS and (row := deck.bare(name)) and row.kind == "badge":
        return f"private/{row.subject}"
    if ref.lower().partition("/")[0].partition("#")[0] in RESERVED_IDS:
        return ref
    rows = ((part, deck.bare(part)) for part in re.split(r"(/|#.*)", ref))
    return "".join(row.subject if row else part for part, row in rows)
