"""Boards and their clocks. Every time in the simulator is in seconds from START."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo

START = datetime(2030, 5, 4, 22)  # in UTC
MINUTE, HOUR, DAY = 60, 3600, 86400


def date(time):
    return START + timedelta(seconds=time)


def seconds(moment):
    return (moment - START).total_seconds()


@dataclass
class TrueTime:
    now: int = 0


@dataclass(frozen=True)
class Board:
    id: str
    drift: float  # seconds gained each second
    clock_error: int | None  # of its real-time clock, if it has one
    zone: tzinfo = UTC  # the system's


class Boot:
    """A board from power on to power off: the `computer` that a Terminal is given."""

    def __init__(self, id, board, truth, system_time, uptime):
        self._id, self._board, self._truth = id, board, truth
        self._began, self._first_uptime, self._drift = truth.now, uptime, board.drift
        self._system_offset = system_time - uptime

    def uptime(self):
        passed = (self._truth.now - self._began) * (1 + self._drift)
        return round(self._first_uptime + passed, 2)  # as fine as /proc/uptime

    def stop_drifting(self):
        self._began, self._first_uptime, self._drift = self._truth.now, self.uptime(), 0

    def now(self):
        time = date(self._system_offset + self.uptime())
        return time.replace(tzinfo=UTC).astimezone(self._board.zone)

    def jump(self, change):
        """Someone changes the system's time behind the terminal's back."""
        self._system_offset += change

    def boot_id(self):
        return self._id

    def machine_id(self):
        return self._board.id

    def keeps_time(self):
        return self._board.clock_error is not None
