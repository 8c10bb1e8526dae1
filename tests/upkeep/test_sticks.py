import pytest

from terminal.gamefiles import load_demo, load_game
from terminal.journal import Journal
from terminal.rules.events import Revocation
from terminal.upkeep.sticks.loading import load_from_stick
from terminal.upkeep.sticks.mounting import find_sticks
from terminal.upkeep.sticks.syncing import sync_with_stick
from tests.journal.terminals import edit
from tests.upkeep.games import KEY, told, write_game
from tests.upkeep.standins import SD_CARD, disk, volume


@pytest.fixture
def journal_of(tmp_path):
    def make(name, events=0):
        journal = Journal(tmp_path / name, bytes.fromhex(KEY), name)
        for number in range(events):
            journal.append(Revocation(f"card#{number}"))
        return journal

    return make


@pytest.fixture
def game(tmp_path):
    return load_game(write_game(tmp_path / "game"))


def test_a_stick_carries_events_between_terminals_and_is_released(port, journal_of):
    bar, gate = journal_of("bar", 2), journal_of("gate", 1)
    sync_with_stick(bar)
    findings = sync_with_stick(gate)
    assert told(findings, "ok") == (
        "Stick “ИГРА 1”: events received 2, sent 1. The stick “ИГРА 1” can be pulled out."
    )
    assert len(gate.events) == 3
    assert not port.is_mounted


def test_a_stick_that_was_left_mounted_is_used_and_released(port, journal_of):
    port.files.rename(port.folder)
    assert "sent 1" in told(sync_with_stick(journal_of("bar", 1)))
    assert not port.is_mounted


def test_a_stick_that_holds_the_journal_stays_mounted(port, journal_of):
    port.files.rename(port.folder)
    findings = sync_with_stick(journal_of(f"media/{port.folder.name}/data", 1))
    assert port.is_mounted
    assert "pulled out" not in told(findings)


def test_an_edited_file_on_the_stick_is_named(port, journal_of):
    sync_with_stick(journal_of("bar", 1))
    [file] = port.files.rglob("events*")
    file.write_bytes(edit(file.read_bytes()))
    gate = journal_of("gate")
    assert file.name in told(sync_with_stick(gate), "warning")
    assert not gate.events


def test_a_stick_that_takes_no_writes_is_reported_and_released(port, journal_of):
    bar = journal_of("bar", 1)
    sync_with_stick(bar)
    shelf = port.files / "journal"
    shelf.rename(port.files / "elsewhere")
    shelf.write_text("a file where the journal's folder should be")
    assert told(sync_with_stick(bar), "error")
    assert not port.is_mounted


def test_a_stick_that_will_not_mount_is_reported(port, journal_of):
    port.refuse("mount", "wrong fs type")
    findings = sync_with_stick(journal_of("bar"))
    assert told(findings) == "Cannot open the stick “ИГРА 1”: wrong fs type."


def test_a_stick_that_will_not_unmount_is_not_called_safe(port, journal_of):
    port.refuse("unmount", "target is busy")
    findings = sync_with_stick(journal_of("bar"))
    assert "not released: target is busy" in told(findings, "warning")
    assert "can be pulled out" not in told(findings)


def test_a_system_disk_on_usb_and_an_efi_partition_are_not_sticks(port):
    port.hold_only(
        disk("/dev/a", volume("/dev/a1"), volume("/dev/a2", "ext4", mountpoint="/")),
        disk("/dev/b", volume("/dev/b1", parttype="0xef"), volume("/dev/b2", "exfat")),
        volume("/dev/unpartitioned", tran="usb"),
        disk("/dev/c", volume("/dev/c1"), tran="sata"),
    )
    assert [stick.device for stick in find_sticks()] == ["/dev/b2", "/dev/unpartitioned"]


@pytest.mark.parametrize(
    ("disks", "cause"),
    [([SD_CARD], "No USB stick"), ([disk("/dev/a", volume("/dev/a1", "apfs"))], "FAT32 or exFAT")],
)
def test_no_usable_stick_is_an_error_with_its_cause(port, journal_of, game, disks, cause):
    port.hold_only(*disks)
    assert cause in told(sync_with_stick(journal_of("bar")), "error")
    assert cause in told(load_from_stick(game)[1], "error")


def test_a_machine_without_lsblk_says_so(journal_of, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "lsblk is not installed" in told(sync_with_stick(journal_of("bar")), "error")


@pytest.mark.parametrize("where", [".", "Ночная смена"])
def test_a_game_loads_from_the_top_of_a_stick_or_one_folder_down(port, game, where):
    write_game(port.files / where, "Second")
    write_game(port.files / ".Trashes", "Thrown away")
    swapped, findings = load_from_stick(game)
    assert swapped
    assert load_game(game.path).game.title == "Second"
    assert {finding.level for finding in findings} == {"ok"}
    assert not port.is_mounted


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ({}, "no game on the stick"),
        ({"friday": {}, "saturday": {}}, "friday, saturday"),
        ({"game": {"drugs": "name,doses\nMorphine,many\n"}}, "drugs.csv, row 2"),
        ({"game": {"key": ""}}, "secret.key"),
    ],
)
def test_a_stick_without_one_sound_game_changes_nothing(port, game, games, cause):
    for name, fields in games.items():
        write_game(port.files / name, "Second", **fields)
    swapped, findings = load_from_stick(game)
    assert not swapped
    assert cause in told(findings, "error")
    assert load_game(game.path).fingerprint == game.fingerprint
    assert not port.is_mounted


def test_the_built_in_demo_is_never_overwritten(port, programs):
    swapped, findings = load_from_stick(load_demo("en"))
    assert not swapped
    assert "never overwritten" in told(findings, "error")
    assert programs.calls("udisksctl") == []
