"""One cell -> one value, however a person or a spreadsheet wrote it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import lru_cache
from typing import Generic

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import FILLERS, Keywords, Meaning, loosely
from terminal.gamefiles.parse import units
from terminal.gamefiles.parse.units import Units
from terminal.gamefiles.problems import Unreadable
from terminal.rules.lookalikes import mended
from terminal.rules.power import Power
from terminal.wording import Words, joined, phrase
from terminal.wording.excerpt import excerpt

Value = str | int | float | bool | date | time | timedelta


class Formatted(str):
    """The text that a cell's format makes of its value, such as “30 sec” of 30."""

    __slots__ = ("_around", "held")
    held: Value
    _around: tuple[str, str] | None

    def __new__(cls, shows: str, held: Value, around: tuple[str, str] | None = None) -> "Formatted":
        """`around` is the text before and after the number's digits, if it shows them."""
        cell = super().__new__(cls, shows)
        cell.held, cell._around = held, around and _shared(around)
        return cell

    @property
    def figures(self) -> str:
        """The same text, with its number written in a way that has one reading."""
        if self._around and isinstance(self.held, int | float):
            return exactly(abs(self.held)).join(self._around)
        return str(self)


@lru_cache(maxsize=256)
def _shared(around: tuple[str, str]) -> tuple[str, str]:
    """One copy for a column's cells: a sheet may have a million."""
    return around


