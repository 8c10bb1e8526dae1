"""The last time by this terminal's own clock, from which it resumes after a power cut."""

import contextlib
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from terminal.disk import write_whole
from terminal.rules.zones import Zone

FLOOR_FILE = "clock-floor.json"
SAVE_EVERY = timedelta(minutes=1)  # an SD card wears out

# Within these limits, no sum of a time and an offset overflows.
_YEARS = range(1900, 3000)
_Seconds = Annotated[float, msgspec.Meta(ge=-3e10, le=3e10)]


class Floor(msgspec.Struct, frozen=True):
    """It was `time` at `uptime` seconds after the kernel's `boot`."""

    time: datetime
    boot: str
    uptime: _Seconds
    offset: _Seconds  # by which a master last set the clock ahead of the system's
    journal_boot: str = ""  # the boot as events name it
    counts: dict[str, int] = {}

    def is_in(self, kernel_boot: str, uptime: float) -> bool:
        return self.boot == kernel_boot and self.uptime <= uptime

    def resumed(self, kernel_boot: str, uptime: float) -> datetime:
        """The earliest time that may be shown now, if the clock is never to run backwards."""
        if self.is_in(kernel_boot, uptime):
            return self.time + timedelta(seconds=uptime - self.uptime)
        return self.time + SAVE_EVERY  # it may have run this long after its last save


def read_floor(path: Path, zone: Zone) -> Floor | None:
    try:
        floor = msgspec.json.decode(path.read_bytes(), type=Floor)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return replace(floor, time=zone.instant(floor.time)) if floor.time.year in _YEARS else None


def save_floor(path: Path, floor: Floor) -> None:
    """Only if the disk allows: play never depends on it."""
    with contextlib.suppress(OSError):
        write_whole(path, msgspec.json.encode(floor))
