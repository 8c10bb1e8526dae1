"""The game's time: the system's, unless that runs backwards or a master says otherwise."""

import contextlib
import json
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from terminal.disk import write_whole
from terminal.journal import machine
from terminal.journal.folder import make_folder
from terminal.wording import UserError, cause_of, phrase

_SAVE_EVERY = timedelta(minutes=1)  # an SD card wears out
_CLOSE_ENOUGH = timedelta(minutes=2)
_YEARS = range(1900, 3000)  # within these, no sum of a time and an offset overflows


class Reading(NamedTuple):
    """It was `time` at `uptime` seconds into `boot`."""

    time: datetime
    boot: str
    uptime: float
    setting: int = 0
    """How many times a master had set the clock: a reading from before the last is void."""
    offset: float = 0
    """Seconds by which that master's time was ahead of the system's."""


class Clock:
    """A master's setting and the floor are two files, so saving one cannot undo the other."""

    def __init__(
        self,
        folder: Path,
        system: Callable[[], datetime] = datetime.now,
        uptime: Callable[[], float] = machine.uptime,
        boot_id: Callable[[], str] = machine.boot_id,
        keeps_time: Callable[[], bool] = machine.keeps_time,
    ) -> None:
        self._setting_file = folder / "clock-setting.json"
        self._floor_file = folder / "clock-floor.json"
        self._system = system
        self._uptime = uptime
        self._boot = boot_id()
        self._keeps_time = keeps_time
        self._last = Reading(datetime.min, self._boot, uptime())
        self._set_in_this_boot = False
        floor = _stored(self._floor_file)
        self._saved = floor.time if floor and floor.boot == self._boot else datetime.min

    def now(self) -> datetime:
        reading = self._read()
        if abs(reading.time - self._saved) >= _SAVE_EVERY:
            self.save()
        return reading.time.replace(microsecond=0)

    @property
    def confirmed(self) -> bool:
        reading = self._read()
        doubt = max(abs(reading.time - self._system()), timedelta(seconds=abs(reading.offset)))
        return self._set_in_this_boot or (doubt < _CLOSE_ENOUGH and self._keeps_time())

    @property
    def booted(self) -> datetime:
        reading = self._read()
        return (reading.time - timedelta(seconds=reading.uptime)).replace(microsecond=0)

    def confirm(self) -> None:
        self.set(self._read().time)

    def set(self, time: datetime) -> None:
        if time.year not in _YEARS:
            message = phrase("The clock cannot be set to the year {year}.", year=time.year)
            raise UserError("time", message)
        offset = (time - self._system()).total_seconds()
        setting = Reading(time, self._boot, self._uptime(), self._read().setting + 1, offset)
        try:
            make_folder(self._setting_file.parent)
            _store(self._setting_file, setting)
        except OSError as error:
            message = phrase("Cannot set the clock: {cause}.", cause=cause_of(error))
            raise UserError("disk", message) from None
        self.save()

    def save(self) -> None:
        """Keep the present time as the floor for the next boot, if the disk allows."""
        reading = self._read()
        self._saved = reading.time
        with contextlib.suppress(OSError):
            _store(self._floor_file, reading)

    def _read(self) -> Reading:
        setting, floor = _stored(self._setting_file), _stored(self._floor_file)
        uptime = self._uptime()
        known = [self._ticked(it, uptime) for it in (setting, floor, self._last) if it]
        reading = max(known, key=lambda it: (it.setting, it.time))
        self._set_in_this_boot = setting is not None and self._in_this_boot(setting, uptime)
        if not self._set_in_this_boot:
            # An old setting may hold the system's time back but not push it on, since the
            # system may have been corrected. Only the floor carries a step forward over a boot.
            system = self._system() + timedelta(seconds=min(reading.offset, 0))
            reading = reading._replace(time=max(reading.time, system))
        self._last = reading
        return reading

    def _ticked(self, reading: Reading, uptime: float) -> Reading:
        if self._in_this_boot(reading, uptime):
            passed = timedelta(seconds=uptime - reading.uptime)
        else:
            passed = _SAVE_EVERY  # it may have run this long after its last save
        return reading._replace(time=reading.time + passed, boot=self._boot, uptime=uptime)

    def _in_this_boot(self, reading: Reading, uptime: float) -> bool:
        return reading.boot == self._boot and reading.uptime <= uptime


def _store(path: Path, reading: Reading) -> None:
    fields = {"format": 1, **reading._asdict(), "time": reading.time.isoformat()}
    write_whole(path, json.dumps(fields).encode())


def _stored(path: Path) -> Reading | None:
    try:
        it = json.loads(path.read_bytes())
        time, offset = datetime.fromisoformat(it["time"]), float(it["offset"])
        if time.year in _YEARS and abs(offset) < len(_YEARS) * 366 * 86400:
            return Reading(time, it["boot"], float(it["uptime"]), int(it["setting"]), offset)
    except (OSError, ValueError, LookupError, TypeError):
        pass
    return None
