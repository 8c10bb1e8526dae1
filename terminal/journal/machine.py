"""What the clock and the peers ask of the computer. `root` is `/` except in tests."""

import time
from datetime import datetime
from pathlib import Path

_ROOT = Path("/")
_BOARD = "sys/firmware/devicetree/base"
_LIVE_BATTERY = 1_000_000  # microvolts


class Computer:
    """Tests stand another in for it."""

    def now(self) -> datetime:
        return datetime.now()

    def uptime(self) -> float:
        """Seconds that only go forward, sleep included, and are the same in every process."""
        if hasattr(time, "CLOCK_BOOTTIME"):
            return time.clock_gettime(time.CLOCK_BOOTTIME)
        if hasattr(time, "CLOCK_MONOTONIC"):
            return time.clock_gettime(time.CLOCK_MONOTONIC)
        return time.monotonic()

    def boot_id(self) -> str:
        """Windows and macOS have none, so there a boot goes by the minute in which it began."""
        kernels = _text(_ROOT / "proc/sys/kernel/random/boot_id")
        return kernels or str((time.time() - self.uptime()) // 60)

    def machine_id(self) -> str:
        return machine_id()

    def keeps_time(self) -> bool:
        return keeps_time()


def machine_id(root: Path = _ROOT) -> str:
    return _text(root / _BOARD / "serial-number") or _text(root / "etc/machine-id")


def keeps_time(root: Path = _ROOT) -> bool:
    """Whether the system's time can be believed after a boot."""
    if not _text(root / _BOARD / "model").startswith("Raspberry Pi"):
        return True
    if (root / "run/systemd/timesync/synchronized").exists():
        return True
    return any(map(_ran_while_off, root.glob("sys/class/rtc/rtc*")))


def _ran_while_off(rtc: Path) -> bool:
    # A Pi 5 has a real-time clock whether or not a battery is fitted.
    battery = _text(rtc / "battery_voltage")
    if "rpi" in _text(rtc / "name") and not (battery.isdigit() and int(battery) >= _LIVE_BATTERY):
        return False
    return _text(rtc / "hctosys") == "1"


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
