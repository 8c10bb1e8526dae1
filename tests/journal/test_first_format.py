"""Every later version must open `format-1`. Release 1.0 wrote it: never edit it."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest

from terminal.gamefiles import load_game
from terminal.rules.secrets.seen import Viewer
from tests.computer import Board
from tests.journal.playing import FIRST_FORMAT, terminal_at
from tests.journal.terminals import contents

KINDS = (
    "health reset clock desk round choice round overrule shot "
    "dose dose dose dose round undo revoke assign"
)


@pytest.fixture
def ask(cli, tmp_path):
    data = shutil.copytree(FIRST_FORMAT / "data", tmp_path / "data")

    def run(*words):
        answer = cli(*words, "--game", FIRST_FORMAT / "game", "--data", data, "--json")
        assert (answer.status, answer.err) == (0, "")
        return answer

    return run


def test_the_log_reads_as_it_was_written(ask):
    log = ask("log").lines
    assert " ".join(event["kind"] for event in log) == KINDS
    assert [event["terminal"] for event in log] == ["bar"] * 10 + ["ворота"] * 7
    assert (log[4]["id"], log[4]["at"]) == ("6whzv4hgx6", "2026-03-07T19:06:00")
    assert [event["id"] for event in log if event["undone"]] == ["rnm3xyyt90", "7qntn7cvk7"]


@pytest.mark.parametrize(
    ("badge", "time", "health", "effects"),
    [
        ("anna", "19:27", 3, []),
        ("anna", "19:28", 2, []),
        ("boris", "19:15", 1, []),
        ("boris", "20:00", 2, []),
        ("vera", "19:30", 2, ["stimulant"]),
        ("vera", "19:50", 2, []),
    ],
)
def test_wounds_and_effects_are_as_they_were(ask, badge, time, health, effects):
    status = ask("status", badge, "--at", f"2026-03-07 {time}").json
    assert (status["health"], status["effects"]) == (health, effects)


def test_labels_are_as_they_were(ask):
    labels = ("morphine#1", "morphine#2", "morphine#3", "blank#1")
    answers = [ask("drug", label, "--at", "2026-03-07 20:00").json for label in labels]
    assert [answer["status"] for answer in answers] == ["spent", "revoked", "valid", "valid"]
    assert answers[-1]["name"] == "Stimulant"


def test_it_serves_as_a_stick_and_shows_its_conflict(cli, tmp_path):
    stick = shutil.copytree(FIRST_FORMAT / "data", tmp_path / "stick")
    merged = cli("sync", stick, "--game", FIRST_FORMAT / "game", "--json").json
    assert (merged["received"], merged["rejected"]) == (17, [])
    assert [conflict["ref"] for conflict in merged["conflicts"]] == ["morphine#1"]


@pytest.mark.parametrize(
    ("folder", "time", "health"),
    [
        ("clock-set-back", "21:00", 2),  # a wound, and a cure that is dated before it
        ("clock-set-forward", "19:09", 3),  # a poison, dated by a clock that was days slow
        ("clock-set-forward", "19:10", 2),
    ],
)
def test_a_corrected_clock_means_what_it_did(cli, tmp_path, folder, time, health):
    data = shutil.copytree(FIRST_FORMAT / folder, tmp_path / "data")
    where = ("--game", FIRST_FORMAT / "game", "--data", data, "--at", f"2026-03-07 {time}")
    assert cli("status", "anna", *where, "--json").json["health"] == health


def opened(tmp_path, name, board):
    data = shutil.copytree(FIRST_FORMAT / name, tmp_path / "data")
    return terminal_at(data, load_game(FIRST_FORMAT / "game"), board)[1]


def health(referee, character):
    return referee.people.see(Viewer.MASTER, referee.game.characters[character]).health


def test_a_wound_on_a_slow_terminal_makes_no_overdose_and_once_undone_sets_off_no_poison(tmp_path):
    """Release 1.0 gave 1 and 2 here."""
    referee = opened(tmp_path, "slow-terminal", Board(datetime(2026, 3, 7, 20, 5, tzinfo=UTC)))
    assert (health(referee, "vera"), health(referee, "anna")) == (2, 3)
    assert [peer.name[:4] for peer in referee.other_terminals()] == ["gate"]


def test_what_is_ahead_of_the_clock_is_past_with_its_timers_running(tmp_path):
    board = Board(datetime(2026, 3, 1, tzinfo=UTC))
    referee = opened(tmp_path, "slow-terminal", board)
    assert (health(referee, "vera"), health(referee, "anna")) == (2, 3)
    referee.people.change_health(referee.game.characters["vera"], +1)
    board.wait(minutes=10)
    assert (health(referee, "vera"), health(referee, "anna")) == (3, 2)


@pytest.mark.parametrize("minutes", range(0, 60, 5))
def test_a_stale_clock_that_reads_it_keeps_its_gaps(tmp_path, minutes):
    def healths(name, board):
        data = shutil.copytree(FIRST_FORMAT / "data", tmp_path / name)
        referee = terminal_at(data, load_game(FIRST_FORMAT / "game"), board)[1]
        referee.clock.now()
        board.wait(minutes=24 * 60)
        return [health(referee, who) for who in referee.game.characters]

    stale = Board(
        datetime(2026, 3, 7, 19, tzinfo=UTC) + timedelta(minutes=minutes), has_clock=False
    )
    assert healths("stale", stale) == healths("right", Board(datetime(2026, 3, 9, tzinfo=UTC)))


@pytest.mark.parametrize(
    ("boot", "minutes", "confirmed"), [("boot-of-1.0", 5, True), ("next", 1, False)]
)
def test_a_clock_that_was_set_goes_on_from_there(tmp_path, boot, minutes, confirmed):
    board = Board(datetime(2026, 3, 7, 19, 5, tzinfo=UTC), has_clock=False)
    board.seconds, board.boot_id = 7500, lambda: boot
    clock = opened(tmp_path, "clock-files", board).clock
    assert clock.now() == datetime(2026, 3, 7, 22, tzinfo=UTC) + timedelta(minutes=minutes)
    assert clock.confirmed is confirmed


def test_its_files_are_never_rewritten_and_travel_unchanged(ask, tmp_path):
    (tmp_path / "stick").mkdir()
    ask("health", "anna", "--wound", "1")
    ask("sync", tmp_path / "stick")
    shutil.copytree(tmp_path / "stick/journal", tmp_path / "data/journal", dirs_exist_ok=True)
    ask("log")
    written = {path.name: it for path, it in contents(FIRST_FORMAT / "data").items()}
    assert written.items() < {p.name: it for p, it in contents(tmp_path / "data").items()}.items()
