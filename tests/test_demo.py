"""The demo follows the recipes of its own guide, in both editions."""

import shutil

import pytest

from terminal.gamefiles.folder import DEMO_EDITIONS
from tests.tables import Table, time_of


@pytest.fixture(params=DEMO_EDITIONS)
def demo(request, cli, tmp_path):
    table, edition = Table(cli, tmp_path), DEMO_EDITIONS[request.param]
    for path in (edition / "game.toml", *edition.glob("*.csv")):
        shutil.copy(path, table.folder)
    return table


def test_the_poison_passes_for_a_stimulant_until_it_strikes(demo):
    demo.at(0, "drug poison#1 --use --to yuri")
    demo.at(0, "drug stimulant#1 --use --to arseny")
    assert [it["power"] for it in demo.at(14, "fight yuri vs arseny")["sides"]] == ["1", "1"]
    assert demo.status(14, "yuri", "health", "feels") == (3, [])
    assert [demo.status(15, who, "health") for who in ("yuri", "arseny")] == [1, 3]
    poison, stimulant = (demo.game.drugs[it] for it in ("poison", "stimulant"))
    assert poison.overdose == stimulant.overdose == 3


def test_the_antidote_stops_the_poison(demo):
    demo.at(0, "drug poison#1 --use --to yuri")
    demo.at(14, "drug antidote#1 --use --to yuri")
    assert demo.status(16, "yuri", "health", "feels") == (3, [])


def test_the_fallen_bleed_out_unless_they_are_bandaged(demo):
    for who in ("yuri", "arseny"):
        demo.at(0, f"health {who} --wound 3")
    assert demo.status(9, "yuri", "dies_at") == time_of(10)
    demo.at(9, "skill artem/firstaid --to yuri")
    assert [demo.status(10, who, "state") for who in ("yuri", "arseny")] == ["down", "dead"]
