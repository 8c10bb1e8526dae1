"""What a workbook's cell holds, and how it is formatted -> the cell as its author sees it."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from terminal.gamefiles.parse.cells import Broken, Cell, Formatted, shown, unlike
from terminal.gamefiles.read.format_codes import section_for, written
from terminal.wording import phrase

# The xlsx formats that have a number and are not spelt out in the file (ECMA-376, 18.8.30).
BUILT_IN = {
    **dict.fromkeys((1, 3, 37, 38, 41), "0"),
    **dict.fromkeys((2, 4, 39, 40, 43), "0.00"),
    **dict.fromkeys((5, 6, 42), "¤0"),
    **dict.fromkeys((7, 8, 44), "¤0.00"),
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    48: "0.0E+0",
    14: "d y",
    15: "d y",
    16: "d",
    17: "y",
    22: "d y h",
    46: "[h]",
    **dict.fromkeys((18, 19, 20, 21, 45, 47), "h"),
}
EPOCH, MAC_EPOCH = datetime(1899, 12, 30), datetime(1904, 1, 1)

_FIGURE = re.compile(r"(?:[0-9]+ )?[0-9]+/[1-9][0-9]*|[.,]?[0-9](?:[ .,'’]?[0-9])*(?:E[+-][0-9]+)?")
_CLOCK = re.compile(r"[0-9]+(:[0-9]+)+([.,][0-9]+)?( ?[ap]m)?", re.IGNORECASE)
_DURATION = re.compile(r"(-?)P(?:([0-9]+)D)?T?(?:([0-9]+)H)?(?:([0-9]+)M)?(?:([0-9.]+)S)?")
_LONGEST = 300  # no format shows a number at such length
_DAY = 24 * 3600
_NO_SUCH_TIME = Broken(
    phrase(
        "This cell is formatted as a date or a time, and its number is too large for one. "
        "Format it as text and type it again."
    )
)


RAISED_DIGITS = Broken(
    phrase(
        "Some digits of a number here are raised or lowered, as in 10². "
        "Delete them if they mark a footnote, or type the whole number in ordinary digits."
    )
)


class _Elapsed(timedelta):
    """Messages quote it as a spreadsheet writes it: 26:00, not "1 day, 2:00:00"."""

    def __str__(self) -> str:
        minutes, seconds = divmod(abs(round(self.total_seconds())), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * bool(seconds)
        return "-" * (self.days < 0) + clock


def joins_digits(runs: Iterable[tuple[str, bool]]) -> bool:
    """Whether 3¹ would be read as 31. Each run of text comes with whether it is off the line."""
    return any(
        first[-1].isdigit() and second[0].isdigit() and is_off != is_next_off
        for (first, is_off), (second, is_next_off) in pairwise(it for it in runs if it[0])
    )


def held(kind: str, saved: str) -> Cell:
    """The value of a number (n), a boolean (b), an ISO date (d) or duration (t), or a text."""
    if not saved or kind not in ("n", "b", "d", "t"):
        return saved
    if kind == "b":
        return saved.lower() not in ("0", "false")
    try:
        if kind == "n":
            return number if math.isfinite(number := float(saved)) else saved
        if duration := _DURATION.fullmatch(saved):
            days, hours, minutes, seconds = (float(it or 0) for it in duration.groups()[1:])
            days += (hours * 3600 + minutes * 60 + seconds) / _DAY
            return _of_days(-days if duration[1] else days, EPOCH, elapsed=days >= 1)
        if saved[2:3] == ":":
            return time.fromisoformat(saved)
        return (datetime if "T" in saved else date).fromisoformat(saved)
    except ValueError:
        return saved if kind == "n" else _NO_SUCH_TIME


def by_code(value: Cell, code: str, epoch: datetime = EPOCH) -> Cell:
    """An xlsx file stores each cell's format code."""
    if not code or value == "" or isinstance(value, bool | time | timedelta | Broken):
        return value
    section = section_for(code, 1 if isinstance(value, date) else value)
    if isinstance(value, str):
        return by_text(value, written(value, section))
    if not isinstance(value, date):
        if not re.search(r"[dmyhs\[]", section.signs):
            return by_text(value, written(value, section))
        value = _of_days(value, epoch, elapsed="[" in section.signs)
    if isinstance(value, time) and re.search("[dy]", section.signs):
        value = datetime.combine(epoch, value)
    if not isinstance(value, date):
        return value
    shows_day = "y" in section.signs and bool(re.search("(?<!d)dd?(?!d)", section.signs))
    return _dated(value, shows_day, shows_time=bool(re.search("[hs]", section.signs)))


