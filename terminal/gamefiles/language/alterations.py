"""Rule 59: the entries of `changes`."""

import re
from collections.abc import Sequence
from typing import Any

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import ALTERED
from terminal.gamefiles.language.conditions import fault
from terminal.gamefiles.language.vocabulary import Vocabulary, as_typed_or_mended, opening, rejoined
from terminal.gamefiles.parse import cells
from terminal.gamefiles.problems import Unreadable
from terminal.rules.body.effects import Alteration
from terminal.wording import phrase

_ENTRY = re.compile(r"(.+?):? ?([-+−–—]) ?([0-9][^-+]*)")
_HOW = phrase(
    "Write what changes, then + or - and a number: full health +2, damage +1, wounds -1, "
    "wounds from pistol -1, bleed_out +20, or a drug or an effect and its minutes. Power, health "
    "and armour have columns of their own."
)


def read_changes(parts: Sequence[str], words: Vocabulary) -> tuple[Alteration, ...]:
    def is_whole(text: str) -> bool:
        return bool((entry := as_typed_or_mended(text, _ENTRY)) and words.is_name(entry[1]))

    if len(parts) > limits.TERMS:
        raise Unreadable(
            phrase("This is too long: the limit is {n} terms. Shorten it.", n=limits.TERMS)
        )
    return tuple(_entry(it, words) for it in rejoined(parts, [", "] * len(parts), is_whole))


def _entry(text: str, words: Vocabulary) -> Alteration:
    if not (entry := as_typed_or_mended(text, _ENTRY)):
        raise fault(text, _HOW)
    subject, sign = entry[1], 1 if entry[2] == "+" else -1
    what: Any
    what, rest = opening(subject, ALTERED)
    if what == "wounds from":
        amount = sign * cells.whole(0)(entry[3])
        return Alteration("wounds", amount, words.weapons(rest), words.weapon_name(rest))
    if what and not rest:
        read = cells.minutes if what == "bleed_out" else cells.whole(0)
        return Alteration(what, sign * read(entry[3]))
    if row := words.row(subject):
        return Alteration("time", sign * cells.minutes(entry[3]), (row.id,), row.name)
    raise fault(text, _HOW)
