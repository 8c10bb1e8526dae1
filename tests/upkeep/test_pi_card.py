"""The laptop's side of preparing a Pi's card."""

import errno
import json
import os
import plistlib
import shlex
import shutil
import zipfile
from types import SimpleNamespace

import pytest

from terminal.gamefiles import load_game
from terminal.upkeep.pi_card import find_cards, find_files, open_card, prepare_card, preparing
from terminal.upkeep.sticks import usb
from terminal.upkeep.sticks.usb import macos
from terminal.wording import UserError, say
from tests.upkeep.games import KEY, OTHER_KEY, told, write_game
from tests.upkeep.pi_cards import CMDLINE, ISSUE, PROGRAM_NAME, write_card, write_program
from tests.upkeep.standins import disk, volume

STARTED = {"cmdline.txt": CMDLINE.removesuffix(" resize")}


@pytest.fixture
def card(tmp_path):
    return write_card(tmp_path / "media/master/bootfs")


@pytest.fixture
def program(tmp_path):
    return write_program(tmp_path / "package" / PROGRAM_NAME, bytes(9_000_000))


@pytest.fixture
def prepare(tmp_path, program):
    night = load_game(write_game(tmp_path / "night"))

    def prepare(card, game=night, name="Бар", files=program, **more):
        return prepare_card(open_card(card), game, name, files, **more)

    return prepare


def contents(folder):
    return {
        str(it.relative_to(folder)): it.read_bytes() for it in folder.rglob("*") if it.is_file()
    }


def order(card):
    return json.loads((card / "larp-terminal/order.json").read_text())


def test_a_card_gets_the_program_and_only_what_the_game_reads(card, prepare, program, tmp_path):
    (tmp_path / "night/deck.pdf").write_text("every code")
    imagers, steps = contents(card), []
    findings = prepare(card, progress=lambda *step: steps.append(step))
    assert [it.level for it in findings] == ["ok"]
    assert "terminal “Бар” and “First”" in told(findings)
    assert imagers.items() < contents(card).items()
    assert (card / "larp-terminal/program.run").read_bytes() == program.read_bytes()
    with zipfile.ZipFile(card / "larp-terminal/game.zip") as game:
        assert set(game.namelist()) == {"game.toml", "secret.key", "game.xlsx"}
    assert all(name.isascii() for name in contents(card))
    assert (card / "vendor-data").read_bytes().startswith(b"#cloud-boothook\n#!/bin/sh\n")
    assert len(steps) > 2
    assert steps[-1] == (program.stat().st_size,) * 2


def test_preparing_again_replaces_the_game_and_remembers_the_name_and_turn(card, prepare, tmp_path):
    prepare(card, turn=90)
    os.link(card / "larp-terminal/game.zip", clusters := tmp_path / "clusters")
    prepare(card, load_game(write_game(tmp_path / "other", key=OTHER_KEY)))
    assert KEY.encode() not in b"".join([clusters.read_bytes(), *contents(card).values()])
    assert (open_card(card).name, open_card(card).turn) == ("Бар", 90)
    prepare(card, turn=0)
    assert open_card(card).turn == 0


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"kernel7.img": ""}, "32-bit"),
        ({"issue.txt": ISSUE.replace("stage2", "stage4")}, "desktop"),
        ({"meta-data": None, "user-data": None}, "Bookworm"),
        (STARTED, "already started"),
        ({"vendor-data": "#cloud-config\n"}, "Another program"),
        ({"issue.txt": None}, "not the boot partition"),
        ({"cmdline.txt": None}, "not the boot partition"),
    ],
)
def test_a_card_that_cannot_work_is_explained_and_left_alone(prepare, tmp_path, changes, why):
    before = contents(card := write_card(tmp_path / "bootfs", changes))
    with pytest.raises(UserError, match=why):
        prepare(card)
    assert contents(card) == before


def test_a_volume_that_took_the_cards_place_is_left_alone(card, program, tmp_path):
    found = open_card(card)
    shutil.rmtree(card)
    card.mkdir()
    with pytest.raises(UserError, match="not the boot partition"):
        prepare_card(found, load_game(write_game(tmp_path / "night")), "bar", program)
    assert not contents(card)


def test_bad_input_is_named_and_spares_what_was_prepared(card, prepare, program, tmp_path):
    prepare(card)
    before, broken = contents(card), load_game(write_game(tmp_path / "broken"))
    write_game(broken.path, drugs="name,copies\nMorphine,many\n")
    (cut := tmp_path / "cut.run").write_bytes(program.read_bytes()[:-1])
    for given, why in [
        ({"game": broken}, "has 1 error"),
        *(({"name": it}, "name starts with") for it in (" ", "--undo", "a\x1b", "я" * 41)),
        ({"files": cut}, "cut short"),
        ({"files": tmp_path / "nothing"}, "no such file"),
        ({"files": write_program(tmp_path / "a", of="0.9")}, PROGRAM_NAME),
        ({"files": write_program(tmp_path / "b", release="bookworm")}, PROGRAM_NAME),
    ]:
        with pytest.raises(UserError, match=why):
            prepare(card, **given)
        assert contents(card) == before


