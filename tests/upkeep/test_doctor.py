from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from terminal.gamefiles import load_game, record_printed
from terminal.journal import Journal, sync
from terminal.rules.events import ClockSetting, Reset
from terminal.rules.game import Game
from terminal.scanner import CameraStatus
from terminal.upkeep import doctor
from terminal.upkeep.machine.crashlog import log_crash
from terminal.wording import say
from tests.computer import Board
from tests.upkeep.games import KEY, OTHER_KEY, told, write_game

EVENING = datetime(2027, 3, 6, 19, tzinfo=UTC)


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game")


def levels(findings):
    assert all(finding.fix for finding in findings if finding.level != "ok")
    return [finding.level for finding in findings]


def test_a_sound_terminal_passes_every_check(cli, game):
    answer = cli("doctor", "--game", game, "--camera", "none", "--json")
    said = " ".join(line["message"] for line in answer.lines if line["level"] == "ok")
    assert answer.status == 0
    for subject in ("zxing-cpp", "sounds", "Morphine#1", "clock", "disk", "journal"):
        assert subject in said
    assert load_game(game).fingerprint in said


def test_a_missing_camera_is_an_error_with_a_fix_in_the_masters_language(cli, tmp_path):
    answer = cli("doctor", "--camera", tmp_path / "gone.mp4", "--lang", "ru")
    assert answer.status == 1
    assert answer.out.startswith("[XX]")
    assert "-> Подключите камеру" in answer.out


def test_a_broken_game_does_not_stop_the_other_checks(cli, game):
    write_game(game, drugs="name,doses\n" + "".join(f"Pill {n},many\n" for n in range(8)))
    answer = cli("doctor", "--game", game, "--camera", "none")
    assert answer.status == 1
    for subject in ("zxing-cpp", "drugs.csv, row 2", "3 more problems"):
        assert subject in answer.out


def test_another_games_journal_is_an_error(cli, game, tmp_path):
    Journal(tmp_path / "data", bytes.fromhex(OTHER_KEY), "bar").append(Reset())
    answer = cli("doctor", "--game", game, "--data", tmp_path / "data", "--camera", "none")
    assert answer.status == 1
    assert "another game's journal" in answer.out


@pytest.mark.parametrize(
    ("state", "fps", "level"),
    [
        ("live", 10, "ok"),
        ("live", 2, "warning"),
        ("off", 0, "warning"),
        ("lost", 0, "error"),
        ("starting", 0, "error"),
    ],
)
def test_the_camera_is_judged_by_its_state_and_frame_rate(state, fps, level):
    scanner = SimpleNamespace(status=CameraStatus(state, "webcam", fps))
    assert levels([doctor.check_camera(scanner, sleep=lambda _: None)]) == [level]


def test_a_missing_decoder_is_a_warning_and_a_wrong_one_an_error():
    findings = list(doctor.check_decoders({"a": True, "b": None, "c": False}))
    assert levels(findings) == ["ok", "warning", "error"]


@pytest.mark.parametrize("texts", [[], ["1234"]])
def test_a_label_that_does_not_read_back_is_an_error(game, texts):
    assert levels([doctor.check_label(load_game(game).deck, lambda _: texts)]) == ["error"]


@pytest.mark.parametrize(
    ("system", "advice"), [("linux", "apt"), ("darwin", "brew"), ("win32", "Visual C++")]
)
def test_advice_on_a_missing_decoder_fits_the_system(monkeypatch, system, advice):
    monkeypatch.setattr(doctor, "sys", SimpleNamespace(platform=system))
    [finding] = doctor.check_decoders({"pyzbar": None})
    assert advice in say(finding.fix, "en")


def test_the_clock_is_doubted_until_a_master_confirms_it(tmp_path):
    journal = Journal(tmp_path, b"key", "bar", computer=Board(has_clock=False))
    before = list(doctor.check_clock(journal.clock, Game()))
    journal.append(ClockSetting(None))
    assert levels([*before, *doctor.check_clock(journal.clock, Game())]) == ["warning", "ok"]


@pytest.mark.parametrize(
    ("kind", "low", "expected"),
    [("ext4", 0, ["ok"]), ("ext4", 10**18, ["warning"]), ("overlay", 0, ["ok", "warning"])],
)
def test_a_disk_that_is_nearly_full_or_forgets_at_reboot_is_a_warning(
    tmp_path, kind, low, expected
):
    mounts = tmp_path / "mounts"
    mounts.write_text(f"none / tmpfs rw 0 0\nnone {tmp_path} {kind} rw 0 0\n")
    assert levels(list(doctor.check_disk(tmp_path / "data", mounts, low))) == expected
    assert list((tmp_path / "data").iterdir()) == []


def test_a_disk_that_takes_no_writes_is_an_error(game):
    assert levels(list(doctor.check_disk(game / "game.toml" / "data"))) == ["error"]


def test_damage_other_game_files_and_crashes_are_each_named(tmp_path):
    key = bytes.fromhex(KEY)
    bar, gate = (Journal(tmp_path / name, key, name) for name in ("bar", "gate"))
    for journal, fingerprint in ((bar, "new"), (gate, "old")):
        journal.announce(fingerprint)
    gate.append(Reset())
    sync(bar, gate.folder)
    [file] = bar.folder.rglob("events*")
    file.write_bytes(bytes(100))
    log_crash(bar.folder, ValueError(), key)
    findings = list(doctor.check_journal(Journal(bar.folder, key, "bar"), "new"))
    assert levels(findings) == ["warning"] * 3
    for subject in ("damaged", "seen on: gate.", "crash.log"):
        assert subject in told(findings)


def test_a_card_that_was_never_printed_is_not_blamed_on_the_files(game):
    folder = load_game(game)
    record_printed(folder, folder.deck.cards[1:], "en")
    [finding] = [it for it in doctor.game_problems(game) if "Never" in say(it.message, "en")]
    assert "where the cards are printed" in say(finding.fix, "en")
