"""A stick gives nothing away, and a data folder stays plain."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from tinydb import TinyDB

from tests.journal.playing import FIRST_FORMAT
from tests.journal.terminals import contents, event_files
from tests.upkeep.standins import Flash, Hub

GAME = FIRST_FORMAT / "game"
OLD = {1: FIRST_FORMAT / "data", 2: FIRST_FORMAT.with_name("format-2") / "data"}
EVENTS = {1: 17, 2: 16}
POISONING = ("drug", "poison#1", "--use", "--to", "anna")


@pytest.fixture
def at(cli, tmp_path):
    def run(folder, *words):
        answer = cli(*words, "--game", GAME, "--data", tmp_path / folder, "--name", folder)
        assert answer.status == 0, answer.err
        return answer

    return run


@pytest.fixture
def poisoned(at, stick):
    at("bar", *POISONING)
    at("bar", "sync", stick)
    return stick


def legible(folder):
    """The files that hold anything but the envelope of an encrypted one, or a count."""
    envelope = (
        rb'\{"journal":\{"1":\{"format":3,"game":"\w{16}","cipher":"chacha20-poly1305"\}\},\n'
        rb'"encrypted":\{"1":\{"data":"[\w+/=]+"\}\}\}\n|\.*'
    )
    return {path.name for path, it in contents(folder).items() if not re.fullmatch(envelope, it)}


def kinds(data):
    """As plain TinyDB reads them."""
    found = []
    for path in data.glob("journal/*.json"):
        with TinyDB(path, access_mode="r", encoding="utf-8") as database:
            assert "encrypted" not in database.tables()
            found += [it["kind"] for it in database.table("events") if not it.get("silent")]
    return sorted(found)


def by_name(folder):
    return {path.name: it for path, it in contents(folder).items()}


def old_stick(stick, format):
    return shutil.copytree(OLD[format] / "journal", stick / "journal")


def test_a_stick_is_encrypted_and_the_data_folders_are_plain(at, poisoned, tmp_path):
    assert at("gate", "sync", poisoned, "--json").json["received"] == 1
    assert {it.name.partition("-")[0] for it in poisoned.glob("journal/*")} == {
        "events",
        "marks",
        "peer",
    }
    assert legible(poisoned) == set()
    assert kinds(tmp_path / "gate") == kinds(tmp_path / "bar") == ["dose"]


def test_a_disguised_dose_is_as_long_as_a_true_one(at, poisoned, tmp_path):
    at("bar", "drug", "morphine#1", "--use", "--to", "boris")
    at("bar", "sync", poisoned)
    plain, hidden = (
        {it.stat().st_size for it in event_files(folder)} for folder in (tmp_path / "bar", poisoned)
    )
    assert (len(plain), len(hidden)) == (2, 1)


@pytest.mark.parametrize("format", OLD)
def test_an_old_stick_is_encrypted_and_its_files_come_out_as_they_were(at, stick, tmp_path, format):
    old_stick(stick, format)
    for terminal in ("bar", "gate"):
        answer = at(terminal, "sync", stick, "--json").json
        assert (answer["received"], answer["sent"], answer["rejected"]) == (EVENTS[format], 0, [])
        assert legible(stick) == set()
    assert by_name(OLD[format] / "journal").items() < by_name(tmp_path / "gate").items()


@pytest.mark.parametrize("place", ["{}", "damaged/{}.0badf00d", ".{}.0badf00d.tmp", "{} (1).json"])
def test_a_stray_plain_copy_is_encrypted_and_a_data_folder_shows_it(at, stick, tmp_path, place):
    original = event_files(OLD[1])[0]
    stray, torn = stick / "journal" / place.format(original.name), original.read_bytes()[200:]
    stray.parent.mkdir(parents=True)
    stray.write_bytes(torn)
    at("bar", "sync", stick)
    assert legible(stick) == set()

    kept = tmp_path / "bar/journal/damaged" / f"{original.name}.1"
    kept.parent.mkdir()
    shutil.copy(stray, kept)
    at("bar", "sync", stick)
    assert kept.read_bytes() == torn


def test_a_damaged_plain_file_is_healed_and_kept_encrypted(at, stick, tmp_path):
    shutil.copytree(OLD[2], tmp_path / "bar")
    path = old_stick(stick, 2) / event_files(OLD[2])[0].name
    path.write_bytes(path.read_bytes()[:-20])
    [rejected] = at("bar", "sync", stick, "--json").json["rejected"]
    assert rejected == {"file": path.name, "message": "it is damaged or was edited"}
    assert (legible(stick), len(contents(stick / "journal/damaged"))) == (set(), 1)
    assert at("gate", "sync", stick, "--json").json["received"] == EVENTS[2]


def test_another_games_plain_files_are_left_to_it(cli, stick, tmp_path):
    old_stick(stick, 2)
    before = contents(stick)
    cli("sync", stick, "--data", tmp_path / "demo")
    assert before.items() < contents(stick).items()


@pytest.mark.parametrize("format", [1, 2, 3])
def test_reading_a_stick_leaves_it_as_it_was(at, stick, tmp_path, format):
    old_stick(stick, min(format, 2))
    if format == 3:
        at("bar", "sync", stick)
    before = contents(stick)
    assert len(at("stick", "log", "--json").lines) == EVENTS[min(format, 2)]
    assert len(at("stick", "status").out.splitlines()) == 3
    at("stick", "report", "--out", tmp_path / "debrief.html")
    assert contents(stick) == before
    at("bar", "sync", stick)
    assert legible(stick) == set()


def test_what_is_recorded_on_a_stick_is_encrypted(at, poisoned, tmp_path):
    at("stick", "health", "boris", "--wound", "1")
    at("stick", "sync", tmp_path / "bar")
    at("bar", "sync", poisoned)
    assert (legible(poisoned), kinds(tmp_path / "bar")) == (set(), ["dose", "health"])


def test_what_is_recorded_at_the_top_of_a_drive_with_an_old_journal_is_encrypted(
    at, stick, monkeypatch
):
    old_stick(stick, 2)
    monkeypatch.setattr(os.path, "ismount", lambda path: Path(path) == stick)
    at("stick", "health", "boris", "--wound", "1")
    assert (legible(stick), len(at("stick", "log", "--json").lines)) == (set(), EVENTS[2] + 1)


def test_a_usb_stick_that_an_old_release_took_for_a_data_folder_is_encrypted(
    at, tmp_path, monkeypatch
):
    flash = Flash(tmp_path, "courier")
    Hub(monkeypatch).plug_in(flash)
    shutil.copytree(OLD[2], flash.folder)
    (flash.folder / "journal/.changes").write_text("..")
    assert at("bar", "sync", flash.folder, "--json").json["received"] == EVENTS[2]
    at(flash.folder.name, "status")
    assert legible(flash.folder) == set()


def test_an_old_data_folder_stays_plain_as_the_other_side_of_a_sync(at, tmp_path):
    data = shutil.copytree(OLD[2], tmp_path / "old")
    at("bar", *POISONING)
    assert at("bar", "sync", data, "--json").json["sent"] == 1
    assert len(kinds(data)) == EVENTS[2] + 1
    assert by_name(OLD[2]).items() < by_name(data).items()


@pytest.mark.parametrize("part", ["journal", "."])
def test_a_stick_copied_into_a_data_folder_turns_plain(at, poisoned, tmp_path, part):
    at("gate", "health", "boris", "--wound", "1")
    shutil.copytree(poisoned / part, tmp_path / "gate" / part, dirs_exist_ok=True)
    assert len(at("gate", "log", "--json").lines) == 2
    assert kinds(tmp_path / "gate") == ["dose", "health"]


def test_a_sticks_journal_copied_into_a_new_folder_turns_plain_with_play(at, poisoned, tmp_path):
    shutil.copytree(poisoned / "journal", tmp_path / "gate/journal")
    assert len(at("gate", "log", "--json").lines) == 1
    assert legible(tmp_path / "gate") == set()
    at("gate", "health", "boris", "--wound", "1")
    assert kinds(tmp_path / "gate") == ["dose", "health"]


def test_another_game_cannot_open_a_stick(cli, poisoned):
    before = contents(poisoned)
    assert cli("log", "--data", poisoned, "--json").json["refused"] == "foreign_journal"
    assert contents(poisoned) == before


def test_an_encrypted_file_claims_a_format_that_old_releases_leave_alone(poisoned):
    formats = [json.loads(it)["journal"]["1"]["format"] for it in by_name(poisoned).values() if it]
    assert set(formats) == {3}


def test_journal_files_and_damaged_copies_are_for_their_owner_alone(at, stick, tmp_path):
    data = shutil.copytree(OLD[2], tmp_path / "bar")
    event_files(data)[0].write_bytes(b"")
    at("bar", *POISONING)
    at("bar", "sync", stick)
    files = [it for top in (data, stick) for it in top.glob("journal/**/*.json*")]
    assert {it.parent.name for it in files} == {"journal", "damaged"}
    assert {it.stat().st_mode & 0o777 for it in files} == {0o600}


def test_a_data_folder_never_loads_the_cipher(poisoned, tmp_path):
    def imports(data):
        words = ["health", "anna", "--wound", "1", "--game", GAME, "--data", data]
        command = [sys.executable, "-X", "importtime", "-m", "terminal", *words]
        return subprocess.run(command, check=True, capture_output=True, text=True).stderr

    assert "cryptography" not in imports(tmp_path / "bar")
    assert "cryptography" in imports(poisoned)
