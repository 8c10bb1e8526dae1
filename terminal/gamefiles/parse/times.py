"""Dates and times as people write them. What could mean two things is refused."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from terminal.gamefiles.parse.cells import Broken, Cell, shown
from terminal.gamefiles.problems import Unreadable
from terminal.rules.lookalikes import mended
from terminal.wording import phrase
from terminal.wording.excerpt import excerpt

_LONGEST = 100
_ISO = re.compile(
    "((?:19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2})(?:[ t]([01][0-9]|2[0-3]):([0-5][0-9]))?"
)
_CLOCK = re.compile(
    r"(?<![0-9:.+-])(?P<time>[0-9]{1,2}(?:(?::[0-9]{2}){1,2}(?:[.,][0-9]+)?(?: ?[ap]m)?| ?[ap]m))"
    r" ?(?P<zone>z|utc|gmt|msk|мск|[+-][0-9]{2}(?::?[0-9]{2})?)?$"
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


def expiry(cell: Cell) -> datetime | time:
    """The first moment too late, or a time of day alone. A date alone lasts through that day."""
    if isinstance(cell, Broken):
        raise Unreadable(cell.cause)
    if (clock := _CLOCK.fullmatch(mended(shown(cell)).lower())) and not clock["zone"]:
        from terminal.gamefiles.parse.loose_times import time_of_day

        with suppress(ValueError, OverflowError):
            return (datetime.min + time_of_day(clock["time"])).time()
    day, since_midnight = _read(shown(cell))
    return day + (timedelta(days=1) if since_midnight is None else since_midnight)


def _read(written: str) -> tuple[datetime, timedelta | None]:
    value = excerpt(written)
    lowered = mended(shown(written)[:_LONGEST]).lower()
    if iso := _ISO.fullmatch(lowered):
        with suppress(ValueError):  # no such day, which is worded below
            since = timedelta(hours=int(iso[2]), minutes=int(iso[3])) if iso[2] else None
            return datetime.fromisoformat(iso[1]), since
    from terminal.gamefiles.parse.loose_times import possible_days, time_of_day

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
        day, *others = possible_days(lowered[: clock.start()] if clock else lowered)
        since_midnight = time_of_day(clock["time"]) if clock else None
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
