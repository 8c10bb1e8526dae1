"""When two spellings look the same to a reader, though `fold` tells them apart.

Twin letters come from Unicode's list of confusables (UTS #39). That list also joins what a reader
can tell apart, such as 1 and l, rn and m, or г and r, so only letters with twin capitals are taken.
"""

import pkgutil
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from string import ascii_letters, ascii_uppercase

import msgspec

from terminal.rules.names import fold

LATIN, CYRILLIC, GREEK = "LATIN", "CYRILLIC", "GREEK"

_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*")
_UNUSUAL = re.compile("[^ -_a-~А-я]")
_UNMIXED = re.compile("[A-Za-z]+|[А-яЁё]+")
_STRESS = re.compile("[\u0300\u0301]")
_UNSPOKEN = re.compile("[\u0300\u0301]|(?<=e)\u0308")  # stress, and the dots of ё
_PAST_CYRILLIC = "\u0530"  # the entries from there on would hold 3 MB
_SAME_SHAPE = ("<wide>", "<narrow>", "<font>", "<compat>")  # but x² is not x2


def alike(one: str, other: str) -> bool:
    """Whether they are the same name, or look it."""
    return fold(one) == fold(other) or (_look(one) == _look(other) and _read_alike(one, other))


def is_among(word: str, others: Iterable[object]) -> bool:
    return any(isinstance(it, str) and alike(word, it) for it in others)


class Spellings:
    """Known words. `find` gives the exact one if there is one, and otherwise every look-alike."""

    def __init__(self, words: Iterable[str]) -> None:
        self._exact: dict[str, str] = {}
        for word in words:
            self._exact.setdefault(fold(word), word)

    def find(self, word: str) -> list[str]:
        exact = self._exact.get(fold(word))
        return self.alike(word) if exact is None else [exact]

    def only(self, word: str) -> str:
        """The known spelling, or the word itself if it could be none or several."""
        found = self.find(word)
        return found[0] if len(found) == 1 else word

    def alike(self, word: str) -> list[str]:
        return [it for it in self._by_look.get(_look(word), ()) if alike(word, it)]

    @cached_property
    def _by_look(self) -> dict[str, list[str]]:
        by_look = defaultdict(list)
        for word in self._exact.values():
            by_look[_look(word)].append(word)
        return by_look


@lru_cache(maxsize=4096)
def mended(text: str) -> str:
    """With plain signs, no stress marks and each word in one alphabet, for matching a pattern."""
    return text if text.isascii() else _WORD.sub(lambda it: _in_one_alphabet(it[0]), plain(text))


def alphabet(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


@cache
def confusables(text: str) -> frozenset[str]:
    """All that Unicode says could be taken for this character or pair."""
    listed = _listed(text)
    # A character lists only the model of its group, and the model lists the rest.
    return frozenset((*listed, *(_listed(listed[0]) if len(listed) == 1 else ())))


def _listed(text: str) -> list[str]:
    return [it["c"] for it in msgspec.json.decode(_unicode_list().get(text, b"[]"))]


@cache
def _unicode_list() -> dict[str, msgspec.Raw]:
    """The package's own functions would parse every entry, and slow each command's start."""
    content = pkgutil.get_data("confusable_homoglyphs", "confusables.json") or b""
    entries = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    return {text: it.copy() for text, it in entries.items() if text < _PAST_CYRILLIC}


@cache
def _twins() -> dict[str, str]:
    """Each Cyrillic or Greek letter whose capital has a Latin twin, and that twin."""
    capitals = {
        twin: latin
        for latin in ascii_uppercase
        for twin in confusables(latin)
        if len(twin) == 1 and twin != twin.lower() and alphabet(twin) in (CYRILLIC, GREEK)
    }
    return capitals | {twin.lower(): latin.lower() for twin, latin in capitals.items()}


@cache
def _into(target: str) -> dict[int, str]:
    """For `str.translate`. Of several twins the lowest is taken, which is the Russian one."""
    latin = {it: it for it in ascii_letters} | _twins()
    own = {latin[it]: it for it in sorted(latin, reverse=True) if alphabet(it) == target}
    return {ord(it): own[to] for it, to in latin.items() if to in own and alphabet(it) != target}


@lru_cache(maxsize=4096)
def _look(text: str) -> str:
    """The same for all spellings that look alike, and for a few that `_read_alike` then parts."""
    letters = unicodedata.normalize("NFD", plain(text)).translate(_into(LATIN))
    return " ".join(_UNSPOKEN.sub("", letters.casefold()).split())


def plain(text: str) -> str:
    """With straight quotes, hyphens for dashes, letters of the usual width and nothing unseen."""
    return _UNUSUAL.sub(lambda it: _plain_character(it[0]), text)


@cache
def _plain_character(character: str) -> str:
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    if kind == "Lo" and not unicodedata.decomposition(character):
        return character  # Unicode lists some Hebrew and Arabic letters as quotes
    if kind == "Cf" or name.startswith(("VARIATION SELECTOR", "COMBINING GRAPHEME JOINER")):
        return ""
    if kind == "Pd" or character in confusables("-"):
        return "-"
    if "QUOTATION MARK" in name:
        return "'" if "SINGLE" in name else '"'
    if character in confusables("'"):
        return "'"
    if character in confusables('"'):
        return '"'
    if unicodedata.decomposition(character).startswith(_SAME_SHAPE):
        return unicodedata.normalize("NFKC", character)
    return character


def _read_alike(one: str, other: str) -> bool:
    words = (_WORD.findall(unicodedata.normalize("NFD", plain(it))) for it in (one, other))
    return all(map(_same_word, *words))


def _same_word(one: str, other: str) -> bool:
    """For two with one `_look`. Case aside, “BOT” is «вот», but “bot” is not."""
    stresses = [[it.start() for it in _STRESS.finditer(word)] for word in (one, other)]
    if all(stresses) and stresses[0] != stresses[1]:
        return False  # за́мок and замо́к
    ours, theirs = _alphabets(one), _alphabets(other)
    if len(ours) > 1 or len(theirs) > 1 or ours == theirs == {CYRILLIC}:
        return True
    if ours == theirs:
        return fold(one) == fold(other)  # an accent is no stress mark: rosé is not rose
    return all(map(_same_shape, filter(str.isalpha, one), filter(str.isalpha, other)))


def _same_shape(letter: str, twin: str) -> bool:
    return letter.isupper() or twin.isupper() or letter in confusables(twin)


def _alphabets(word: str) -> set[str]:
    return {alphabet(it) for it in set(word) if it.isalpha()}


def _in_one_alphabet(word: str) -> str:
    """If either alphabet can spell it, the one that changes its look and its letters the least."""
    if _UNMIXED.fullmatch(word):
        return word
    letters = unicodedata.normalize("NFD", word)
    own = _alphabets(letters)
    if CYRILLIC in own:
        letters = _STRESS.sub("", letters)
    targets = sorted(own & {CYRILLIC, LATIN}) if len(own) > 1 else ()
    spelt = [it for to in targets if _alphabets(it := letters.translate(_into(to))) == {to}]

    def change(spelling: str) -> tuple[int, int]:
        pairs = [(a, b) for a, b in zip(letters, spelling, strict=True) if a != b]
        return sum(not _same_shape(*it) for it in pairs), len(pairs)

    return unicodedata.normalize("NFC", min(spelt, key=change, default=letters))
