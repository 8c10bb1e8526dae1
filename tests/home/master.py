"""A master at the home screen, who works it by the mouse and the keys as a person would."""

import asyncio
from contextlib import asynccontextmanager

from terminal.cli.home.host import Laptop
from terminal.cli.session import Session
from terminal.ui.laptop.app import Home
from terminal.wording import say

PATIENCE = 600  # seconds; under Wine, a deck is slow


class Master:
    def __init__(self, pilot, laptop):
        self.pilot, self.app, self.laptop = pilot, pilot.app, laptop

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def told(self):
        """All that the present chore has said, in sight or not."""
        words = (it for said in self.app.findings for it in (said.message, said.fix) if it)
        return " ".join(say(it, self.laptop.language) for it in words)

    @property
    def options(self):
        return [say(it, self.laptop.language) for it in self.app.asked.options]

    async def click(self, text, times=1):
        """Click the line of the menu or the answer that starts with this text."""
        spots = [
            (at, y) for y, row in enumerate(self.rows) if (at := row.rfind(f"│ {text}") + 2) > 1
        ]
        assert spots, "\n".join(self.rows)
        await self.pilot.click(offset=spots[-1], times=times)
        await self.wait()

    async def type(self, text):
        await self.pilot.press("ctrl+u")
        self.app.focused.insert_text_at_cursor(text)
        await self.press("enter")

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.wait()

    async def wait(self):
        """Until the chore is done, or asks something."""
        async with asyncio.timeout(PATIENCE):
            await self.pilot.pause()
            while self.app.dialogue and not self.app.asked:
                await asyncio.sleep(0.02)
            if self.app.return_value is None:
                await self.pilot.pause()


@asynccontextmanager
async def at_home(size=(80, 24), **options):
    laptop = Laptop(Session(**options))
    async with Home(laptop).run_test(size=size) as pilot:
        master = Master(pilot, laptop)
        await master.wait()
        yield master
