"""A trait or a tag that no rule asks for, though one asks for nearly the same."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from terminal.gamefiles.language.vocabulary import Names, rejoined
from terminal.gamefiles.parse.tables import Row
from terminal.gamefiles.problems import Problems
from terminal.rules.names import fold, folded
from terminal.wording import Words, phrase
from terminal.wording.excerpt import excerpt

_LONGEST = 60  # letters: a longer item is a sentence, and not a slip
_BETWEEN_WORDS = re.compile(r"[ ?!()-]+")
_LONG_WORD = re.compile(r"[^\W\d]{5,}")  # "cop" and "cap" are simply two words
_RUSSIAN_ENDING = re.compile(r"(?<=\w{3})[аеиоуыьэюяй]{1,2}\b")
_ENDING = 3  # letters, as in "priestess"
_TWO_LETTER_ENDING = 8  # a word so long may differ in two: «полицейская», «полицейский»


class NearMisses:
    def __init__(self, asked: Iterable[str], problems: Problems) -> None:
        self._asked, self._problems = Names((it, it) for it in asked), problems

    def check(self, item: str, cells: Iterable[tuple[Row, str]]) -> None:
        """`cells` are those that hold the item. One that holds the right word too is in order."""
        if len(item) > _LONGEST or not self._asked.known:
            return
        words = [*filter(None, _BETWEEN_WORDS.split(item))]
        parts = [*rejoined(words, [" "] * len(words), self._asked.__contains__)]
        held = [it for it in parts if it in self._asked]
        slip = self._slip_for(fold(item))
        meant = [slip] if slip else held
        places = [row.at(at) for row, at in cells if folded(meant) - folded(row.values[at])]
        if not slip and held[1:] and held == parts == item.split(" "):
            for place in places:
                self._problems.error(place, one_word(item, held[0], parts))
        elif places:
            message = phrase(
                "“{item}” does not count as “{meant}”. If it should, write “{meant}” instead, "
                "or add it after a comma. If not, put “{item}” in quotes.",
                item=item,
                meant=meant[0],
            )
            rows = [str(it.row) for it in places[1:] if it[:2] == places[0][:2]]
            more = phrase("Other rows with it: {rows}.", rows=excerpt(", ".join(rows), 200))
            self._problems.warn(places[0], message, more if rows else None)

    def _slip_for(self, item: str) -> str | None:
        stems = (item[:-n] for n in range(1, _ENDING + 1) if item[-n - _ENDING :].isalpha())
        with_ending = (self._asked.known.get(it) for it in stems if len(it) >= _ENDING)
        slipped = map(self._shortened.get, _shortenings(item))
        return next(filter(None, (*slipped, *with_ending)), None)

    @cached_property
    def _shortened(self) -> dict[str, str]:
        """Two words are a slip apart if they become the same when each loses a letter at most.

        Comparing every pair instead would take minutes in a large game.
        """
        known = [it for it in self._asked.known.items() if len(it[0]) <= _LONGEST]
        in_part = {part: word for key, word in known for part in _LONG_WORD.findall(key)}
        return in_part | {short: word for key, word in known for short in _shortenings(key)}


def one_word(item: str, hidden: str, parts: list[str]) -> Words:
    return phrase(
        "“{item}” would be one word, and would not count as “{part}”. For a list, "
        "write commas: {parts}. If it is one name, put it in quotes.",
        item=excerpt(item),
        part=excerpt(hidden),
        parts=excerpt(", ".join(parts)),
    )


def _shortenings(text: str) -> Iterator[str]:
    """The first letter stays, because a slip is seldom there: "night" is not "might"."""
    yield text.replace(" ", "")
    if " " in text:  # in any order, and with any endings: «эльфы тёмные»
        yield " ".join(sorted(_RUSSIAN_ENDING.sub("", text).split(" ")))
    for word in _LONG_WORD.finditer(text):
        start, end = word.span()
        cuts = [(at, at + 1) for at in range(start + 1, end)]
        cuts += [(end - 2, end)] * (end - start >= _TWO_LETTER_ENDING)
        yield from ((text[:left] + text[right:]).replace(" ", "") for left, right in cuts)
