"""A computer whose clock, uptime and reboots the tests control."""

from datetime import UTC, datetime, timedelta

OPENING = datetime(2027, 3, 6, 19, 0, tzinfo=UTC)


class Board:
    def __init__(self, time=OPENING, *, has_clock=True):
        self.time, self.seconds, self.boots, self.has_clock = time, 0.0, 0, has_clock

    def wait(self, **span):
        self.time += timedelta(**span)
        self.seconds += timedelta(**span).total_seconds()

    def reboot(self, time, uptime=0.0):
        self.time, self.seconds, self.boots = time, uptime, self.boots + 1

    def now(self):
        return self.time

    def uptime(self):
        return self.seconds

    def boot_id(self):
        return f"boot {self.boots}"

    def machine_id(self):
        return "board"

    def keeps_time(self):
        return self.has_clock
