"""A stick is plugged into the kiosk that `run` builds, with its real thread."""

import threading
from contextlib import asynccontextmanager

import pytest

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session
from terminal.upkeep.sticks import auto_sync
from terminal.wording import LANGUAGES, Finding, say
from tests.deploy.scripts import wait_for
from tests.kiosk.driving import Player
from tests.upkeep.standins import Flash, Hub

SMALLEST = (60, 20)


@pytest.fixture
def hub(monkeypatch):
    monkeypatch.setattr(auto_sync, "LOOK_EVERY", 0.02)
    monkeypatch.setattr(auto_sync, "REST", 0)
    return Hub(monkeypatch)


@pytest.fixture
def courier(tmp_path, cli):
    """It comes from the gate, where Artur was wounded."""
    flash, gate = Flash(tmp_path, "courier"), ("--data", tmp_path / "gate", "--name", "gate")
    cli("health", "artur", "--wound", 1, *gate)
    cli("sync", flash.files, *gate)
    return flash


@asynccontextmanager
async def playing(language="en"):
    kiosk = build_kiosk(Session(lang=language), "none")
    async with kiosk.run_test(size=SMALLEST) as pilot:
        await pilot.pause()
        yield Player(pilot)
    assert "sticks" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(
    ("language", "wait", "pull"),
    [("en", "Do not pull it out", "You can pull it out"), ("ru", "Не вынимайте", "можно вынимать")],
)
async def test_the_screen_says_when_to_pull_the_stick(hub, courier, cli, language, wait, pull):
    freed = threading.Event()
    hub.before = lambda call: call == "write" and freed.wait(60)
    async with playing(language=language) as player:
        hub.plug_in(courier)
        await player.until(wait)
        assert pull not in player.screen
        freed.set()
        await player.until(pull)
        assert not courier.is_mounted
        hub.pull_out()
        wait_for(lambda: not player.app.machine.sticks.status)
        await player.wait(0)
        assert pull not in player.screen
    assert cli("status", "artur", "--json").json["health"] == 2


async def test_a_fight_goes_on_through_a_sync_and_reaches_the_stick(hub, courier, cli, monkeypatch):
    monkeypatch.setattr("terminal.station.engine.station.NOTICE_SECONDS", {True: 0, False: 0})
    freed = threading.Event()
    hub.before = lambda call: call == "write" and freed.wait(60)
    async with playing() as player:
        await player.do("artem/sambo")
        hub.plug_in(courier)
        await player.until("Do not pull it out")
        await player.do("nikita/wrestling enter")
        station = player.app.station
        flow, frame = station.flow, station.frame()
        assert "Artem wins" in player.screen
        freed.set()
        await player.until("You can pull it out")
        assert station.flow is flow
        assert (station.frame().view, station.frame().options) == (frame.view, frame.options)
        hub.calls.clear()
        await player.do("enter")
        assert "Nikita takes 1 damage" in player.screen
        wait_for(lambda: "unmount" in hub.calls)
    assert cli("status", "nikita", "--json", "--data", courier.files).json["health"] == 2


async def test_a_blank_stick_waits_for_the_desk_and_then_looks_after_itself(hub, tmp_path, cli):
    flash = Flash(tmp_path, "new")
    hub.plug_in(flash)
    async with playing() as player:
        await player.do("master")
        wait_for(lambda: "unmount" in hub.calls)
        assert (flash.contents(), player.app.machine.sticks.status) == ({}, None)
        await player.pick("Sync with a USB stick")
        await player.until("can be pulled out")
        await player.until("The stick is synced")


def test_every_word_of_a_stick_fits_one_row_of_the_smallest_screen():
    messages = [it.message for it in vars(auto_sync).values() if isinstance(it, Finding)]
    assert max(len(say(it, language)) for it in messages for language in LANGUAGES) <= SMALLEST[0]
