"""Rule 46: conditions on a character's traits."""

from typing import Literal

from terminal.rules.names import fold
from terminal.rules.stored import Stored


class Status(Stored, frozen=True, tag="is"):
    """These count as traits. They are not strings, so a game's own "wounded" stays its own."""

    name: Literal["wounded", "down", "dead", "helpless"]


WOUNDED, DOWN = Status("wounded"), Status("down")
DEAD, HELPLESS = Status("dead"), Status("helpless")

Trait = str | Status
Traits = frozenset[Trait]
"""All that someone has, with the names folded."""


class Not(Stored, frozen=True, tag="not"):
    trait: Trait


Condition = tuple[Trait | Not, ...]
"""Every item must hold."""


def meets(traits: Traits, condition: Condition) -> bool:
    def has(trait: Trait) -> bool:
        return (fold(trait) if isinstance(trait, str) else trait) in traits

    return all(not has(it.trait) if isinstance(it, Not) else has(it) for it in condition)


def own_words(condition: Condition) -> list[str]:
    """The game's own traits that it names."""
    traits = (it.trait if isinstance(it, Not) else it for it in condition)
    return [trait for trait in traits if isinstance(trait, str)]
