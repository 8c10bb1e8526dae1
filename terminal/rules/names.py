"""When two spellings are the same name."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Ignore case, stray spaces and ё. Printed codes derive from this: it must never change."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("ё", "е").split())


def folded(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(fold, names))
