"""A trait or a tag that no rule asks for, though one asks for nearly the same."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from terminal.gamefiles.language.vocabulary import Names, rejoined
from terminal.gamefiles.problems import Place, Problems
from terminal.rules.names import fold
from terminal.wording import Words, phrase
from terminal.wording.excerpt import excerpt

_LONGEST = 60  # letters: a longer item is a sentence, and not a slip
_BETWEEN_WORDS = re.compile(r"[ ?!()-]+")
_LONG_WORD = re.compile(r"[^\W\d]{5,}")  # "cop" and "cap" are simply two words
_ENDING = 3  # letters, as in "priestess"
_TWO_LETTER_ENDING = 8  # a word so long may differ in two: «полицейская», «полицейский»


class NearMisses:
    def __init__(self, asked: Iterable[str], problems: Problems) -> None:
        self._asked, self._problems = Names((it, it) for it in asked), problems
        self._warned: set[str] = set()

    def check(self, item: str, beside: tuple[str, ...], place: Place) -> None:
        """`beside` are all the items of its cell."""
        if len(item) > _LONGEST or item in self._warned or not self._asked.known:
            return
        words = [*filter(None, _BETWEEN_WORDS.split(item))]
        parts = [*rejoined(words, [" "] * len(words), self._asked.__contains__)]
        held = [it for it in parts if it in self._asked]
        meant = held or [*filter(None, [self._slip_for(fold(item))])]
        if not (missed := [it for it in meant if fold(it) not in map(fold, beside)]):
            return
        if held[1:] and held == parts == item.split(" "):
            self._problems.error(place, one_word(item, missed[0], parts))
        else:
            message = phrase(
                "“{item}” does not count as “{meant}”. If it should, write “{meant}” instead, "
                "or add it after a comma. If not, put “{item}” in quotes.",
                item=item,
                meant=missed[0],
            )
            self._problems.warn(place, message)
            self._warned.add(item)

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
    for word in _LONG_WORD.finditer(text):
        start, end = word.span()
        cuts = [(at, at + 1) for at in range(start + 1, end)]
        cuts += [(end - 2, end)] * (end - start >= _TWO_LETTER_ENDING)
        yield from ((text[:left] + text[right:]).replace(" ", "") for left, right in cuts)
