"""Dates and times as people write them. What could mean two things is refused."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from dateutil.parser import parse, parserinfo

from terminal.gamefiles.parse.cells import Broken, Cell, shown
from terminal.gamefiles.problems import Unreadable
from terminal.wording import phrase
from terminal.wording.excerpt import excerpt

_YEARS = range(1900, 9001)  # leaves room to add any delay and duration
_LONGEST = 100
_NO_DAY = datetime.min
_MONTHS = (
    *("january января", "february февраля", "march марта", "april апреля", "may мая"),
    *("june июня", "july июля", "august августа", "september сентября", "october октября"),
    *("november ноября", "december декабря"),
)
_YEAR = re.compile("[0-9]{4}|[0-9]{2}(?=[^0-9]*$)")
_CLOCK = re.compile(
    r"(?<![0-9:.+-])(?P<time>[0-9]{1,2}(?:(?::[0-9]{2}){1,2}(?:[.,][0-9]+)?(?: ?[ap]m)?| ?[ap]m))"
    r" ?(?P<zone>z|utc|gmt|msk|мск|[+-][0-9]{2}(?::?[0-9]{2})?)?$"
)


class _BothLanguages(parserinfo):
    JUMP = [*parserinfo.JUMP, "в", "г", "года"]  # noqa: RUF012
    MONTHS = [  # noqa: RUF012
        tuple(name[:end] for name in names.split() for end in range(3, 10))  # type: ignore[misc]
        for names in _MONTHS
    ]
    HMS = []  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year + 2000 if year < 100 and not century_specified else year


_WORDS = _BothLanguages()


def parse_time(text: str) -> datetime:
    """A bare date is the start of that day."""
    day, since_midnight = _read(text)
    return day + (since_midnight or timedelta())


def parse_day_and_time(text: str) -> datetime:
    day, since_midnight = _read(text)
    if since_midnight is None:
        raise Unreadable(
            phrase(
                "“{value}” has no time of day. Write both: 2027-03-06 19:30.", value=excerpt(text)
            )
        )
    return day + since_midnight


def expiry(cell: Cell) -> datetime | time:
    """The first moment too late, or a time of day alone. A date alone lasts through that day."""
    if isinstance(cell, Broken):
        raise Unreadable(cell.cause)
    if (clock := _CLOCK.fullmatch(shown(cell).lower())) and not clock["zone"]:
        with suppress(ValueError, OverflowError):
            return (_NO_DAY + _since_midnight(clock["time"])).time()
    day, since_midnight = _read(shown(cell))
    return day + (timedelta(days=1) if since_midnight is None else since_midnight)


def _read(written: str) -> tuple[datetime, timedelta | None]:
    value = excerpt(written)
    lowered = shown(written)[:_LONGEST].lower()
    clock = _CLOCK.search(lowered)
    if clock and clock.start() == 0:
        raise Unreadable(
            phrase("“{value}” is a time with no date. Write both: 2027-03-06 23:00.", value=value)
        )
    if clock and clock["zone"]:
        raise Unreadable(
            phrase("“{value}” has a time zone. Write the venue's time without one.", value=value)
        )
    try:
        day, *others = _days(lowered[: clock.start()] if clock else lowered)
        since_midnight = _since_midnight(clock["time"]) if clock else None
    except (ValueError, OverflowError):
        raise Unreadable(
            phrase(
                "“{value}” is not a date. Write 2027-03-06 or 06.03.2027, "
                "with a time such as 23:00 if you need one.",
                value=value,
            )
        ) from None
    if others:
        raise Unreadable(
            phrase(
                "“{value}” is ambiguous: the day or the month may come first. "
                "Write it as 2027-03-06 (year first) or 06.03.2027 (day first).",
                value=value,
            )
        )
    return day, since_midnight


def _days(written: str) -> set[datetime]:
    """Every day that the text may mean.

    dateutil makes a date of almost any numbers, so only readings that use exactly these are kept.
    """
    numbers = [int(it) for it in re.findall("[0-9]+", written)]
    named = [month for word in re.findall(r"[^\W\d]+", written) if (month := _WORDS.month(word))]
    parts = sorted(it % 100 for it in (*numbers, *named))
    days = set()
    for day_first, year_first in ((True, False), (False, False), (False, True)):
        if day_first and re.search("[0-9]{4}.*[0-9]", written):
            continue  # nobody writes the year, then the day, then the month
        with suppress(ValueError):
            it = parse(written, _WORDS, default=_NO_DAY, dayfirst=day_first, yearfirst=year_first)
            if it.year in _YEARS and parts == sorted((it.day, it.month, it.year % 100)):
                days.add(it)
    if re.match(r"[0-9]{1,2}\.[0-9]", written):
        days = {it for it in days if [it.day, it.month] == numbers[:2]}
    # A short year stands last: "31-09-27" is a slip, not a day in 2031. "27-03-06" may be either.
    year = _YEAR.search(written)
    usual = {it for it in days if year and str(it.year).endswith(year[0])}
    return days if usual and not named else usual


def _since_midnight(clock: str) -> timedelta:
    if re.fullmatch("24:00(:00)?", clock):
        return timedelta(days=1)
    return parse(clock, default=_NO_DAY).replace(microsecond=0) - _NO_DAY
