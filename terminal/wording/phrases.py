"""Sentences whose language is chosen when they are said, not when they are made.

English is in the source. Each other language is in `CODE/*.po`, read as it stands so that no
compiled copy can go stale.
"""

import gettext
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from terminal.rules.game import Language

_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NO_VALUES: Mapping[str, object] = {}  # shared: a long debrief holds many lists


@dataclass(frozen=True, slots=True)
class Phrase:
    english: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    context: str | None = None
    parts: tuple["Words", ...] | None = None  # of a list, which has no template
    between: "Words" = ""


Words = Phrase | str
"""A bare string is a user's own text: it is never translated, and is shown as plain text."""


def phrase(english: str, /, **values: object) -> Phrase:
    """`english` is a `str.format` template. A value may be a Phrase itself."""
    return Phrase(english, values)


def phrase_in(context: str, english: str, /, **values: object) -> Phrase:
    """A phrase with a context, for English words that have several Russian translations."""
    return Phrase(english, values, context=context)


def counted(one: str, many: str, n: int, /, **values: object) -> Phrase:
    """A phrase with a singular and a plural form. Both templates get the count as `{n}`."""
    return Phrase(one, {**values, "n": n}, plural=many)


def joined(parts: Iterable[Words], between: Words = ", ") -> Phrase:
    return Phrase("", _NO_VALUES, parts=tuple(parts), between=between)


def say(words: Words, language: Language) -> str:
    if isinstance(words, str):
        return plain(words)
    if words.parts is not None:
        between = say(words.between, language)
        return between.join(say(part, language) for part in words.parts)
    values = {
        name: say(value if isinstance(value, Phrase) else str(value), language)
        for name, value in words.values.items()
    }
    n = abs(int(values["n"])) if words.plural else 1
    return _template(language, words.english, words.plural, n, words.context).format_map(values)


def plain(text: str) -> str:
    """The text on one line, with control characters replaced so that a console cannot obey them."""
    return _CONTROLS.sub("?", _BREAKS.sub(" ", text))


@lru_cache(maxsize=4096)  # bounded, since `n` is not
def _template(
    language: Language, english: str, plural: str | None, n: int, context: str | None
) -> str:
    """Only a catalog that holds the phrase is parsed: a command should start fast."""

    def look_up(catalog: gettext.NullTranslations) -> str:
        if plural:
            return catalog.ngettext(english, plural, n)
        return catalog.pgettext(context, english) if context else catalog.gettext(english)

    for path in _catalogs_holding(language, english):
        if (text := look_up(_catalog(path))) not in (english, plural):
            return text
    return look_up(gettext.NullTranslations())


def _catalogs_holding(language: Language, english: str) -> Iterator[Path]:
    for path, source in _sources(language).items():
        import polib  # here, because English has no catalogs and need not import it

        if f'msgid "{polib.escape(english)}"' in source:
            yield path


@cache
def _sources(language: Language) -> dict[Path, str]:
    """Each catalog's text, with the lines that an editor has wrapped put together again."""
    paths = sorted((Path(__file__).parent / language).glob("*.po"))
    return {path: path.read_text(encoding="utf-8").replace('"\n"', "") for path in paths}


@cache
def _catalog(path: Path) -> gettext.NullTranslations:
    import polib

    compiled = polib.pofile(str(path), encoding="utf-8").to_binary()
    return gettext.GNUTranslations(io.BytesIO(compiled))
