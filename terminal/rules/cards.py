"""Every printed thing in a game, and the reference that names it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from terminal.rules.game import Game

Kind = Literal["badge", "private", "skill", "weapon", "drug", "blank", "control", "master"]

NAME_CARDS: tuple[Kind, ...] = ("badge", "private")
"""The kinds that stand for a character and nothing else."""

RESERVED_IDS = ("blank", "control", "master", "vs")
"""Words that references and line-ups use, so no row may."""


class Control(StrEnum):
    """The keys that are also printed as cards, for a kiosk with no keyboard."""

    CONFIRM = "confirm"
    BACK = "back"
    NEXT = "next"
    PREVIOUS = "previous"
    UNDO = "undo"
    SIDE = "side"
    AGAIN = "again"
    EXPLAIN = "explain"
    LANGUAGE = "language"


@dataclass(frozen=True, slots=True)
class Card:
    ref: str
    kind: Kind
    subject: str = ""  # the id of its character, skill, weapon or drug, or a Control
    owner: str | None = None  # the character, for a badge, a private card or a personal skill card


def issued_cards(game: Game) -> Iterator[Card]:
    for character in game.characters.values():
        yield Card(character.id, "badge", character.id, character.id)
        if game.settings.proof == "private":
            yield Card(f"private/{character.id}", "private", character.id, character.id)
        for skill_id in character.skills:
            yield Card(f"{character.id}/{skill_id}", "skill", skill_id, character.id)
    for skill in game.skills.values():
        yield from _copies("skill", skill.id, skill.copies)
    for weapon in game.weapons.values():
        yield from _copies("weapon", weapon.id, weapon.copies)
    for drug in game.drugs.values():
        yield from _copies("drug", drug.id, drug.copies)
    yield from _copies("blank", "blank", game.blanks)
    for control in Control:
        yield Card(f"control/{control}", "control", control.value)
    yield Card("master", "master")


def _copies(kind: Kind, subject: str, copies: int) -> Iterator[Card]:
    return (Card(f"{subject}#{number}", kind, subject) for number in range(1, copies + 1))


def asks_for_proof(game: Game) -> bool:
    return game.settings.proof == "private" and bool(game.characters)


def only_names(game: Game, card: Card) -> bool:
    return card.kind == "badge" and asks_for_proof(game)


def proves(game: Game, card: Card) -> bool:
    """Whether showing this card shows that its owner is here, and willing."""
    return card.owner is not None and not only_names(game, card)
