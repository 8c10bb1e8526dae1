"""Finding USB sticks, mounting them and letting them go. Pi OS Lite mounts none by itself."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from terminal.upkeep.programs import run
from terminal.wording import Finding, UserError, phrase

_COLUMNS = "PATH,TRAN,FSTYPE,LABEL,PARTTYPE,MOUNTPOINT"
_FILE_SYSTEMS = ("vfat", "exfat", "ntfs", "ext2", "ext3", "ext4")
_EFI = ("c12a7328-f81f-11d2-ba4b-00a0c93ec93b", "0xef")  # a Mac puts one on every stick


@dataclass(frozen=True)
class Stick:
    device: str
    name: str


def find_sticks() -> list[Stick]:
    """The usable USB sticks. Raises UserError if there are none."""
    try:
        disks = _list_devices()
    except UserError as error:
        message = phrase("Cannot look for USB sticks: {cause}.", cause=error.message)
        raise UserError("no_stick", message) from None
    volumes = [it for disk in disks if _is_a_stick(disk) for it in _volumes(disk)]
    sticks = [
        Stick(it["path"], it["label"] or Path(it["path"]).name)
        for it in volumes
        if it["fstype"] in _FILE_SYSTEMS and it["parttype"] not in _EFI
    ]
    if sticks:
        return sticks
    if volumes:
        raise UserError("no_stick", phrase("This stick cannot be read. Use a FAT32 or exFAT one."))
    raise UserError("no_stick", phrase("No USB stick is found. Plug one in and try again."))


@contextmanager
def mounted(stick: Stick, findings: list[Finding], in_use: Path) -> Iterator[Path]:
    """Mount the stick for the block. Then unmount it, even on error, and note that in `findings`.

    A stick that holds `in_use` stays mounted: a terminal may be running from it.
    """
    folder = None
    try:
        folder = _mount(stick)
        yield folder
    finally:
        if folder and not in_use.resolve().is_relative_to(folder):
            findings.append(_release(stick))


def _mount(stick: Stick) -> Path:
    try:
        if not _mount_point(stick):
            _udisks("mount", stick, "--options", "noexec")
        if folder := _mount_point(stick):
            return folder
        raise UserError("stick", phrase("it was pulled out"))
    except UserError as error:
        message = phrase(
            "Cannot open the stick “{name}”: {cause}.", name=stick.name, cause=error.message
        )
        raise UserError("stick", message) from None


def _release(stick: Stick) -> Finding:
    try:
        _udisks("unmount", stick)
    except UserError as error:
        message = phrase(
            "The stick “{name}” is not released: {cause}.", name=stick.name, cause=error.message
        )
        return Finding("warning", message, phrase("Try again, or power off before pulling it out."))
    return Finding("ok", phrase("The stick “{name}” can be pulled out.", name=stick.name))


def _udisks(verb: str, stick: Stick, *options: str) -> None:
    run("udisksctl", verb, "--block-device", stick.device, "--no-user-interaction", *options)


def _mount_point(stick: Stick) -> Path | None:
    for disk in _list_devices():
        for volume in _volumes(disk):
            if volume["path"] == stick.device and volume["mountpoint"]:
                return Path(volume["mountpoint"])
    return None


def _list_devices() -> list[dict[str, Any]]:
    try:
        return list(json.loads(run("lsblk", "--json", "--tree", "-o", _COLUMNS))["blockdevices"])
    except (ValueError, KeyError):
        raise UserError("program", phrase("{program} failed", program="lsblk")) from None


def _volumes(device: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield device
    for child in device.get("children", ()):
        yield from _volumes(child)


def _is_a_stick(disk: dict[str, Any]) -> bool:
    """Whether this is a USB disk that the system itself has not mounted. A Pi may boot from USB."""
    places = (it["mountpoint"] for it in _volumes(disk))
    return disk["tran"] == "usb" and all(_is_removable(Path(it)) for it in places if it)


def _is_removable(place: Path) -> bool:
    return "media" in place.parent.parts
