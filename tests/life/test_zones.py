"""Times are typed and shown in the game's zone, and kept in UTC."""

import shutil
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from terminal.referee.timekeeper import typed_time
from terminal.rules.zones import Zone
from tests.journal.playing import FIRST_FORMAT
from tests.ward import Ward, with_rules

BERLIN = 'timezone = "Europe/Berlin"'


@pytest.fixture
def system_zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize("general", ["", BERLIN])
def test_a_terminal_in_another_zone_kills_nobody(bar, gate, system_zone, general):
    for table in (bar, gate):
        table.settings("bleed_out = 10", general)
    bar.run("health", "bob", "--wound", 3)
    dies_at = bar.run("status", "bob", "--json").json["dies_at"]
    bar.sync(gate)
    system_zone("Asia/Tokyo")
    seen = gate.run("status", "bob", "--json").json
    shown_later = datetime.fromisoformat(seen["dies_at"]) - datetime.fromisoformat(dies_at)
    assert (seen["state"], round(shown_later / timedelta(hours=1))) == ("down", 0 if general else 9)


def test_timers_and_expiry_follow_daylight_saving(bar):
    bar.settings("bleed_out = 10", BERLIN)
    bar.write(drugs="name,expires\nmilk,2027-03-28 03:02")
    bar.run("health", "bob", "--wound", 3, "--at", "2027-03-28 01:55")
    assert (
        bar.run("status", "bob", "--json", "--at", "2027-03-28 03:00").json["dies_at"]
        == "2027-03-28T03:05:00"
    )
    labels = (bar.run("drug", "milk#1", "--json", "--at", f"2027-03-28 03:0{n}") for n in (1, 2))
    assert [it.json["status"] for it in labels] == ["valid", "expired"]


def test_a_confirmed_clock_and_a_reboot_cross_daylight_saving(tmp_path):
    berlin, game = (
        ZoneInfo("Europe/Berlin"),
        replace(with_rules(bleed_out=10), timezone="Europe/Berlin"),
    )
    ward = Ward(tmp_path, game, time=datetime(2027, 3, 28, 0, 55, tzinfo=UTC))
    ward.referee.clock.confirm()
    ward.change_health("nikita", -3)
    ward.wait(minutes=6)
    assert f"{ward.referee.clock.now():%H:%M}" == "03:01"
    ward.reboot(datetime(2027, 3, 28, 3, 2, tzinfo=berlin))
    assert ward.seen("nikita").dies_in == timedelta(minutes=3)


@pytest.mark.parametrize("hour", [0, 1])
def test_a_time_typed_in_the_repeated_hour_is_the_nearer_one(hour):
    zone, near = Zone("Europe/Berlin"), datetime(2027, 10, 31, hour, 25, tzinfo=UTC)
    assert typed_time("0230", zone.local(near), zone) == near + timedelta(minutes=5)


@pytest.mark.parametrize(
    ("format", "at"), [("format-1", "2026-03-07 19:15"), ("format-2", "2026-03-08 19:12")]
)
def test_old_formats_are_read_in_the_games_zone(cli, tmp_path, format, at):
    game = shutil.copytree(FIRST_FORMAT / "game", tmp_path / "game")
    data = shutil.copytree(FIRST_FORMAT.with_name(format) / "data", tmp_path / "data")
    where = ("--game", game, "--data", data, "--json")
    log = cli("log", *where).lines
    (game / "game.toml").write_text('timezone = "Asia/Tokyo"\n')
    assert cli("log", *where).lines == log
    assert cli("status", "boris", "--at", at, *where).json["health"] == 1
