"""Every screen, as the real app draws it on the 7-inch display. RENEW_SNAPSHOTS=1 redraws them."""

import inspect
import os
from pathlib import Path
from typing import get_args

import pytest

from terminal.station.flow import Flow
from terminal.station.views import View
from terminal.ui.app import Kiosk, Machine
from terminal.wording.languages import LANGUAGES
from tests.kiosk.driving import Player, rows_of
from tests.snapshots.scenes import GROUPS
from tests.snapshots.staging import Actor

HERE = Path(__file__).parent
SIZE = (72, 20)


class StillKiosk(Kiosk):
    """One app shows scene after scene, since starting it costs more than a scene does."""

    CSS_PATH = Path(inspect.getfile(Kiosk)).with_name(Kiosk.CSS_PATH)

    def __init__(self, first):
        self.faults = []
        machine = Machine(lambda _: None, lambda: None, self.faults.append)
        super().__init__(first.station, lambda _: first.camera, machine, locked=True)

    def _begin(self):
        """No ticks: only a scene's steps move time."""

    def turn_to(self, actor):
        self.station, self.scanner, self._tray_asked = actor.station, actor.camera, actor.has_tray
        self._show()


def actors(folder, group, language):
    for number, (name, scene) in enumerate(GROUPS[group].items()):
        yield name, Actor(folder / group / str(number), language, scene)


async def at_rest(pilot):
    """A list scrolls to its mark only after it has been drawn once."""
    await Player(pilot).settle()
    before = None
    while before != (rows := rows_of(pilot.app)):
        before = rows
        await pilot.pause(0)
    return rows


def framed(name, rows):
    edge = f"+{'-' * SIZE[0]}+"
    return "\n".join((f"# {name}", edge, *(f"|{row}|" for row in rows), edge, ""))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("group", GROUPS)
async def test_every_screen_looks_as_it_did(tmp_path, group, language):
    cast, pictures = dict(actors(tmp_path, group, language)), []
    app = StillKiosk(next(iter(cast.values())))
    async with app.run_test(size=SIZE) as pilot:
        for name, actor in cast.items():
            app.turn_to(actor)
            pictures.append(actor.without_ids(framed(name, await at_rest(pilot))))
    assert not app.faults
    drawn, file = "\n".join(pictures), HERE / language / f"{group}.txt"
    if os.environ.get("RENEW_SNAPSHOTS"):
        file.parent.mkdir(exist_ok=True)
        file.write_text(drawn, "utf-8", newline="\n")
    assert drawn == file.read_text("utf-8"), "if this is meant, run again with RENEW_SNAPSHOTS=1"


def descendants(kind):
    return {it for child in kind.__subclasses__() for it in (child, *descendants(child))}


def test_every_kind_of_screen_has_a_snapshot(tmp_path):
    """A class that others are built on may be shown by one of them."""
    flows = [it.station.flow for group in GROUPS for _, it in actors(tmp_path, group, "en")]
    shown = {kind for flow in flows for kind in (*type(flow).__mro__, type(flow.view()))}
    kinds = {it for it in descendants(Flow) if it.__module__.startswith("terminal.")}
    missing = sorted(it.__name__ for it in {*kinds, *get_args(View)} - shown)
    assert not missing, "add a scene to scenes.py"


def test_no_file_of_pictures_outlives_its_group():
    assert {it.stem for it in HERE.glob("*/*.txt")} <= set(GROUPS)
