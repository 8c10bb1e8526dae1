"""What a workbook's cell holds, and how it is formatted -> the cell as its author sees it."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from terminal.gamefiles.parse.cells import Broken, Cell, Doubtful, shown
from terminal.wording import phrase

# The xlsx formats that have a number and are not spelt out in the file (ECMA-376, 18.8.30).
BUILT_IN = {
    **dict.fromkeys((1, 3, 37, 38), "0"),
    **dict.fromkeys((2, 4, 39, 40), "0.00"),
    9: "0%",
    10: "0.00%",
    22: "d h",
    **dict.fromkeys((14, 15, 16, 17), "d"),
    **dict.fromkeys((18, 19, 20, 21, 45, 47), "h"),
    46: "[h]",
}
EPOCH, MAC_EPOCH = datetime(1899, 12, 30), datetime(1904, 1, 1)

_TOKENS = re.compile(
    r'"([^"]*)"|\\(.)|[_*].|\[\$([^\]-]*)[^\]]*\]|(\[[hms]+\])|\[[^\]]*\]|(.)', re.I
)
_NO_SUCH_TIME = Broken(
    phrase(
        "This cell is formatted as a date or a time, and its number is too large for one. "
        "Format it as text and type it again."
    )
)


def by_xlsx_format(code: str, epoch: datetime, held: Cell) -> Cell:
    if isinstance(held, date):
        return _dated(held, shows_time=bool(re.search("[hs]", _sections(code)[0][0])))
    if isinstance(held, bool) or not isinstance(held, int | float):
        return held
    sections = _sections(code)
    chosen = (held < 0) + 2 * (held == 0)  # the second is for negative numbers, the third for zero
    own_sign = chosen < len(sections)
    signs, pieces = sections[chosen if own_sign else 0]
    if re.search("[dmyhs]", signs):
        return _of_days(held, signs, epoch)
    if re.search("/|e[+-]", signs):
        return held  # a fraction or an exponent is only another way to write the number
    number = (abs(held) if own_sign else held) * (100 if "%" in signs else 1)
    return _numbered(held, _written(number, pieces), percent="%" in signs)


def by_ods_text(kind: str, shows: str, held: Cell) -> Cell:
    """An ods file stores the text that each cell shows."""
    if kind in ("date", "time") and not isinstance(held, date | time | timedelta):
        return _NO_SUCH_TIME
    if isinstance(held, date) and kind == "date":
        return _dated(held, shows_time=":" in shows) if shows else held
    if isinstance(held, int | float):
        percent = kind == "percentage"
        return _numbered(
            held, shows or (f"{shown(held * 100)}%" if percent else shown(held)), percent
        )
    return held


def _numbered(held: float, shows: str, percent: bool) -> Cell:
    shows = shown(shows)
    if percent:
        return shows
    if shows.endswith("+"):
        return f"{shown(held)}+"
    same = shows.replace(",", ".") == shown(held) or (held == 0 and shows in ("", "-"))
    return held if same else Doubtful(held, shows)


def _of_days(days: float, signs: str, epoch: datetime) -> Cell:
    try:
        span = timedelta(seconds=round(days * 24 * 3600))
        if "[" in signs or days < 0:
            return span
        moment = epoch + span
    except (OverflowError, ValueError):
        return _NO_SUCH_TIME
    return moment.time() if days < 1 else _dated(moment, bool(re.search("[hs]", signs)))


def _dated(held: date, shows_time: bool) -> Cell:
    """A datetime if the cell shows a time of day, even midnight; otherwise a date."""
    moment = held if isinstance(held, datetime) else datetime.combine(held, time())
    if moment.microsecond >= 500_000 and moment.date() < date.max:
        moment += timedelta(seconds=1)
    moment = moment.replace(microsecond=0)
    if shows_time:
        return moment
    return moment.date() if moment.time() == time() else Doubtful(moment, str(moment.date()))


@lru_cache(maxsize=256)
def _sections(code: str) -> list[tuple[str, tuple[str, str, str]]]:
    """For each part of a format: its signs, and its text before, in and after the digits."""
    sections = []
    signs, pattern, before, after = "", "", "", ""
    for quoted, escaped, currency, elapsed, sign in (
        *_TOKENS.findall(re.sub("(?i)general", "@", code[:255])),
        ("", "", "", "", ";"),
    ):
        if sign == ";":
            sections.append((signs, (before, pattern, after)))
            signs, pattern, before, after = "", "", "", ""
            continue
        signs += (elapsed + sign).lower()
        if sign and sign in "0#?.,@":
            pattern += sign
        elif pattern:
            after += quoted + escaped + currency + sign
        else:
            before += quoted + escaped + currency + sign
    return sections


def _written(number: float, pieces: tuple[str, str, str]) -> str:
    before, pattern, after = pieces
    units, _, places = pattern.replace(",", "").partition(".")
    if "@" in pattern:
        return f"{before}{shown(number)}{after}"
    whole, _, fraction = f"{number:.{len(places)}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(places.count("0"), "0")
    digits = f"{whole.zfill(units.count('0') + (number < 0))}.{fraction}".rstrip(".")
    return f"{before}{digits if pattern else ''}{after}"
