"""The venue's time zone: what is typed and shown there, and when a label expires."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.venue.hardware import DAY, HOUR, MINUTE, date, seconds

# When the clocks change, in UTC. Lord Howe's move by half an hour, and the last two's never do.
# All are long after START, so that no time is zero.
CHANGES = (
    ("Europe/Berlin", datetime(2031, 3, 30, 1)),
    ("Europe/Berlin", datetime(2031, 10, 26, 1)),
    ("America/New_York", datetime(2031, 3, 9, 7)),
    ("America/New_York", datetime(2031, 11, 2, 6)),
    ("Australia/Lord_Howe", datetime(2031, 4, 5, 15)),
    ("Australia/Lord_Howe", datetime(2031, 10, 4, 15, 30)),
    ("Europe/Moscow", datetime(2031, 5, 4, 21)),
    ("Asia/Kathmandu", datetime(2031, 5, 4, 18, 15)),
)
SYSTEM_ZONES = (UTC, *(ZoneInfo(name) for name, _ in CHANGES))


class Zone:
    def __init__(self, name):
        self.name, self._info = name, ZoneInfo(name)

    def local(self, time):
        """With `fold` set in the second pass through a repeated hour."""
        return date(time).replace(tzinfo=UTC).astimezone(self._info).replace(tzinfo=None)

    def time(self, local):
        return seconds(local.replace(tzinfo=self._info).astimezone(UTC).replace(tzinfo=None))

    def offset(self, time):
        return self.local(time) - date(time)

    def occurrences(self, local):
        """One as a rule, two in a repeated hour, and none in a skipped one."""
        times = {self.time(local.replace(fold=fold)) for fold in (0, 1)}
        return sorted(it for it in times if self.local(it) == local)

    def expiry(self, expires, run_began):
        """32, 53: the first instant at which a label with this `expires` is no good."""
        if "-" not in expires:
            today = datetime.fromisoformat(f"{self.local(run_began).date()} {expires}")
            times = (it for days in range(3) for it in self.occurrences(today + timedelta(days)))
            return next(it for it in times if it > run_began)
        return self.time(datetime.fromisoformat(expires) + timedelta(days=":" not in expires))

    def some_expiries(self, dice, opening):
        """Cells of each form for a night that opens then. None names a skipped time."""
        hours = [1, 2, 4, 12]
        times = [self.local(opening + dice.randint(5 * MINUTE, it * HOUR)) for it in hours * 2]
        daily = [it for it in times[4:] if self._exists_every_day(it)]
        return [
            *(f"{it:%Y-%m-%d %H:%M}" for it in times[:4]),
            *(f"{it:%H:%M}" for it in daily),
            *(f"{self.local(opening + it):%Y-%m-%d}" for it in (-DAY // 4, DAY // 2)),
        ]

    def _exists_every_day(self, local):
        return all(self.occurrences(local + timedelta(days)) for days in (-1, 0, 1))
