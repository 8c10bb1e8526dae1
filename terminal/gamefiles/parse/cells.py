"""One cell -> one value, however a person or a spreadsheet wrote it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import Generic

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import FILLERS, Keywords, Meaning
from terminal.gamefiles.problems import Unreadable
from terminal.rules.power import Power
from terminal.wording import Words, phrase
from terminal.wording.excerpt import excerpt

Value = str | int | float | bool | date | time | timedelta


@dataclass(frozen=True, slots=True)
class Doubtful:
    """A value that the master may not be seeing. It is read, and `doubt` may warn of it."""

    held: Value
    shows: str | None  # None for a formula's result that the workbook marks as out of date

    def __str__(self) -> str:
        return shown(self.held)


@dataclass(frozen=True, slots=True)
class Broken:
    """A cell with no usable value. It is an error only in a column that the game reads."""

    cause: Words

    def __str__(self) -> str:
        return "#ERROR!"


Cell = Value | Doubtful | Broken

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
_UNTIDY = re.compile(r"[^\S ]|  |^ | $")
_SIGNS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014\uff0d\uff0b", "-------+")
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,]([0-9]+))?(E[+-][0-9]+)?")
_MINUTES = re.compile(r" ?(min(ute)?s?|мин(ут[аы]?)?)\.?$", re.IGNORECASE)
_SEPARATORS = re.compile(r"[,;|\r\n]")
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
    tidy = unicodedata.normalize("NFC", _INVISIBLE.sub("", written))
    if _UNTIDY.search(tidy):
        tidy = " ".join(tidy.split())
    return written if tidy == written else tidy  # no second copy of a large table's text


def doubt(cell: Cell, value: object) -> Words | None:
    """A warning, if the `value` read from the cell is not what its author sees there."""
    if not isinstance(cell, Doubtful):
        return None
    if cell.shows is None:
        return phrase(
            "This formula's saved result, “{value}”, may be out of date. "
            "Open the file in a spreadsheet, recalculate it and save it.",
            value=excerpt(shown(cell)),
        )
    # In a number, a unit or padding changes nothing: "15.00 min" is 15. In a name it does.
    same_number = _digits(cell.shows) == _digits(shown(cell))
    if isinstance(value, bool) or (same_number and not isinstance(value, str | tuple)):
        return None
    return phrase(
        "This cell shows “{shows}” but holds “{value}”, which is what is read. "
        "Format it as text and type what you mean.",
        shows=excerpt(cell.shows),
        value=excerpt(shown(cell)),
    )


def _digits(written: str) -> str:
    return re.sub("[^0-9]", "", written).strip("0")


def _without_noise(number: float) -> float:
    """3 for 2.9999999999999996, which is what binary arithmetic makes of 0.3 / 0.1."""
    rounded = round(number, 6)
    return rounded if abs(number - rounded) < 1e-10 else number


def is_blank(cell: Cell) -> bool:
    """Whether the cell is empty or holds only a dash, which people write for "nothing"."""
    return cell == "" or shown(cell).translate(_SIGNS) in ("", "-")


def text(cell: Cell, longest: int = limits.CELL_LETTERS) -> str:
    if isinstance(cell, Broken):
        raise Unreadable(cell.cause)
    if isinstance(cell, Doubtful):
        cell = cell.held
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
    return text(cell, limits.NAME_LETTERS)


def terminal_name(cell: Cell) -> str:
    if len(_parts(cell)) > 1:
        raise Unreadable(phrase("Name one terminal only, or leave the cell empty for all of them."))
    return "" if FILLERS.meaning(text(cell)) else name(cell)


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


def whole(least: int, most: int = limits.NUMBER) -> Callable[[Cell], int]:
    def read(cell: Cell) -> int:
        value = _number(_figures(cell))
        if value is None or not value.is_integer():
            raise Unreadable(
                phrase(
                    "“{value}” is not a whole number. Write one in digits, such as 2.",
                    value=excerpt(shown(cell)),
                )
            )
        return int(_within(value, least, most))

    return read


def minutes(cell: Cell) -> float:
    clock_time = isinstance(cell, time | timedelta)
    value = None if clock_time else _number(_MINUTES.sub("", _figures(cell)))
    if value is None:
        raise Unreadable(
            phrase(
                "“{value}” is not a number of minutes. Write one such as 15 or 0.5.",
                value=excerpt(shown(cell)),
            )
        )
    return _within(value, 0, limits.NUMBER)


def seconds(least: int) -> Callable[[Cell], float]:
    def read(cell: Cell) -> float:
        value = _number(_figures(cell))
        if value is None:
            raise Unreadable(
                phrase("“{value}” is not a number of seconds.", value=excerpt(shown(cell)))
            )
        return _within(value, least, 3600)

    return read


@dataclass(frozen=True)
class OneOf(Generic[Meaning]):
    keywords: Keywords[Meaning]

    def __call__(self, cell: Cell) -> Meaning:
        meaning = self.keywords.meaning(text(cell))
        if meaning is None:
            pairs = zip(self.keywords.choices("en"), self.keywords.choices("ru"), strict=True)
            raise Unreadable(
                phrase(
                    "“{value}” is not understood. Write one of: {choices}.",
                    value=excerpt(shown(cell)),
                    choices=", ".join(f"{english} ({russian})" for english, russian in pairs),
                )
            )
        return meaning


def _figures(cell: Cell) -> str:
    """The cell's text with plain + and - signs, and without a leading ' or a ="…" wrapper.

    People add those to stop a spreadsheet from reading `+1` as a formula.
    """
    held = cell.held if isinstance(cell, Doubtful) else cell
    if isinstance(held, float):
        return f"{held:.20f}"  # as "1.125" it might be taken for thousands
    return re.sub(r"""^'|^="(.*)"$""", r"\1", text(cell)).translate(_SIGNS)


def _number(written: str) -> float | None:
    match = _NUMBER.fullmatch(written)
    if not match:
        return None
    sign, units, fraction, exponent = match.groups("")
    if len(fraction) == 3 and len(units) <= 3 and int(units):
        raise Unreadable(
            phrase(
                "In “{value}” the separator may mark thousands or a fraction. "
                "Write the number without it.",
                value=written,
            )
        )
    return _without_noise(float(f"{sign}{units.replace(' ', '')}.{fraction}{exponent}"))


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
