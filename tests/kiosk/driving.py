"""Drives the real Textual app, and reads its screen as a player would."""

from contextlib import asynccontextmanager
from functools import partial

from terminal.scanner import Scanner
from terminal.station.desk.services import Maintenance
from terminal.station.engine.station import Station
from terminal.ui.app import KEYS, LEAPS, Kiosk, Machine, Presented
from terminal.wording import Finding

KEY_NAMES = {*KEYS, *LEAPS, "space", "left", "right", "f3", "f9", "ctrl+q", "ctrl+p", "ctrl+c"}


def maintenance(**given):
    idle = {
        "fingerprint": "ours",
        "sync": lambda: [Finding("ok", "synced")],
        "load_game": lambda: (False, [Finding("error", "no stick", "plug one in")]),
        "doctor": lambda: [Finding("ok", "all well")],
        "power_off": lambda: None,
    }
    return Maintenance(**idle | given)


def station_of(ward, language="en", **errands):
    return Station(ward.referee, maintenance(**errands), language, uptime=lambda: ward.seconds)


def rows_of(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


class Player:
    def __init__(self, pilot, ward=None):
        self.pilot, self.app, self.ward = pilot, pilot.app, ward
        self.sounds = []

    @property
    def screen(self):
        """With wrapped lines joined."""
        return " ".join(" ".join(rows_of(self.app)).split())

    async def do(self, steps):
        """Keys by name, and cards by reference. Cards joined by & appear in one frame."""
        deck = self.app.station.services.referee.deck
        for step in steps.split():
            if step in KEY_NAMES:
                await self.pilot.press(step)
            else:
                await self.show(*map(deck.code, step.split("&")))
        await self.settle()

    async def show(self, *texts):
        self.app.post_message(Presented(texts))
        await self.settle()

    async def type(self, text):
        await self.pilot.press(*text, "enter")
        await self.settle()

    async def pick(self, words):
        """Walks down to the option, as someone with only the arrow keys would."""
        for _ in self.app.station.frame().options:
            if any("▶" in row and words in row.partition("▶")[2] for row in rows_of(self.app)):
                return await self.do("enter")
            await self.do("down")
        raise AssertionError(f"no option {words!r} in: {self.screen}")

    async def touch(self, words):
        y, row = [(y, row) for y, row in enumerate(rows_of(self.app)) if words in row][-1]
        await self.pilot.click(offset=(row.index(words), y))
        await self.settle()

    async def wait(self, seconds):
        self.ward.wait(seconds=seconds)
        self.app._tick()
        await self.settle()

    async def until(self, words):
        """For what other threads bring. The bound only keeps a failure from hanging."""
        for _ in range(1200):
            if words in self.screen:
                return
            await self.pilot.pause(0.025)
        raise AssertionError(f"{words!r} never appeared in: {self.screen}")

    async def settle(self):
        await self.pilot.pause(0)
        await self.pilot.pause(0)


@asynccontextmanager
async def kiosk(ward, *, size=(100, 30), camera="none", language="en", locked=False, **errands):
    sounds, faults = [], []
    machine = Machine(sounds.append, lambda: None, faults.append)
    station = station_of(ward, language, **errands)
    app = Kiosk(station, partial(Scanner, camera), machine, locked=locked)
    async with app.run_test(size=size) as pilot:
        player = Player(pilot, ward)
        player.sounds, player.faults = sounds, faults
        await player.settle()
        yield player
    if faults:
        raise faults[0]