def test_the_space_is_checked_first_and_our_older_program_counts_as_free(
    card, prepare, monkeypatch
):
    def usage(folder):
        return SimpleNamespace(free=size - sum(map(len, contents(folder).values())))

    monkeypatch.setattr(shutil, "disk_usage", usage)
    size, before = 12_000_000, contents(card)
    with pytest.raises(UserError, match="11 MB free, and 18 MB are needed"):
        prepare(card)
    assert contents(card) == before
    size = 18_000_000
    assert prepare(card) == prepare(card)


def test_a_card_pulled_at_any_write_holds_no_key_and_can_be_prepared_again(
    prepare, tmp_path, monkeypatch
):
    def fsync(descriptor):
        if next(writes) == last:
            raise OSError(errno.EIO, "pulled")

    monkeypatch.setattr(os, "fsync", fsync)
    for last in range(100):
        card, writes = write_card(tmp_path / f"card {last}"), iter(range(100))
        try:
            prepare(card)
            break
        except UserError as error:
            said = str(error)
        assert "not ready: the disk failed or was pulled out" in said
        assert KEY.encode() not in b"".join(contents(card).values())
        assert getattr(open_card(card).report, "level", None) != "ok"
        prepare(card)
        assert "is prepared" in say(open_card(card).report.message, "en")
    assert 8 < last < 99


def test_where_imager_set_nothing_the_pi_gets_the_laptops_zone(
    card, prepare, tmp_path, monkeypatch
):
    monkeypatch.setattr(preparing, "own_zone", lambda: "Asia/Omsk")
    bare = write_card(tmp_path / "bare", {"user-data": "#cloud-config\n#users:\n#timezone: UTC\n"})
    assert "no user" in told(prepare(bare), "warning")
    prepare(card)
    assert (order(bare)["zone"], order(card)["zone"]) == ("Asia/Omsk", None)


@pytest.mark.parametrize("bus", ["usb", "mmc", None])
def test_linux_mounts_a_card_in_any_reader_but_not_its_own(card, programs, tmp_path, bus):
    own = volume("/dev/own1", label="bootfs", mountpoint=str(write_card(tmp_path / "firmware")))

    def listing(folder):
        boot = volume("/dev/card1", label="bootfs", mountpoint=folder)
        disks = [disk("/dev/own", own), disk("/dev/card", boot, volume("/dev/card2"), tran=bus)]
        return f"echo {shlex.quote(json.dumps({'blockdevices': disks}))}"

    programs.add("udisksctl")
    is_mounted = f"grep -q ^udisksctl '{programs.log}'"
    programs.add("lsblk", f"{is_mounted} && {listing(str(card))} || {listing(None)}")
    assert [it.folder for it in find_cards()] == [card]
    assert [call.split()[2] for call in programs.calls("udisksctl")] == ["/dev/card1"]


def test_a_mac_finds_a_card_in_its_own_slot(card, programs, monkeypatch):
    monkeypatch.setattr(usb, "ports", macos)
    boot = {"DeviceIdentifier": "disk4s1", "VolumeName": "bootfs", "MountPoint": str(card)}
    listing = plistlib.dumps({"AllDisksAndPartitions": [{"Partitions": [boot]}]}).decode()
    programs.add("diskutil", f"[[ $* != *external* ]] && echo {shlex.quote(listing)}")
    assert [it.folder for it in find_cards()] == [card]


def test_with_no_card_the_master_hears_what_to_do(port):
    with pytest.raises(UserError, match=r"put it in again.*a letter.*always refuse"):
        find_cards()


def test_the_pis_file_is_looked_for_in_the_package_and_the_current_folder(
    program, tmp_path, monkeypatch
):
    monkeypatch.setattr("terminal.upkeep.pi_card.program.user_downloads_path", lambda: tmp_path)
    monkeypatch.setattr("terminal.upkeep.pi_card.program._CHECKOUT", tmp_path)
    monkeypatch.setenv("LARP_PACKAGE", str(program.parent))
    assert find_files() == program
    monkeypatch.delenv("LARP_PACKAGE")
    with pytest.raises(UserError, match=f"{PROGRAM_NAME} is not found"):
        find_files()
    monkeypatch.chdir(program.parent)
    assert find_files() == program


def test_the_command_prepares_a_card_and_tells_the_pis_report(cli, card, program, tmp_path):
    game = ("--game", str(write_game(tmp_path / "night")), "--files", str(program), str(card))
    assert "has not been prepared" in cli("card", str(card)).out
    assert "--name is missing" in cli("card", *game).err
    assert "--game is missing" in cli("card", "--name", "bar", str(card)).err
    assert "Eject it" in cli("card", *game, "--name", "bar", "--turn", "270").out
    assert "terminal “bar”" in cli("card", *game).out
    assert order(card)["turn"] == 270
    (card / "larp-terminal/report.txt").write_text("failed game\nNo space left\n")
    assert "“Loading the game”. No space left" in cli("card", str(card)).out
