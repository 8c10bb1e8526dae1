"""What the clock and the peers ask of the computer. `root` is `/` except in tests."""

import platform
import sys
import time
import zlib
from datetime import UTC, datetime
from pathlib import Path

_ROOT = Path("/")
_BOARD = "sys/firmware/devicetree/base"
_LIVE_BATTERY = 1_000_000  # microvolts
_EARLIEST = datetime(2025, 1, 1, tzinfo=UTC).timestamp()  # a clock that says less was never set
_CLOSE_ENOUGH = 120  # seconds


class Computer:
    """Tests stand another in for it."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def uptime(self) -> float:
        """Seconds that only go forward, sleep included, and are the same in every process."""
        if hasattr(time, "CLOCK_BOOTTIME"):
            return time.clock_gettime(time.CLOCK_BOOTTIME)
        if hasattr(time, "CLOCK_MONOTONIC"):
            return time.clock_gettime(time.CLOCK_MONOTONIC)
        return time.monotonic()

    def boot_id(self) -> str:
        """If the system will not say, a boot goes by the minute in which it began."""
        return _systems_boot_id() or str((time.time() - self.uptime()) // 60)

    def machine_id(self) -> str:
        return machine_id()

    def keeps_time(self) -> bool:
        return keeps_time()


def _systems_boot_id() -> str:
    if sys.platform == "win32":
        import winreg

        def value(key: str, name: str) -> object:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key) as opened:
                return winreg.QueryValueEx(opened, name)[0]

        manager = r"SYSTEM\CurrentControlSet\Control\Session Manager"
        try:
            # It only counts boots, so two laptops could have the same.
            count = value(manager + r"\Memory Management\PrefetchParameters", "BootId")
            machine = value(r"SOFTWARE\Microsoft\Cryptography", "MachineGuid")
        except OSError:
            return ""
        return f"{machine} {count}"
    if sys.platform == "darwin":
        import ctypes

        uuid = ctypes.create_string_buffer(64)
        size = ctypes.byref(ctypes.c_size_t(len(uuid)))
        ctypes.CDLL(None).sysctlbyname(b"kern.bootsessionuuid", uuid, size, None, ctypes.c_size_t())
        return uuid.value.decode()
    return _text(_ROOT / "proc/sys/kernel/random/boot_id")


def machine_id(root: Path = _ROOT) -> str:
    return _text(root / _BOARD / "serial-number") or _text(root / "etc/machine-id")


def own_name(folder: Path) -> str:
    tag = zlib.crc32(ascii((machine_id(), str(folder.resolve()))).encode()) % 16**4
    return f"{platform.node() or 'terminal'}-{tag:04x}"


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
    # One that was never set counts from 1970. If one has fallen behind the last saved time,
    # systemd starts from that time instead, and the two differ.
    says = _text(rtc / "since_epoch")
    if says.isdigit() and (int(says) < _EARLIEST or abs(int(says) - time.time()) > _CLOSE_ENOUGH):
        return False
    return _text(rtc / "hctosys") == "1"


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
