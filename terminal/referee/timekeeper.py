"""Reading and setting this terminal's clock."""

import re
from datetime import datetime, timedelta

from terminal.journal import Disagreement, Journal
from terminal.rules.events import ClockSetting
from terminal.rules.refusal import Refusal

_DAY = timedelta(days=1)
_YEARS = range(2000, 2200)  # a slip of the finger must not date the journal to the year 207


class Timekeeper:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._clock = journal, journal.clock

    def now(self) -> datetime:
        return self._clock.now()

    @property
    def confirmed(self) -> bool:
        return self._clock.confirmed

    def disagreements(self) -> list[Disagreement]:
        return self._clock.disagreements()

    def set(self, time: datetime) -> ClockSetting:
        _check_year(time)
        with self._journal.locked():
            was = self._clock.moment()
            booted = (was.shown - timedelta(seconds=was.uptime)).replace(microsecond=0)
            setting = ClockSetting(was.shown, None if was.confirmed else booted)
            return self._journal.append(setting, date=time)

    def confirm(self) -> ClockSetting:
        """The time is right as it is shown."""
        return self._journal.append(ClockSetting(None))

    def set_to_system_time(self) -> ClockSetting:
        time = self._clock.system_time()
        return self.confirm() if abs(time - self.now()) <= timedelta(seconds=1) else self.set(time)


def typed_time(text: str, near: datetime) -> datetime:
    """`202703061930`, or `1930` or `19:30` for the nearest such time, across midnight too."""
    try:
        if re.fullmatch("[0-9]{12}", text):
            return _check_year(datetime.strptime(text, "%Y%m%d%H%M"))
        if it := re.fullmatch("([0-9]{2}|[0-9](?=[:.]))[:.]?([0-9]{2})(?::([0-9]{2}))?", text):
            time = near.replace(hour=int(it[1]), minute=int(it[2]), second=int(it[3] or 0))
            return time + _DAY * round((near - time) / _DAY)
    except ValueError:
        pass
    raise Refusal("not_a_time")


def _check_year(time: datetime) -> datetime:
    if time.year not in _YEARS:
        raise Refusal("wrong_year", year=time.year)
    return time
