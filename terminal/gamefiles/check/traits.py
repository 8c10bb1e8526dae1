"""Rule 46: the words of a trait condition -> what they mean."""

from collections.abc import Iterable, Mapping
from typing import Any

from terminal.gamefiles.keywords import NOT, PLIGHTS
from terminal.gamefiles.parse.tables import Table
from terminal.rules.body.conditions import Condition, Not, Trait
from terminal.rules.names import fold

_HAVING = (("characters", "traits"), ("drugs", "gives"), ("effects", "gives"))
_ASKING = (
    *(("skills", "trait"), ("skills", "opponent_trait"), ("drugs", "giver_trait")),
    *(("drugs", "target"), ("effects", "target"), ("effects", "when")),
)


class TraitNames:
    """Gives each trait one spelling, in place: that of the first cell which has it."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._owned: dict[str, str] = {}
        self._asked: dict[str, str] = {}
        for table, column in _HAVING:
            for values in _filled(tables[table], column):
                spelt = (self._owned.setdefault(fold(word), word) for word in values[column])
                values[column] = tuple(dict.fromkeys(spelt))
        for table, column in _ASKING:
            for values in _filled(tables[table], column):
                values[column] = self.condition(values[column])

    @property
    def known(self) -> dict[str, str]:
        return PLIGHTS.known | self._owned

    def condition(self, words: Iterable[str]) -> Condition:
        return tuple(dict.fromkeys(map(self._item, words)))

    def is_known(self, word: str) -> bool:
        """Whether someone can have the trait that the word asks for, or asks to be without."""
        item = self._item(word)
        trait = item.trait if isinstance(item, Not) else item
        return not isinstance(trait, str) or self.is_owned(trait)

    def is_owned(self, word: str) -> bool:
        return fold(word) in self._owned

    def _item(self, word: str) -> Trait | Not:
        first, _, rest = word.partition(" ")
        if rest and NOT.meaning(first) and not self.is_owned(word):
            return Not(self._trait(rest))
        return self._trait(word)

    def _trait(self, word: str) -> Trait:
        own = self._owned.get(fold(word))
        return own or PLIGHTS.meaning(word) or self._asked.setdefault(fold(word), word)


def _filled(table: Table, column: str) -> list[dict[str, Any]]:
    return [row.values for row in table.rows if column in row.values]
