"""Sticks through lsblk and udisks. Pi OS Lite mounts none by itself."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from terminal.upkeep.machine.programs import run
from terminal.upkeep.sticks.usb.stick import Format, Stick
from terminal.wording import UserError, phrase

_COLUMNS = "PATH,TRAN,FSTYPE,LABEL,UUID,PARTTYPE,MOUNTPOINT"
_EFI = ("c12a7328-f81f-11d2-ba4b-00a0c93ec93b", "0xef")  # a Mac puts one on every stick


def sticks() -> list[Stick]:
    return _listed(usb_only=True)


def volumes() -> list[Stick]:
    return _listed(usb_only=False)


def _listed(*, usb_only: bool) -> list[Stick]:
    try:
        disks = json.loads(run("lsblk", "--json", "--tree", "-o", _COLUMNS))["blockdevices"]
    except (ValueError, KeyError):
        raise UserError("program", phrase("{program} failed", program="lsblk")) from None
    return [
        Stick(
            it["path"],
            it["label"] or Path(it["path"]).name,
            it["uuid"] or "",
            _format(it),
            Path(it["mountpoint"]) if it["mountpoint"] else None,
        )
        for disk in filter(_is_spare, disks)
        if disk["tran"] == "usb" or not usb_only
        for it in _volumes(disk)
    ]


def mount(stick: Stick, *, read_only: bool) -> None:
    _udisks("mount", stick, "--options", "noexec,ro" if read_only else "noexec")


def unmount(stick: Stick) -> None:
    _udisks("unmount", stick)


def _udisks(verb: str, stick: Stick, *options: str) -> None:
    run("udisksctl", verb, "--block-device", stick.device, "--no-user-interaction", *options)


def _format(volume: dict[str, Any]) -> Format:
    if volume["parttype"] in _EFI:
        return "unreadable"
    if volume["fstype"] in ("vfat", "exfat"):
        return "fat"
    return "other" if volume["fstype"] in ("ntfs", "ext2", "ext3", "ext4") else "unreadable"


def _volumes(device: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield device
    for child in device.get("children", ()):
        yield from _volumes(child)


def _is_spare(disk: dict[str, Any]) -> bool:
    """Whether the system itself has mounted nothing from this disk. A Pi may boot from USB."""
    places = (Path(it["mountpoint"]) for it in _volumes(disk) if it["mountpoint"])
    return all("media" in place.parent.parts for place in places)
