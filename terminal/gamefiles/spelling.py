"""The known word that a misspelt one was meant to be."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from itertools import product

_NEGATION = re.compile(
    r"\b(un|non|not?|i[lmnr]|dis|anti|fe(?=male)|нет?|бе[зс]|анти|противо)[ -]?"
    r"|(?<=with)out\b|less\b"
)


def nearest_spelling(word: str, known: Iterable[str]) -> str | None:
    """Never an opposite: "armed" is close to "unarmed", and would turn a rule round."""
    close = get_close_matches(word, known, n=5, cutoff=0.65)
    return next((it for it in close if not _are_opposites(word, it)), None)


def _are_opposites(one: str, other: str) -> bool:
    """Whether the two are most alike when just one of them loses a negation."""
    first, second = max(
        product(_readings(one), _readings(other)),
        key=lambda pair: SequenceMatcher(None, *pair).ratio(),
    )
    return (first == one) != (second == other)


def _readings(word: str) -> list[str]:
    return [word, *(word[: it.start()] + word[it.end() :] for it in _NEGATION.finditer(word))]
