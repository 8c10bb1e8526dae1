"""The one parser of conditions. A comma is "and", `or` binds closer, and `not` closer still."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import NOT, OR, STATUSES, TERMS
from terminal.gamefiles.language.joiners import AND, divided
from terminal.gamefiles.language.vocabulary import Vocabulary, as_typed_or_mended, opening, rejoined
from terminal.gamefiles.problems import Unreadable
from terminal.rules.body.conditions import (
    MOST_COUNTED,
    At,
    Atom,
    Chance,
    Compare,
    Condition,
    Doses,
    Either,
    Moment,
    Not,
    Self,
    Term,
    Under,
)
from terminal.rules.lookalikes import mended
from terminal.wording import Words, joined, phrase
from terminal.wording.excerpt import excerpt

_COUNT = re.compile(r"(.+?)(?: [xх]| ?[×*]) ?([0-9]{1,6})", re.IGNORECASE)
_COMPARISON = re.compile(r"(.*?) ?([<>=≤≥≠!]*[<>=≤≥≠]) ?(.*)")
_SIGNS = {"<": "<", "<=": "<=", "≤": "<=", "=": "=", "==": "=", ">=": ">=", "≥": ">=", ">": ">"}
_PERCENT = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,6})?) ?%")

_HOW_TO_CHANCE = phrase("Write a chance from 0% to 100%: chance 30%.")
_HOW_TO_COMPARE = phrase(
    "Compare health or armour with a whole number, by <, <=, =, >= or >: health < 2."
)
_TERMS_OF = {
    "giver_trait": (Self, At),
    "target": (Self, At),
    "branch": (Self, At, Chance),
    "automatic branch": (Chance,),
    "when": (Moment,),
    "until": (Moment,),
}
_WHERE: dict[type, Words] = {
    Self: phrase("It works in “giver_trait” and “target”, where someone gives something."),
    At: phrase("It does not work in “when” or “until”, which no terminal judges."),
    Chance: phrase("It works only in the “target” of a row that has an “otherwise”."),
    Moment: phrase("It is over in an instant, so it works only in “when” and “until”."),
}


def read_condition(parts: Sequence[str], cell: str, words: Vocabulary) -> Condition:
    """`parts` stood between commas. `cell` says which terms have a meaning. Raises Unreadable."""
    if sum(len(alternatives(part)[0]) for part in parts) > limits.TERMS:
        message = phrase("This is too long: the limit is {n} terms. Shorten it.", n=limits.TERMS)
        raise Unreadable(message)
    reader = _Reader(words, _TERMS_OF.get(cell, (At,)))
    clauses = rejoined(parts, [", "] * len(parts), reader.is_whole)
    return tuple(dict.fromkeys(map(reader.clause, clauses)))


def alternatives(text: str) -> tuple[list[str], list[str]]:
    """What stands either side of each "or", and each "or" as it is written."""
    sides, glues = [list[str]()], []
    for word in text.split(" "):
        if word[-1:].isalpha() and OR.meaning(word):
            sides.append([])
            glues.append(f" {word} ")
        else:
            sides[-1].append(word)
    return [" ".join(it) for it in sides], glues


class _Reader:
    def __init__(self, words: Vocabulary, allowed: tuple[type, ...]) -> None:
        self._words, self._allowed = words, allowed

    def is_whole(self, text: str) -> bool:
        """Whether it is one of the game's names, perhaps turned round or counted."""
        rest = opening(text, NOT)[1]
        counted = as_typed_or_mended(rest, _COUNT)
        return any(map(self._words.is_name, (text, rest, counted[1] if counted else rest)))

    def clause(self, text: str) -> Term:
        if self.is_whole(text):
            return self._term(text)
        pieces = [*rejoined(*alternatives(text), self.is_whole)]
        if not all(pieces):
            raise fault(text, phrase("“or” needs a term on each side: medic or nurse."))
        terms = tuple(dict.fromkeys(map(self._term, pieces)))
        return Either(terms) if terms[1:] else terms[0]

    def _term(self, text: str) -> Atom | Not:
        turned, rest = opening(text, NOT)
        if not turned or self._words.is_name(text):
            return self._atom(text)
        if not rest or (opening(rest, NOT)[0] and not self._words.is_name(rest)):
            raise fault(text, phrase("“not” needs one term after it: not wounded."))
        if isinstance(atom := self._atom(rest), Moment):
            raise fault(text, phrase("A moment cannot follow “not”. Remove it."))
        return Not(atom)

    def _atom(self, text: str) -> Atom:
        words = self._words
        if own := words.trait(text) or STATUSES.meaning(text):
            return own
        # A row may be called "Hit" or "Chance meeting", and the keyword keeps the cells it suits.
        row, keyword = words.row(text), TERMS.meaning(text)
        suits = (keyword == "self" and Self in self._allowed) or (
            keyword in ("hit", "fought", "fell") and Moment in self._allowed
        )
        if row and not suits:
            return Under(row.id, row.name)
        atom = next(self._readings(text), None) or words.unknown_trait(text)
        if type(atom) in _WHERE and type(atom) not in self._allowed:
            idle = phrase("“{word}” has no meaning in this cell.", word=excerpt(text))
            raise Unreadable(joined((idle, _WHERE[type(atom)]), " "))
        return atom

    def _readings(self, text: str) -> Iterator[Atom]:
        words = self._words
        if comparison := _COMPARISON.fullmatch(mended(text)):
            yield _comparison(*comparison.groups())
        if counted := as_typed_or_mended(text, _COUNT):
            yield self._count(counted[1], int(counted[2]), text)
        match opening(text, TERMS):
            case "self", "":
                yield Self()
            case (("hit" | "fought" | "fell" as what), ""):
                yield Moment(what)
            case "hit by", weapon:
                yield Moment("hit", words.weapons(weapon))
            case "hit", _ if Moment in self._allowed:
                raise fault(
                    text, phrase("Write “hit by” and a weapon's name or tag: hit by blade.")
                )
            case "at", terminal if terminal:
                yield At(terminal)
            case "chance", odds:
                yield _chance(text, odds)
            case (("health" | "armour"), number) if number.isdigit():
                raise fault(text, _HOW_TO_COMPARE)
        self._refuse_slips(text)

    def _refuse_slips(self, text: str) -> None:
        if _PERCENT.fullmatch(mended(text)):
            raise fault(text, _HOW_TO_CHANCE)
        if text.count("(") != text.count(")") or re.fullmatch(r"\(.*\)", text):
            raise fault(text, phrase("Brackets are not needed: “or” binds closer than a comma."))
        cut = divided(mended(text), self._is_known)
        if cut.senses and all(map(self._is_known, cut.parts)):
            if cut.senses == {AND}:
                raise fault(text, phrase("For “and”, write a comma."))
            raise fault(text, phrase("Write “or” if one is enough, and a comma if all are needed."))

    def _count(self, name: str, least: int, text: str) -> Doses:
        if not least:
            raise fault(text, phrase("Count from 1. For none at all, write: not toxin x1."))
        if least > MOST_COUNTED:
            raise fault(text, phrase("Count no more than {most} doses.", most=MOST_COUNTED))
        trait, row = self._words.trait(name), self._words.row(name)
        if not (trait or row):
            trait = self._words.unknown_trait(name)
        return Doses(least, row.name if row else trait or name, row.id if row else None, trait)

    def _is_known(self, text: str) -> bool:
        return self.is_whole(text) or STATUSES.meaning(opening(text, NOT)[1]) is not None


def _chance(text: str, odds: str) -> Chance:
    if not (percent := _PERCENT.fullmatch(mended(odds))) or float(percent[1]) > 100:
        raise fault(text, _HOW_TO_CHANCE)
    return Chance(float(percent[1]))


def _comparison(subject: str, sign: str, number: str) -> Compare:
    what: Any = TERMS.meaning(subject)
    if (
        what not in ("health", "armour")
        or sign not in _SIGNS
        or not re.fullmatch("[0-9]{1,7}", number)
    ):
        raise fault(f"{subject} {sign} {number}".strip(), _HOW_TO_COMPARE)
    return Compare(what, cast(Any, _SIGNS[sign]), int(number))


def fault(text: str, mend: Words) -> Unreadable:
    return Unreadable(joined((phrase("“{text}” cannot be read.", text=excerpt(text)), mend), " "))