class Struck(str):
    """A cell that is struck out, in whole or in part."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Broken:
    """A cell with no usable value. It is an error only in a column that the game reads."""

    cause: Words

    def __str__(self) -> str:
        return "#ERROR!"


Cell = Value | Broken

FAILED_FORMULA = Broken(
    phrase(
        "The spreadsheet took this cell for a formula and could not work it out. "
        "Format it as text and type it again."
    )
)
UNCALCULATED = Broken(
    phrase(
        "This formula was saved without its result. "
        "Open the file in a spreadsheet, recalculate it and save it."
    )
)

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_DASHES = ("", *"-\u2212\u2010\u2011\u2012\u2013\u2014\uff0d")
_NUMBER = re.compile(
    r"([+-]?) ?([0-9]{1,3}(?: [0-9]{3})+|[0-9]+|(?=[.,][0-9]))(?:[.,]([0-9]*))?(E[+-][0-9]+)?"
)
_COUNT = re.compile(r"[xх×] ?([0-9].*)|(.*[0-9]) ?([^\W\d]+|×)\.?", re.IGNORECASE)
_TIME_PART = re.compile(r"([^\W\d]+(?<![0-9]E))\.?(?:,? (?:and|и) |, | )?")
# Is "1.30 h" an hour and a half? Nobody doubts 1.25 or 1.50.
_LIKE_A_CLOCK = re.compile(r"[0-9]+[.,](?!00|25|50)[0-5][0-9]")
_SEPARATORS = re.compile(r"[,;|\r\n]")
QUOTED = r'["“„«]([^"“”„«»]+)["”“»]'
_SEVERAL_TERMINALS = re.compile(
    r" (?:and|и|or|или|либо|and/or|и/или|[&+/]) |[^\W\d]{2} ?/ ?[^\W\d]{2}", re.IGNORECASE
)
_EVERY_TERMINAL = re.compile(
    r"(?:(?:at|on|на) )?(?:all|any|every|все|всех|любо[йм])(?: terminals?| терминал\w*)?"
    r"|anywhere|everywhere|везде|где угодно"
)
_FORMULA_ERROR = re.compile(
    r"#(N/A|Н/Д|(NAME|ИМЯ)\?|(REF|VALUE|NUM|NULL|ERROR|DIV/0|ССЫЛКА|ЗНАЧ|ЧИСЛО|ДЕЛ/0)!)"
    r"|(Err|Ошибка): ?5[0-9][0-9]"
)


def shown(cell: Cell) -> str:
    """The cell as its author sees it, on one line."""
    if isinstance(cell, float):
        number = _without_noise(cell)
        return str(int(number) if number.is_integer() else number)
    written = str(cell)
    is_tidy = written.isprintable() and "  " not in f" {written} "
    if is_tidy and unicodedata.is_normalized("NFC", written):
        return written  # no second copy of a large table's text
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", written)).split())


def exactly(number: float) -> str:
    """Never as "1.125", which might be taken for thousands."""
    return shown(number) if _without_noise(number) % 1 == 0 else f"{number:.20f}"


def unlike(shows: str, held: Cell) -> Broken:
    return Broken(
        phrase(
            "This cell shows “{shows}” but holds “{value}”. "
            "Format it as text and type what you mean.",
            shows=excerpt(shows),
            value=excerpt(shown(held)),
        )
    )


def struck(cell: Cell) -> Cell:
    return cell if is_blank(cell) or isinstance(cell, Broken) else Struck(shown(cell))


def _without_noise(number: float) -> float:
    """3 for 2.9999999999999996, which is what binary arithmetic makes of 0.3 / 0.1."""
    rounded = round(number, 6)
    return rounded if abs(number - rounded) < 1e-10 else number


def is_blank(cell: Cell) -> bool:
    """Whether the cell is empty or holds only a dash, which people write for "nothing"."""
    return cell == "" or shown(cell) in _DASHES


def text(cell: Cell, longest: int = limits.CELL_LETTERS) -> str:
    if isinstance(cell, Broken):
        raise Unreadable(cell.cause)
    if isinstance(cell, date | time | timedelta):
        raise Unreadable(
            phrase(
                "The spreadsheet has turned this cell into a date or a time ({value}). "
                "Format it as text and type it again.",
                value=cell,
            )
        )
    written = shown(cell)
    if _FORMULA_ERROR.fullmatch(written):
        raise Unreadable(FAILED_FORMULA.cause)
    if len(written) > longest:
        raise Unreadable(phrase("This text is too long. The limit in letters is {n}.", n=longest))
    return written


def name(cell: Cell) -> str:
    if isinstance(cell, Formatted):  # printed codes follow names, so neither reading is safe
        raise Unreadable(unlike(cell, cell.held).cause)
    return text(cell, limits.NAME_LETTERS)


def terminal_name(cell: Cell) -> str:
    """No table lists the terminals, so only quotes can tell "Rose and Crown" from two of them."""
    written = text(cell)
    quoted = re.fullmatch(QUOTED, written)
    bare = quoted[1].strip() if quoted else written
    is_every = FILLERS.meaning(bare) or _EVERY_TERMINAL.fullmatch(loosely(bare))
    is_several = len(_parts(cell)) > 1 or _SEVERAL_TERMINALS.search(bare)
    if quoted and (is_every or is_several):
        return name(bare)
    if is_several:
        message = phrase(
            "Name one terminal only, or leave the cell empty for all of them. "
            "If this is one name, put it in quotes."
        )
        raise Unreadable(message)
    return "" if is_every else name(cell)


def items(cell: Cell) -> tuple[str, ...]:
    return () if FILLERS.meaning(text(cell)) == "none" else _parts(cell)


def condition(cell: Cell) -> tuple[str, ...]:
    return () if FILLERS.meaning(text(cell)) else _parts(cell)


def weapon_condition(cell: Cell) -> tuple[str, ...]:
    """Like `condition`, but refuses "none" and "any", which could mean unarmed and armed."""
    if FILLERS.meaning(text(cell)) in ("none", "any"):
        raise Unreadable(
            phrase(
                "“{value}” can be read in two ways. Leave the cell empty for no condition, or "
                "write “unarmed” for bare hands or “armed” for any weapon.",
                value=excerpt(shown(cell)),
            )
        )
    return condition(cell)


def _parts(cell: Cell) -> tuple[str, ...]:
    one_line = text(cell)
    return split(cell if isinstance(cell, str) else one_line)


def split(written: str) -> tuple[str, ...]:
    return tuple(shown(part) for part in _SEPARATORS.split(written) if not is_blank(part))


def power(cell: Cell) -> Power:
    written = _figures(cell)
    digits = written.removesuffix("+").rstrip()
    value = _number(digits) if digits else 0.0
    if not written or value is None or not value.is_integer():
        raise Unreadable(
            phrase(
                "“{value}” is not a power. Write a whole number with an optional plus: "
                "3, 3+, +1, -1 or +.",
                value=excerpt(shown(cell)),
            )
        )
    return Power(int(_within(value, -limits.NUMBER, limits.NUMBER)), written.endswith("+"))


def whole(least: int, most: int = limits.NUMBER, unit: Units = units.NONE) -> Callable[[Cell], int]:
    def read(cell: Cell) -> int:
        written = _figures(cell)
        if (count := _COUNT.fullmatch(written)) and unit.meaning(count[3] or "x"):
            written = count[1] or count[2]
        value = _number(written)
        if value is None or not value.is_integer():
            raise Unreadable(
                phrase(
                    "“{value}” is not a whole number. Write one in digits, such as 2.",
                    value=excerpt(shown(cell)),
                )
            )
        return int(_within(value, least, most))

    return read


def minutes(cell: Cell, unit: int = units.MINUTE) -> float:
    """`unit` is that of a bare number, in seconds."""
    value = None if isinstance(cell, time | timedelta) else _time(cell, unit, units.MINUTE)
    if value is None:
        raise Unreadable(
            phrase(
                "“{value}” is not a number of minutes. Write one such as 15 or 0.5, "
                "or give the units: 30 sec, 1 h 30 min.",
                value=excerpt(shown(cell)),
            )
        )
    return _within(value, 0, limits.NUMBER)


def seconds(least: int) -> Callable[[Cell], float]:
    def read(cell: Cell) -> float:
        value = _time(cell, units.SECOND, units.SECOND)
        if value is None:
            raise Unreadable(
                phrase("“{value}” is not a number of seconds.", value=excerpt(shown(cell)))
            )
        return _within(value, least, 3600)

    return read


def _time(cell: Cell, bare: int, wanted: int) -> float | None:
    """How many of the `wanted` unit are in "90", "1,5 ч" or "1h30"."""
    written = _figures(cell)
    if in_words := units.TIME_IN_WORDS.meaning(written):
        return in_words / wanted
    *pieces, last = _TIME_PART.split(written)
    amounts = [it.strip() for it in pieces[::2]]
    sizes = [units.TIME.meaning(it) or 0 for it in pieces[1::2]]
    if last:
        # After a unit, a bare number is in the next smaller one: 1h30. But 1h5 may be 1.5 h.
        if sizes and not (
            sizes[-1] in (units.HOUR, units.MINUTE) and re.fullmatch("[0-5][0-9]", last)
        ):
            return None
        amounts.append(last)
        sizes.append(sizes[-1] // 60 if sizes else bare)
    if not sizes or not all(sizes) or sizes != sorted(set(sizes), reverse=True):
        return None
    total = 0.0
    for amount, size in zip(amounts, sizes, strict=True):
        number = _number(amount)
        if number is None or (sizes[1:] and not amount[0].isdigit()):
            return None
        if size == units.HOUR and _LIKE_A_CLOCK.fullmatch(amount):
            return None
        total += number if size == wanted else number * size / wanted
    return _without_noise(total)


@dataclass(frozen=True)
class OneOf(Generic[Meaning]):
    keywords: Keywords[Meaning]

    def __call__(self, cell: Cell) -> Meaning:
        meaning = self.keywords.meaning(cell.figures if isinstance(cell, Formatted) else text(cell))
        if meaning is None:
            pairs = zip(self.keywords.choices("en"), self.keywords.choices("ru"), strict=True)
            choices = [phrase("{english} ({russian})", english=en, russian=ru) for en, ru in pairs]
            raise Unreadable(
                phrase(
                    "“{value}” is not understood. Write one of: {choices}.",
                    value=excerpt(shown(cell)),
                    choices=joined(choices),
                )
            )
        return meaning


def _figures(cell: Cell) -> str:
    """The cell's text with plain + and - signs, and without a leading ' or a ="…" wrapper.

    People add those to stop a spreadsheet from reading `+1` as a formula.
    """
    if isinstance(cell, float):
        return exactly(cell)
    written = cell.figures if isinstance(cell, Formatted) else text(cell)
    return re.sub(r"""^'|^="(.*)"$""", r"\1", mended(written))


def _number(written: str) -> float | None:
    match = _NUMBER.fullmatch(written)
    if not match:
        return None
    sign, digits, fraction, exponent = match.groups("")
    if len(fraction) == 3 and len(digits) <= 3 and digits.strip("0"):
        raise Unreadable(
            phrase(
                "In “{value}” the separator may mark thousands or a fraction. "
                "Write the number without it.",
                value=written,
            )
        )
    return _without_noise(float(f"{sign}{digits.replace(' ', '')}.{fraction}{exponent}"))


def _within(value: float, least: int, most: int) -> float:
    if not least <= value <= most:
        raise Unreadable(
            phrase(
                "{value} is out of range. Write a number from {least} to {most}.",
                value=excerpt(shown(value)),
                least=least,
                most=most,
            )
        )
    return int(value) if value.is_integer() else value
