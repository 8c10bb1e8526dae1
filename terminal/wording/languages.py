"""The languages that the terminal speaks. Each but English has a folder of catalogs here."""

from typing import NamedTuple

from terminal.rules.game import Language


class Locale(NamedTuple):
    own_name: str
    english_name: str
    list_separator: str  # what spreadsheets in this language split a CSV file at


ENGLISH: Language = "en"  # the language of the source code, so it needs no catalog
LANGUAGES: dict[Language, Locale] = {
    "en": Locale("English", "English", ","),
    "ru": Locale("Русский", "Russian", ";"),
}


def next_language(language: Language) -> Language:
    codes = list(LANGUAGES)
    return codes[(codes.index(language) + 1) % len(codes)]


def language_starting(text: str) -> Language | None:
    """The language whose code or own name starts this text, as in `ru_RU` or «русский»."""
    for code, locale in LANGUAGES.items():
        if text.lower().startswith((code, locale.own_name[:3].lower())):
            return code
    return None
