"""Dates and times as people write them. What could mean two things is refused."""

import re
from datetime import date, datetime, time, timedelta

from terminal.gamefiles.parse.cells import Cell, shown
from terminal.gamefiles.problems import Unreadable
from terminal.wording import phrase
from terminal.wording.excerpt import excerpt

_LAST_YEAR = 9000  # leaves room to add any delay and duration
_CLOCK = re.compile(
    r"(?:^|,? (?:at |в )?|(?<=[0-9])t)(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})"
    r"(?::(?P<second>[0-9]{2})(?:[.,][0-9]+)?)? ?(?P<half>[ap]m)?"
    r" ?(?P<zone>z|utc|gmt|msk|мск|[+-][0-9]{2}(?::?[0-9]{2})?)?$"
)
_DAYS = (
    r"(?P<year>[0-9]{4})[-./](?P<month>[0-9]{1,2})[-./](?P<day>[0-9]{1,2})",
    r"(?P<day>[0-9]{1,2})\.(?P<month>[0-9]{1,2})\.(?P<year>[0-9]{4}|[0-9]{2})",
    r"(?P<day>[0-9]{1,2})[ -](?P<month>[a-zа-я]{3,9})\.?,?[ -](?P<year>[0-9]{4})",
    r"(?P<month>[a-z]{3,9})\.? (?P<day>[0-9]{1,2}),? (?P<year>[0-9]{4})",
)
_EITHER_ORDER = re.compile(r"([0-9]{1,2})[/-]([0-9]{1,2})[/-]([0-9]{4}|[0-9]{2})")
_MONTHS = (
    *("january января", "february февраля", "march марта", "april апреля", "may мая"),
    *("june июня", "july июля", "august августа", "september сентября", "october октября"),
    *("november ноября", "december декабря"),
)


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


def expiry(cell: Cell) -> datetime:
    """The first instant at which a drug has expired. A date alone lasts through that day.

    Workbooks store times as fractions of a day, so those are rounded.
    """
    if isinstance(cell, datetime) and cell.year <= _LAST_YEAR:
        cell = (cell + timedelta(seconds=0.5)).replace(microsecond=0)  # nearest second
        if cell.time() == time():
            cell = cell.date()
    day, since_midnight = _read(shown(cell))
    return day + (timedelta(days=1) if since_midnight is None else since_midnight)


def _read(written: str) -> tuple[datetime, timedelta | None]:
    value = excerpt(written)
    lowered = shown(written).lower()
    clock = _CLOCK.search(lowered) if len(lowered) < 100 else None
    if clock and clock.start() == 0:
        raise Unreadable(
            phrase("“{value}” is a time with no date. Write both: 2027-03-06 23:00.", value=value)
        )
    if clock and clock["zone"]:
        raise Unreadable(
            phrase("“{value}” has a time zone. Write the venue's time without one.", value=value)
        )
    try:
        day = _day(lowered[: clock.start()] if clock else lowered, value)
        return datetime.combine(day, time()), _since_midnight(clock) if clock else None
    except ValueError:
        raise Unreadable(
            phrase(
                "“{value}” is not a date. Write 2027-03-06 or 06.03.2027, "
                "with a time such as 23:00 if you need one.",
                value=value,
            )
        ) from None


def _day(written: str, value: str) -> date:
    written = re.sub(r" ?(г\.?|года)$", "", written)
    for pattern in _DAYS:
        if match := re.fullmatch(pattern, written):
            return _date(match["year"], _month(match["month"]), int(match["day"]))
    match = _EITHER_ORDER.fullmatch(written)
    if not match:
        raise ValueError(written)
    low, high = sorted((int(match[1]), int(match[2])))
    if low < high <= 12 or len(match[3]) == 2:
        raise Unreadable(
            phrase(
                "“{value}” is ambiguous: the day or the month may come first. "
                "Write it as 2027-03-06 (year first) or 06.03.2027 (day first).",
                value=value,
            )
        )
    return _date(match[3], low, high)


def _date(year: str, month: int, day: int) -> date:
    full_year = int(year) + (2000 if len(year) == 2 else 0)
    if not 1900 <= full_year <= _LAST_YEAR:
        raise ValueError(year)
    return date(full_year, month, day)


def _month(written: str) -> int:
    for number, names in enumerate(_MONTHS, 1):
        if any(name.startswith(written) for name in names.split()):
            return number
    return int(written)


def _since_midnight(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "pm" else 0)
    elif clock["half"]:
        raise ValueError(clock[0])
    span = timedelta(hours=hour, minutes=minute, seconds=second)
    if max(minute, second) > 59 or span > timedelta(days=1):
        raise ValueError(clock[0])
    return span
