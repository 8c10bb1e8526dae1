"""Sticks through diskutil."""

import plistlib
from pathlib import Path
from xml.parsers.expat import ExpatError

from terminal.upkeep.machine.programs import run
from terminal.upkeep.sticks.usb.stick import Format, Stick
from terminal.wording import UserError, phrase

# These are kinds of partition. exFAT shares one with NTFS, which a Mac never writes to, and a
# stick with no partitions has none.
_FAT = ("DOS_FAT", "Windows_FAT", "Windows_NTFS", "Microsoft Basic Data")


def sticks() -> list[Stick]:
    return _listed("external", "physical")


def volumes() -> list[Stick]:
    """A card in a Mac's own slot counts as internal."""
    return _listed("physical")


def _listed(*kind: str) -> list[Stick]:
    listing = run("diskutil", "list", "-plist", *kind)
    try:
        disks = plistlib.loads(listing.encode(errors="replace"))["AllDisksAndPartitions"]
    except (ValueError, KeyError, ExpatError):
        raise UserError("program", phrase("{program} failed", program="diskutil")) from None
    return [
        Stick(
            it["DeviceIdentifier"],
            it.get("VolumeName") or it["DeviceIdentifier"],
            it.get("VolumeUUID", ""),
            _format(it.get("Content", ""), "VolumeName" in it),
            Path(it["MountPoint"]) if it.get("MountPoint") else None,
        )
        for disk in disks
        for it in disk.get("Partitions") or [disk]
    ]


def mount(stick: Stick, *, read_only: bool) -> None:
    run("diskutil", "mount", *(["readOnly"] if read_only else []), stick.device)


def unmount(stick: Stick) -> None:
    run("diskutil", "unmount", stick.device)


def _format(partition: str, has_volume: bool) -> Format:
    if partition.startswith(_FAT) or (has_volume and not partition):
        return "fat"
    return "other" if partition == "Apple_HFS" else "unreadable"
