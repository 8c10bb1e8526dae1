"""Every later version must open `format-1`. Never write that folder again: add another."""

import shutil

import pytest

from tests.journal.playing import FIRST_FORMAT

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
