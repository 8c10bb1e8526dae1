"""Drives the real Textual app, and reads its screen as a player would."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from textual.events import Key
from textual.widgets import Button

from terminal.scanner import Scanner
from terminal.station.desk.services import Maintenance
from terminal.station.engine.pace import GUARD
from terminal.station.engine.station import Station
from terminal.ui.app import KEYS, LEAPS, Kiosk, Machine, Presented
from terminal.wording import Finding, say

KEY_NAMES = {*KEYS, *LEAPS, "space", "left", "right", "f3", "f9", "ctrl+q", "ctrl+p", "ctrl+c"}

CONFIRMS = ("enter", "f5", "control/confirm", "control/again")


def maintenance(**given):
    idle = {
        "fingerprint": "ours",
        "sync": lambda: [Finding("ok", "synced")],
        "load_game": lambda: (False, [Finding("error", "no stick", "plug one in")]),
        "doctor": lambda: [Finding("ok", "all well")],
        "power_off": lambda: None,
        "scanner": lambda: Scanner("none", print),
        "clips": None,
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
        """With wrapped lines joined, and each button's label in one piece."""
        labels = (str(button.label) for button in self.buttons)
        return " ".join(" ".join((*rows_of(self.app), *labels)).split())

    @property
    def buttons(self):
        return [it for it in self.app.screen._compositor.visible_widgets if isinstance(it, Button)]

    async def do(self, steps):
        """Keys by name, and cards by reference. Cards joined by & appear in one frame.

        The player reads each screen before confirming it, except with `mash`.
        """
        deck = self.app.station.services.referee.deck
        for step in steps.split():
            if step in CONFIRMS:
                await self.read()
            if step in KEY_NAMES or step == "mash":
                self.key("enter" if step == "mash" else step)
                await self.settle()
            else:
                await self.show(*map(deck.code, step.split("&")))

    def key(self, name):
        """A character, or a key's name."""
        self.app.post_message(Key(name, " " if name == "space" else None))

    async def read(self):
        if self.ward:
            self.ward.wait(seconds=GUARD + 0.05)
        else:
            await asyncio.sleep(GUARD + 0.05)

    async def show(self, *texts):
        self.app.post_message(Presented(texts))
        await self.settle()

    async def type(self, text, then="enter"):
        """By hand."""
        for key in (*text, *then.split()):
            self.key(key)
            await self.settle()
            await self.wait(0.15)

    async def pick(self, words):
        """Walks down to the option, as someone with only the arrow keys would."""
        station = self.app.station
        for _ in range(len(station.frame().options) + 1):
            frame = station.frame()
            marked = frame.selected is not None and frame.options[frame.selected][0]
            if marked and words in say(marked, station.language):
                return await self.do("enter")
            await self.do("down")
        raise AssertionError(f"no option {words!r} in: {self.screen}")

    async def touch(self, words):
        await self.read()
        if buttons := [it for it in self.buttons if words in " ".join(str(it.label).split())]:
            closest = min(buttons, key=lambda it: len(str(it.label)))
            await self.pilot.click(offset=tuple(map(int, closest.region.center)))
        else:
            y, row = [(y, row) for y, row in enumerate(rows_of(self.app)) if words in row][-1]
            await self.pilot.click(offset=(row.index(words), y))
        await self.settle()

    async def wait(self, seconds):
        if self.ward:
            self.ward.wait(seconds=seconds)
        else:
            await asyncio.sleep(seconds)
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
async def kiosk(
    ward, *, size=(100, 30), camera="none", language="en", locked=False, tray=False, **errands
):
    sounds, faults = [], []
    machine = Machine(sounds.append, lambda: None, faults.append)
    station = station_of(ward, language, scanner=lambda: app.scanner, **errands)
    app = Kiosk(station, partial(Scanner, camera), machine, locked=locked, tray=tray)
    async with app.run_test(size=size) as pilot:
        player = Player(pilot, ward)
        player.sounds, player.faults = sounds, faults
        await player.settle()
        yield player
    if faults:
        raise faults[0]
