"""Reading and setting this terminal's clock."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta

from terminal.journal import Disagreement, Journal
from terminal.rules.events import ClockSetting
from terminal.rules.refusal import Refusal
from terminal.rules.zones import Zone

_DAY = timedelta(days=1)
_YEARS = range(2000, 2200)  # a slip of the finger must not date the journal to the year 207


class Timekeeper:
    def __init__(
        self, journal: Journal, zone: Zone, before: Callable[[], None] = lambda: None
    ) -> None:
        """`before` is called before anything is recorded."""
        self._before = before
        self._journal, self._clock, self._zone = journal, journal.clock, zone

    def now(self) -> datetime:
        return self._zone.local(self._clock.now())

    @property
    def confirmed(self) -> bool:
        return self._clock.confirmed

    def disagreements(self) -> list[Disagreement]:
        return self._clock.disagreements()

    def set(self, time: datetime) -> ClockSetting:
        _check_year(time)
        with self._journal.locked():
            self._before()
            return self._journal.append(ClockSetting(self._clock.now()), date=time.astimezone(UTC))

    def confirm(self) -> ClockSetting:
        """The time is right as it is shown."""
        self._before()
        return self._journal.append(ClockSetting(None))

    def set_to_system_time(self) -> ClockSetting:
        time = self._clock.system_time()
        return self.confirm() if abs(time - self.now()) <= timedelta(seconds=1) else self.set(time)


def typed_time(text: str, near: datetime, zone: Zone) -> datetime:
    """`202703061930`, or `1930` or `19:30` for the nearest such time, across midnight too."""
    try:
        if re.fullmatch("[0-9]{12}", text):
            return nearest([datetime.strptime(text, "%Y%m%d%H%M")], near, zone)
        if it := re.fullmatch("([0-9]{2}|[0-9](?=[:.]))[:.]?([0-9]{2})(?::([0-9]{2}))?", text):
            today = datetime.combine(near, time(int(it[1]), int(it[2]), int(it[3] or 0)))
            return nearest([today, today - _DAY, today + _DAY], near, zone)
    except ValueError:
        pass
    raise Refusal("not_a_time")


def nearest(typed: list[datetime], near: datetime, zone: Zone) -> datetime:
    """Of all that these local times can mean: daylight saving repeats an hour."""
    meanings = (zone.instant(_check_year(it).replace(fold=n)) for it in typed for n in (0, 1))
    return min(meanings, key=lambda it: abs(it - near))


def _check_year(time: datetime) -> datetime:
    if time.year not in _YEARS:
        raise Refusal("wrong_year", year=time.year)
    return time
