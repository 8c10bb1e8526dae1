"""The known word that a misspelt one was meant to be."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from itertools import product

from terminal.rules.lookalikes import mended
from terminal.wording import Words, joined, phrase
from terminal.wording.excerpt import excerpt
from terminal.wording.lookalikes import difference, is_easily_mistaken

_NEGATION = re.compile(
    r"\b(un|non|not?|i[lmnr]|dis|anti|fe(?=male)|нет?|бе[зс]|анти|противо)[ -]?"
    r"|(?<=with)out\b|less\b"
)


def did_you_mean(word: str, known: Mapping[str, str]) -> Words | None:
    """`known` maps folded spellings to the ones to show."""
    if not (nearest := nearest_spelling(mended(word), known)):
        return None
    question = phrase("Did you mean “{nearest}”?", nearest=known[nearest])
    if is_easily_mistaken(excerpt(word), excerpt(nearest)):
        return joined((question, difference(word, nearest)), " ")
    return question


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
