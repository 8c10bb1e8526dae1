"""Rule 46: conditions on a character's traits."""

from dataclasses import dataclass
from enum import Enum

from terminal.rules.names import fold


class Status(Enum):
    """These count as traits. They are not strings, so a game's own "wounded" stays its own."""

    WOUNDED = "wounded"
    DOWN = "down"
    DEAD = "dead"
    HELPLESS = "helpless"


Trait = str | Status
Traits = frozenset[Trait]
"""All that someone has, with the names folded."""


@dataclass(frozen=True)
class Not:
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
