"""Every later version must open `format-3`, as a data folder and as a stick. Never edit it.

Its night crosses the end of daylight saving, under a pause.
"""

import shutil
from pathlib import Path

import pytest

THIRD_FORMAT = Path(__file__).parent / "format-3"


@pytest.fixture(params=["data", "stick"])
def ask(request, cli, tmp_path):
    data = shutil.copytree(THIRD_FORMAT / request.param, tmp_path / "data")
    return lambda *words: cli(*words, "--game", THIRD_FORMAT / "game", "--data", data, "--json")


def test_the_log_reads_as_it_was_written(ask):
    assert " ".join(it["kind"] for it in ask("log").lines) == (
        "health shot skill round pause resume edit effect game_time start"
    )


@pytest.mark.parametrize(
    ("badge", "time", "health", "full", "effects"),
    [
        ("boris", "01:05", 1, 3, []),
        ("vera", "01:05", 3, 3, ["stun"]),
        ("vera", "04:10", 3, 4, ["rage"]),
        ("vera", "04:11", 2, 4, ["rage"]),
        ("anna", "04:29", 3, 3, []),
        ("anna", "04:30", 5, 5, ["calm"]),
        ("boris", "10:00", 3, 3, []),
    ],
)
def test_wounds_and_effects_are_as_they_were(ask, badge, time, health, full, effects):
    status = ask("status", badge, "--at", f"2026-10-25 {time}").json
    assert (status["health"], status["full_health"], status["effects"]) == (health, full, effects)
