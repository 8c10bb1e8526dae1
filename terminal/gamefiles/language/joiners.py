"""What people put between a list's items in place of a comma."""

import re
from collections.abc import Callable
from typing import NamedTuple

from terminal.gamefiles import limits
from terminal.gamefiles.language.vocabulary import rejoined
from terminal.rules.names import fold

AND, OR, SLASH = "and", "or", "/"
_JOINER = re.compile(
    r"((?:^| )(?:and/or|и/или|and|и|or|или|либо) "
    r"| [&+] |(?<=\w)[&+](?=\w)"  # but not the sign that ends "A+"
    r"|(?<=\S) ?[/\\•] ?(?=\S)"
    r"|^[0-9]{1,2}[.)] )",  # of a numbered list with one item
    re.IGNORECASE,
)
_SENSES = {
    **dict.fromkeys(("and", "и", "&", "+"), AND),
    **dict.fromkeys(("or", "или", "либо", "and/or", "и/или"), OR),
    **dict.fromkeys("/\\", SLASH),
}


def has_joiner(item: str) -> bool:
    return bool(_JOINER.search(item))


class Divided(NamedTuple):
    parts: list[str]
    senses: set[str]  # of the joiners between them

    def is_list(self, is_known: Callable[[str], bool], but_not: str | None) -> bool:
        """Whether it is plainly several known words. `but_not` would mean something else here."""
        return but_not not in self.senses and all(map(is_known, self.parts))


def divided(item: str, is_known: Callable[[str], bool]) -> Divided:
    """The item cut at its joiners, but not within a known word such as "search and rescue"."""
    pieces = _JOINER.split(item, limits.TERMS)
    if len(pieces) == 1 or is_known(item):
        return Divided([item], set())
    parts = [*rejoined(pieces[::2], pieces[1::2], is_known)]
    senses, at = set(), 0
    for part in parts:
        if joiner := _JOINER.match(item, at + len(part)):
            senses.add(_SENSES.get(fold(joiner[0]), ""))
            at = joiner.end()
    return Divided([*filter(None, parts)], senses - {""})
