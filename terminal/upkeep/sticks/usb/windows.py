"""Sticks as Windows' removable drives.

Windows mounts them by itself, and by default holds no writes back, so they need no unmounting.
"""

import ctypes
import sys
from pathlib import Path
from string import ascii_uppercase

from terminal.upkeep.sticks.usb.stick import Stick

assert sys.platform == "win32"

_REMOVABLE, _FIXED = 2, 3  # DRIVE_REMOVABLE and DRIVE_FIXED
_NO_DIALOGS = 1  # SEM_FAILCRITICALERRORS: an empty card reader would ask for a disk
_kernel = ctypes.WinDLL("kernel32")


def sticks() -> list[Stick]:
    return _listed(_REMOVABLE)


def volumes() -> list[Stick]:
    """Some built-in readers call their card a fixed disk."""
    return _listed(_REMOVABLE, _FIXED)


def _listed(*kinds: int) -> list[Stick]:
    _kernel.SetThreadErrorMode(_NO_DIALOGS, None)
    drives = (f"{letter}:\\" for letter in ascii_uppercase)
    found = (_stick(drive) for drive in drives if _kernel.GetDriveTypeW(drive) in kinds)
    return [stick for stick in found if stick]


def mount(stick: Stick, *, read_only: bool) -> None:
    pass


def unmount(stick: Stick) -> None:
    pass


def _stick(drive: str) -> Stick | None:
    label, system = ctypes.create_unicode_buffer(261), ctypes.create_unicode_buffer(261)
    serial = ctypes.c_uint32()
    if not _kernel.GetVolumeInformationW(
        drive, label, len(label), ctypes.byref(serial), None, None, system, len(system)
    ):
        return None
    format = "fat" if "FAT" in system.value else "other"
    return Stick(drive, label.value or drive[:2], str(serial.value), format, Path(drive))
