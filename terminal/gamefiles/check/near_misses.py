"""A trait or a tag that no rule asks for, though one asks for nearly the same."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from terminal.gamefiles.language.vocabulary import Names, rejoined
from terminal.gamefiles.problems import Place, Problems
from terminal.rules.names import fold
from terminal.wording import Words, phrase
from terminal.wording.excerpt import excerpt

_LONGEST = 60  # letters: a longer item is a sentence, and not a slip
_LONG_WORD = re.compile(r"[^\W\d]{5,}")  # "cop" and "cap" are simply two words
_WITH_ENDING = 8  # letters: «полицейская» differs from «полицейский» in two


def report_near_misses(items: Mapping[str, Place], rules: Names[str], problems: Problems) -> None:
    """`items` are those that no rule asks for, each with its first cell."""
    slips = _Slips(rules)
    for item, place in items.items():
        if len(item) > _LONGEST:
            continue
        words = item.split(" ")
        parts = [*rejoined(words, [" "] * len(words), rules.__contains__)]
        hidden = [it for it in parts if it in rules]
        if hidden == parts:
            problems.error(place, one_word(item, hidden[0], parts))
        elif meant := next(iter(hidden), None) or slips.meant_by(item):
            message = phrase(
                "No rule asks for “{item}”, and it does not count as “{meant}”. If it should, "
                "correct it, or put a comma between the words. If not, put it in quotes.",
                item=item,
                meant=meant,
            )
            problems.warn(place, message)


def one_word(item: str, hidden: str, parts: list[str]) -> Words:
    return phrase(
        "“{item}” would be one word, and would not count as “{part}”. For a list, "
        "write commas: {parts}. If it is one name, put it in quotes.",
        item=excerpt(item),
        part=excerpt(hidden),
        parts=excerpt(", ".join(parts)),
    )


class _Slips:
    """Two words are a slip apart if they become the same when each loses a letter at most.

    Comparing every pair instead would take minutes in a large game.
    """

    def __init__(self, rules: Names[str]) -> None:
        self._known = rules.known

    def meant_by(self, item: str) -> str | None:
        return next(filter(None, map(self._shortened.get, _shortenings(fold(item)))), None)

    @cached_property
    def _shortened(self) -> dict[str, str]:
        known = (it for it in self._known.items() if len(it[0]) <= _LONGEST)
        return {short: word for key, word in known for short in _shortenings(key)}


def _shortenings(text: str) -> Iterator[str]:
    """The first letter stays, because a slip is seldom there: "night" is not "might"."""
    yield text
    for word in _LONG_WORD.finditer(text):
        start, end = word.span()
        yield from (text[:at] + text[at + 1 :] for at in range(start + 1, end))
        if end - start >= _WITH_ENDING:
            yield text[: end - 2] + text[end:]
