"""The game's own words, which come before the language's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple

from terminal.gamefiles.keywords import Keywords, Meaning
from terminal.gamefiles.parse.cells import split
from terminal.gamefiles.problems import Problems, Unreadable
from terminal.rules.game import Game
from terminal.rules.lookalikes import Spellings, mended
from terminal.rules.names import fold
from terminal.wording import joined, phrase
from terminal.wording.excerpt import excerpt
from terminal.wording.lookalikes import one_of_several

_PARTS_OF_A_NAME = 4


class Named(NamedTuple):
    id: str
    name: str
    is_disguised: bool = False


class Names(Generic[Meaning]):
    """What each word means. An exact spelling wins; a look-alike counts if it is the only one."""

    def __init__(self, meanings: Iterable[tuple[str, Meaning]]) -> None:
        """Of two meanings for one word, the first stands."""
        listed = [(_listed(word), meaning) for word, meaning in meanings]
        self._meanings = {fold(word): meaning for word, meaning in reversed(listed)}
        self._spellings = Spellings(word for word, _ in listed)
        self.known = {fold(word): word for word, _ in reversed(listed)}

    def __contains__(self, word: str) -> bool:
        return bool(self._spellings.find(_listed(word)))

    def get(self, word: str) -> Meaning | None:
        return self._meanings.get(key_of(self.spelt(word)))

    def spelt(self, word: str) -> str:
        """The word, or the one that it looks like. Raises Unreadable if that is in doubt."""
        if key_of(word) in self._meanings:
            return word
        first, *others = self._spellings.find(_listed(word)) or [word]
        for other in others:
            if self._meanings[fold(other)] != self._meanings[fold(first)]:
                raise Unreadable(one_of_several(word, first, other))
        return first


def in_one_spelling(words: Iterable[str]) -> dict[str, str]:
    """For each folded trait or tag, the spelling that stands for all that look like it.

    That is the first one, or the first with no stray letter in it.
    """
    written = sorted(dict.fromkeys(words), key=lambda it: mended(it) != it)
    spellings, chosen = Spellings(written), dict[str, str]()
    for word in written:
        if fold(word) not in chosen:
            chosen |= {fold(it): word for it in spellings.alike(word) if fold(it) not in chosen}
    return chosen


class Vocabulary:
    def __init__(
        self,
        traits: Iterable[str],
        rows: Iterable[Named],
        weapons: Iterable[Named],
        tags: Iterable[str],
    ) -> None:
        self.traits = in_one_spelling(traits)
        self._traits = Names((it, it) for it in self.traits.values())
        self._asked: dict[str, str] = {}
        self._rows = _by_word(sorted(rows, key=lambda it: it.is_disguised))
        self._weapons = _by_word([*weapons, *(Named(it, it) for it in tags)])

    @classmethod
    def of(cls, game: Game) -> "Vocabulary":
        rows, weapons = game.effect_rows.values(), game.weapons.values()
        return cls(
            [
                *(t for it in game.characters.values() for t in it.traits),
                *(t for it in rows for t in it.gives),
            ],
            (Named(it.id, it.name, bool(getattr(it, "looks_like", None))) for it in rows),
            (Named(it.id, it.name) for it in weapons),
            (tag for it in weapons for tag in it.tags),
        )

    def trait(self, word: str) -> str | None:
        return self.traits.get(fold(word)) or self._traits.get(word)

    def has_trait(self, word: str) -> bool:
        return fold(word) in self.traits or word in self._traits

    def unknown_trait(self, word: str) -> str:
        return self._asked.setdefault(fold(word), word)

    def row(self, word: str) -> Named | None:
        """A fake may bear the real drug's name."""
        found = self._rows.get(word) or ()
        real = [it for it in found if not it.is_disguised] or found
        if real[1:]:
            message = phrase(
                "Several rows are called “{word}”. Write the id of one: {ids}.",
                word=word,
                ids=joined(it.id for it in real[:10]),
            )
            raise Unreadable(message)
        return real[0] if real else None

    def weapons(self, word: str) -> tuple[str, ...]:
        """The ids and tags that the word means."""
        if not (found := self._weapons.get(word)):
            missing = phrase("There is no weapon or tag “{word}”.", word=excerpt(word))
            guess = Problems().guess(excerpt(key_of(word)), self._weapons.known)
            raise Unreadable(
                joined((missing, guess or phrase("Add it, or correct the name.")), " ")
            )
        return tuple(dict.fromkeys(it.id for it in found))

    def weapon_name(self, word: str) -> str:
        return next(it.name for it in self._weapons.get(word) or ())

    def is_name(self, word: str) -> bool:
        return self.has_trait(word) or word in self._rows


def key_of(name: str) -> str:
    """Folded, with every list separator written as ", "."""
    return fold(_listed(name))


@lru_cache(maxsize=4096)
def _listed(name: str) -> str:
    return ", ".join(split(name))


def rejoined(
    parts: Sequence[str], glues: Sequence[str], is_whole: Callable[[str], bool]
) -> Iterator[str]:
    """The parts, with a name such as "Knife, rusty" put together again. Glues go between them."""
    start = 0
    while start < len(parts):
        texts = [parts[start]]
        for at in range(start + 1, min(len(parts), start + _PARTS_OF_A_NAME)):
            texts.append(texts[-1] + glues[at - 1] + parts[at])
        length = next((n for n in range(len(texts), 1, -1) if is_whole(texts[n - 1])), 1)
        yield texts[length - 1]
        start += length


def as_typed_or_mended(text: str, *forms: re.Pattern[str]) -> re.Match[str] | None:
    """The first form that fits. The text as typed comes first, so a name in it stays exact."""
    matches = (form.fullmatch(it) for it in (text, mended(text)) for form in forms)
    return next(filter(None, matches), None)


def opening(text: str, keywords: Keywords[Meaning]) -> tuple[Meaning | None, str]:
    """The longest keyword with which the text begins, and the rest."""
    words = text.split(" ")
    for length in range(min(2, len(words)), 0, -1):
        if (meaning := keywords.meaning(" ".join(words[:length]))) is not None:
            return meaning, " ".join(words[length:])
    return None, text


def _by_word(rows: Sequence[Named]) -> Names[tuple[Named, ...]]:
    """An id comes before a name."""
    named = defaultdict(list)
    for row in rows:
        named[key_of(row.name)].append(row)
    by_name = ((row.name, tuple(same)) for same in named.values() for row in same[:1])
    return Names([*((row.id, (row,)) for row in rows), *by_name])
