"""Which letter tells two words apart, when a reader cannot."""

import unicodedata
from itertools import product, takewhile
from operator import eq

from terminal.rules.lookalikes import CYRILLIC, LATIN, alike, alphabet, confusables
from terminal.wording.excerpt import excerpt
from terminal.wording.phrases import Words, joined, phrase


def difference(one: str, other: str) -> Words:
    """The first place where they differ by more than letter case."""
    ours, theirs = _rests(one, other)
    # A letter that only one of them has, such as a stress mark, is all there is to say.
    if not _is_seen(ours[:1]):
        theirs = ""
    elif not _is_seen(theirs[:1]):
        ours = ""
    return phrase(
        "“{one}” has {ours} where “{other}” has {theirs}.",
        one=excerpt(one),
        ours=_named(ours[:1]),
        other=excerpt(other),
        theirs=_named(theirs[:1]),
    )


def one_of_several(word: str, one: str, other: str) -> Words:
    sentences = (
        phrase("“{word}” could be either of two names that look the same.", word=excerpt(word)),
        difference(one, other),
        phrase("Copy the one that you mean, or rename one of them."),
    )
    return joined(sentences, " ")


def is_easily_mistaken(one: str, other: str) -> bool:
    """Whether they differ only by such pairs as 0 and O, or rn and m."""
    ours, theirs = _rests(one, other)
    if not (ours and theirs) or alike(ours, theirs):
        return bool(ours or theirs) and alike(one, other)
    return any(
        _could_pass(ours[:a], theirs[:b])
        and (alike(ours[a:], theirs[b:]) or is_easily_mistaken(ours[a:], theirs[b:]))
        for a, b in ((1, 1), (1, 2), (2, 1))
    )


def _could_pass(one: str, other: str) -> bool:
    cases = product({one.lower(), one.upper()}, {other.lower(), other.upper()})
    return alike(one, other) or any(a in confusables(b) for a, b in cases)


def _rests(one: str, other: str) -> tuple[str, str]:
    same = sum(takewhile(bool, map(eq, map(str.casefold, one), map(str.casefold, other))))
    return one[same:], other[same:]


def _is_seen(character: str) -> bool:
    return not character or unicodedata.category(character) not in ("Cf", "Mn")


def _named(character: str) -> Words:
    if not character:
        return phrase("no sign")
    if character.isdigit() and character.isascii():
        return phrase("the digit {digit}", digit=character)
    if character.isalpha() and alphabet(character) == LATIN:
        return phrase("a Latin “{letter}”", letter=character)
    if character.isalpha() and alphabet(character) == CYRILLIC:
        return phrase("a Cyrillic “{letter}”", letter=character)
    code = f"U+{ord(character):04X}"
    if unicodedata.combining(character):
        return phrase("an accent ({code})", code=code)
    if not _is_seen(character):
        return phrase("an invisible sign ({code})", code=code)
    return phrase("the sign {sign} ({code})", sign=character, code=code)
