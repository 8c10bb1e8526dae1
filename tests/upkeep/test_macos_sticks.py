import plistlib
import shlex

import pytest

from terminal.journal import Journal
from terminal.rules.events import Revocation
from terminal.upkeep.sticks import usb
from terminal.upkeep.sticks.mounting import find_sticks
from terminal.upkeep.sticks.syncing import sync_with_stick
from terminal.upkeep.sticks.usb import macos
from terminal.wording import UserError
from tests.upkeep.games import told


@pytest.fixture(autouse=True)
def mac(monkeypatch):
    monkeypatch.setattr(usb, "ports", macos)


def listing(*disks):
    return f"echo {shlex.quote(plistlib.dumps({'AllDisksAndPartitions': disks}).decode())}"


def part(device, content, **more):
    return {"DeviceIdentifier": device, "Content": content, **more}


def test_a_mac_finds_sticks_with_and_without_partitions_and_no_system_volume(programs):
    efi, data = part("disk4s1", "EFI"), part("disk4s2", "Microsoft Basic Data", VolumeName="ИГРА")
    disks = [
        part("disk4", "GUID_partition_scheme", Partitions=[efi, data]),
        part("disk5", "", VolumeName="BARE"),
        part("disk6", "GUID_partition_scheme", Partitions=[part("disk6s2", "Apple_APFS")]),
        part("disk7", ""),
    ]
    programs.add("diskutil", listing(*disks))
    assert [(it.name, it.format) for it in find_sticks()] == [("ИГРА", "fat"), ("BARE", "fat")]


def test_a_mac_mounts_syncs_and_releases_a_stick(programs, tmp_path):
    folder = tmp_path / "NO NAME"
    off, on = (listing(part("disk4", "DOS_FAT_32", MountPoint=it)) for it in ("", str(folder)))
    programs.add(
        "diskutil",
        f"[ $1 != mount ] || mkdir '{folder}'; [ -d '{folder}' ] && {on} || {off}",
    )
    journal = Journal(tmp_path / "bar", b"key", "bar")
    journal.append(Revocation("card#1"))
    assert "sent 1. The stick “disk4” can be pulled out." in told(sync_with_stick(journal))
    assert programs.calls("diskutil")[-1] == "unmount disk4"


def test_an_answer_that_is_no_listing_is_a_plain_error(programs):
    programs.add("diskutil", "echo '<?xml'")
    with pytest.raises(UserError, match="diskutil failed"):
        find_sticks()
