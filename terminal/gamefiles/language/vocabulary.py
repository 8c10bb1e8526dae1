"""The game's own words, which come before the language's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from terminal.gamefiles.keywords import Keywords, Meaning
from terminal.gamefiles.parse.cells import split
from terminal.gamefiles.problems import Problems, Unreadable
from terminal.rules.game import Game
from terminal.rules.names import fold
from terminal.wording import joined, phrase
from terminal.wording.excerpt import excerpt

_PARTS_OF_A_NAME = 4


class Named(NamedTuple):
    id: str
    name: str
    is_disguised: bool = False


class Vocabulary:
    def __init__(
        self,
        traits: Iterable[str],
        rows: Iterable[Named],
        weapons: Iterable[Named],
        tags: Iterable[str],
    ) -> None:
        self.traits = {fold(it): it for it in reversed([*traits])}  # as each is first spelt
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
        return self.traits.get(fold(word))

    def unknown_trait(self, word: str) -> str:
        return self._asked.setdefault(fold(word), word)

    def row(self, word: str) -> Named | None:
        """A fake may bear the real drug's name."""
        found = self._rows.get(key_of(word), [])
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
        if not (found := self._weapons.get(key_of(word))):
            missing = phrase("There is no weapon or tag “{word}”.", word=excerpt(word))
            known = {word: it[0].name for word, it in self._weapons.items()}
            guess = Problems().guess(excerpt(key_of(word)), known)
            raise Unreadable(
                joined((missing, guess or phrase("Add it, or correct the name.")), " ")
            )
        return tuple(dict.fromkeys(it.id for it in found))

    def weapon_name(self, word: str) -> str:
        return self._weapons[key_of(word)][0].name

    def is_name(self, word: str) -> bool:
        return fold(word) in self.traits or key_of(word) in self._rows


def key_of(name: str) -> str:
    """Folded, with every list separator written as ", "."""
    return fold(", ".join(split(name)))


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


def opening(text: str, keywords: Keywords[Meaning]) -> tuple[Meaning | None, str]:
    """The longest keyword with which the text begins, and the rest."""
    words = text.split(" ")
    for length in range(min(2, len(words)), 0, -1):
        if (meaning := keywords.meaning(" ".join(words[:length]))) is not None:
            return meaning, " ".join(words[length:])
    return None, text


def _by_word(rows: Sequence[Named]) -> dict[str, list[Named]]:
    """An id comes before a name."""
    named = defaultdict(list)
    for row in rows:
        named[key_of(row.name)].append(row)
    return named | {key_of(row.id): [row] for row in reversed(rows)}
