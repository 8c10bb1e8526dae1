"""Rule 37: a badge is worn in plain sight, so it may only name someone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from terminal.rules.cards import Card, proves
from terminal.rules.game import Character, Game


class Person(NamedTuple):
    character: Character
    proven: bool


def people_of(game: Game, cards: Sequence[Card]) -> list[Person]:
    """In the order shown: the last two who proved themselves, and the last two only named."""
    proven: dict[str, bool] = {}
    for card in cards:
        if card.owner:
            proven[card.owner] = proven.get(card.owner, False) or proves(game, card)
    latest = [[who for who in proven if proven[who] == kind][-2:] for kind in (True, False)]
    kept = (who for who in proven if who in latest[0] + latest[1])
    return [Person(game.characters[who], proven[who]) for who in kept]


@dataclass(frozen=True)
class Dosing:
    """Who gets a dose, and from whom. Both are None in a game that keeps no such record."""

    to: Character | None = None
    by: Character | None = None
    confirmed: bool = False  # the giver's word stands in for the taker's proof


def possible_dosings(people: Sequence[Person]) -> Iterator[Dosing]:
    """Everything that these people, in the order shown, could mean. The giver is always proven."""
    givers = [person.character for person in reversed(people) if person.proven]
    for taker in people:
        for giver in givers:
            if giver != taker.character:
                yield Dosing(taker.character, giver, confirmed=not taker.proven)
    yield from (Dosing(giver, giver) for giver in givers)
