"""Every later version must open `format-2`, which uses the game in `format-1`. Never edit it.

The terminal «ворота» was three days slow, and was set only after it had recorded and synced.
"""

import shutil
from pathlib import Path
from typing import Union

import pytest

from terminal.gamefiles import load_game
from terminal.journal import Journal
from terminal.rules.events import Event, Revocation
from terminal.rules.time.marks import Mark
from terminal.wording import UserError
from tests.journal.playing import FIRST_FORMAT

SECOND_FORMAT = Path(__file__).parent / "format-2"
GAME = FIRST_FORMAT / "game"
CHAINED = (
    ("boris", "19:01"),
    ("boris", "19:02"),
    ("vera", "19:04"),
    ("vera", "19:05"),
    ("anna", "19:06"),
)


@pytest.fixture
def ask(cli, tmp_path):
    def run(*words):
        answer = cli(*words, "--game", GAME, "--data", tmp_path / "data", "--json")
        assert (answer.status, answer.err) == (0, "")
        return answer

    return run


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(SECOND_FORMAT / "data", tmp_path / "data")


def test_the_log_is_in_the_true_order_and_keeps_the_dates_as_written(ask, data):
    log = ask("log").lines
    assert " ".join(event["kind"] for event in log) == (
        "health reset desk round choice dose dose overrule shot undo revoke assign "
        "clock health clock dose"
    )
    assert (log[3]["at"], log[3]["corrected"]) == ("2026-03-05T19:02:00", "2026-03-08T19:02:00")
    assert [event["kind"] for event in log if event["undone"]] == ["health", "shot"]


@pytest.mark.parametrize(
    ("badge", "time", "health", "effects"),
    [
        ("boris", "19:09", 2, []),
        ("boris", "19:10", 3, []),
        ("anna", "19:10", 3, []),
        ("boris", "19:12", 1, []),
        ("boris", "20:00", 3, ["stimulant"]),
        ("vera", "19:13", 3, []),
        ("vera", "19:14", 2, []),
        ("vera", "19:18", 1, []),
    ],
)
def test_wounds_and_effects_are_as_they_were(ask, data, badge, time, health, effects):
    status = ask("status", badge, "--at", f"2026-03-08 {time}").json
    assert (status["health"], status["effects"]) == (health, effects)


def test_effects_keep_their_whole_chain_in_a_game_that_has_no_such_rows(ask, tmp_path):
    shutil.copytree(SECOND_FORMAT / "effects", tmp_path / "data")
    kinds = [event["kind"] for event in ask("log").lines]
    assert kinds == ["effect", "round", "choice", "skill", "round", "effect", "effect"]
    seen = [ask("status", who, "--at", f"2026-03-08 {time}").json for who, time in CHAINED]
    assert [(it["state"], it["effects"], it["extra_health"], it["feels"]) for it in seen] == [
        ("up", ["stun"], 0, ["Dark."]),
        ("up", ["daze"], 0, []),
        ("up", ["vest"], 1, []),
        ("up", [], 0, []),
        ("dead", [], 0, []),
    ]


def test_one_stick_may_hold_both_formats(ask, tmp_path):
    for fixture in (FIRST_FORMAT, SECOND_FORMAT):
        shutil.copytree(fixture / "data/journal", tmp_path / "stick/journal", dirs_exist_ok=True)
    merged = ask("sync", tmp_path / "stick").json
    assert (merged["received"], merged["rejected"]) == (17 + 16, [])
    times = ("2026-03-07 19:15", "2026-03-08 19:12")
    assert [ask("status", "boris", "--at", time).json["health"] for time in times] == [1, 0]


def test_a_field_added_with_a_default_opens_old_journals(data, monkeypatch):
    class Later(Revocation, tag="revoke"):
        reason: str = "lost"

    kinds = [kind for kind in Event.__args__ if kind is not Revocation]
    monkeypatch.setattr("terminal.journal.upgrade.Record", Union[*kinds, Later, Mark])
    shutil.copytree(FIRST_FORMAT / "data", data, dirs_exist_ok=True)
    events = Journal(data, load_game(GAME).key, "bar").events
    assert [event.reason for event in events if isinstance(event, Revocation)] == ["lost"] * 2


@pytest.mark.parametrize("tag", ["revoke", "teleport"])
def test_a_field_or_kind_from_a_later_release_is_refused_not_ignored(tmp_path, tag):
    class Later(Revocation, tag=tag):
        reason: str = ""

    Journal(tmp_path, b"key", "bar").append(Later("knife#1", "stolen"))
    with pytest.raises(UserError, match="newer version"):
        Journal(tmp_path, b"key", "bar")