def by_text(value: Cell, shows: str) -> Cell:
    """An ods file stores the text that each cell shows."""
    if value == shows or isinstance(value, bool | time | timedelta | Broken):
        return value
    shows = shown(shows)
    if isinstance(value, date):
        numbers = Counter(
            int(it[-2:]) for it in re.findall("[0-9]+", _CLOCK.sub("", shows[:_LONGEST]))
        )
        shows_day = Counter((value.day, value.year % 100)) <= numbers
        return _dated(value, shows_day, shows_time=":" in shows)
    if isinstance(value, str):
        if shows == shown(value):
            return value
        return Formatted(shows, value) if shown(value) in shows else unlike(shows, value)
    return _numbered(value, shows[:_LONGEST])


def _numbered(number: float, shows: str) -> Cell:
    if shows.replace(",", ".") == shown(number) or (number == 0 and shows == "-"):
        return number
    figures = list(_FIGURE.finditer(shows))
    if shows and not figures:  # a word in the number's place, such as "yes"
        return Formatted(shows, number)
    for figure in figures:
        before, after = shows[: figure.start()].replace("−", "-"), shows[figure.end() :]
        if number < 0 and (before, after) == ("(", ")"):  # as accountants write it
            before, after = "-", ""
        if before.rstrip().endswith("-") != (number < 0) and number:
            continue
        if "%" in after and _is_written(abs(number) * 100, figure[0]):
            return shows
        if not _is_written(abs(number), figure[0]):
            continue
        if after == "+":
            return f"{shown(number)}+"
        if before in ("", "-") and not after and len(figure[0].strip("0")) > 9:
            return number  # a third, to as many places as the program saves
        return Formatted(shows, number, (before, after))
    return unlike(shows, number)


def _is_written(number: float, figure: str) -> bool:
    """Whether the figure is the number, with either a point or a comma for its fraction."""
    if "/" in figure:
        *units, above, below = map(float, re.split("[ /]", figure))
        readings = [sum(units) + above / below]
    else:
        plain = (re.sub(f"[ '’{other}]", "", figure).replace(",", ".") for other in ",.")
        readings = [float(it) for it in plain if it.count(".") < 2]
    return any(math.isclose(it, number, rel_tol=1e-8, abs_tol=1e-10) for it in readings)


def _of_days(days: float, epoch: datetime, *, elapsed: bool) -> Cell:
    try:
        span = _Elapsed(seconds=round(days * _DAY))
        if elapsed or days < 0:
            return span
        return (epoch + span).time() if days < 1 else epoch + span
    except (OverflowError, ValueError):
        return _NO_SUCH_TIME


def _dated(value: date, shows_day: bool, shows_time: bool) -> Cell:
    """A datetime if the cell shows a time of day, even midnight; otherwise a date."""
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    if moment.microsecond >= 500_000 and moment.date() < date.max:
        moment += timedelta(seconds=1)
    moment = moment.replace(microsecond=0)
    if shows_day and (shows_time or moment.time() == time()):
        return moment if shows_time else moment.date()
    return Broken(
        phrase(
            "The spreadsheet has turned this cell into a date ({value}), and shows only a part "
            "of it. Format it as text and type what you mean.",
            value=moment,
        )
    )
