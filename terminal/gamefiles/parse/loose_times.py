"""Dates and clock times in any spelling. Apart from `times`, because dateutil is slow to import."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil.parser import parse, parserinfo

_YEARS = range(1900, 9001)  # leaves room to add any delay and duration
_NO_DAY = datetime.min
_MONTHS = (
    *("january января", "february февраля", "march марта", "april апреля", "may мая"),
    *("june июня", "july июля", "august августа", "september сентября", "october октября"),
    *("november ноября", "december декабря"),
)
_YEAR = re.compile("[0-9]{4}|[0-9]{2}(?=[^0-9]*$)")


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


def possible_days(written: str) -> set[datetime]:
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


def time_of_day(clock: str) -> timedelta:
    if re.fullmatch("24:00(:00)?", clock):
        return timedelta(days=1)
    return parse(clock, default=_NO_DAY).replace(microsecond=0) - _NO_DAY
