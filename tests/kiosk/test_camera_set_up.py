"""The screen for setting up the camera, at the desk and from `doctor --setup`."""

import os
from itertools import cycle

import numpy as np
import pytest

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session
from terminal.scanner import GAUGES, Playback
from terminal.scanner.setup import checkup
from terminal.scanner.sources.pictures import load_picture
from terminal.station.desk.camera import SetUpCamera
from terminal.ui import screens
from terminal.ui.canvas import Canvas
from terminal.ui.theme import NIGHT
from terminal.wording import Phrase, say
from tests.kiosk.driving import Player, kiosk, rows_of
from tests.kiosk.test_screens import CONSOLE
from tests.kiosk.visiting import Visitor
from tests.scanner.films import Film, Piece, Pose, lying
from tests.scanner.printed import camera_card


@pytest.fixture(scope="module")
def frames():
    return list(Film([lying(Piece(*camera_card()), Pose())], 0.3))


def at_set_up(ward, **errands):
    return Visitor(ward, **errands).do("master").pick("This terminal", "Set up the camera")


async def test_by_touch_a_clip_is_saved_after_a_warning_and_replays_as_it_was(
    ward, frames, tmp_path
):
    camera = Playback(cycle(frames), fps=50)
    async with kiosk(ward, size=(60, 20), camera=camera, clips=tmp_path / "clips") as player:
        await player.do("master")
        await player.touch("This terminal")
        await player.touch("Set up the camera")
        await player.until("Fasten the camera")
        assert CONSOLE.fullmatch("".join(rows_of(player.app)))
        assert player.app._viewfinder.size.width >= 26
        await player.touch("Save a clip")
        assert "A clip holds working codes" in player.screen
        await player.touch("Yes")
        await player.pilot.pause(0.3)
        await player.wait(10)
        await player.until("The clip is saved")
    saved = [load_picture(it) for it in (tmp_path / "clips/1").iterdir()]
    assert os.name == "nt" or {it.stat().st_mode & 0o77 for it in tmp_path.glob("clips/1/*")} == {0}
    assert saved
    assert all(any(np.array_equal(it, frame) for frame in frames) for it in saved)

    replay = build_kiosk(Session(), str(tmp_path / "clips/1"), setup=True)
    async with replay.run_test(size=(60, 20)) as pilot:
        await Player(pilot).until("Fasten the camera")
        await Player(pilot).do("control/back")
    assert replay.return_value == "exit"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_advice_fits_beside_the_viewfinder_on_the_smallest_screen(ward, language):
    visitor = at_set_up(ward)
    flow = visitor.station.flow
    for advice in [it for it in vars(checkup).values() if isinstance(it, Phrase)]:
        flow.scanner.check_up = lambda it=advice: checkup.Checkup(frozenset(), {}, it)
        for _ in range(3):
            visitor.wait(0.2)
        rows = screens.draw(flow.view(), Canvas(28, 13, language, NIGHT))
        text = " ".join(" ".join(row.plain for row in rows).split())
        for words in (advice, *GAUGES.values(), "15"):
            assert say(words, language) in text


def test_it_waits_for_minutes_and_neither_plays_a_card_nor_leaves_the_desk_open(ward):
    visitor = at_set_up(ward).do("+300 artem/sambo nikita/wrestling")
    assert isinstance(visitor.station.flow, SetUpCamera)
    assert "The camera is off" in visitor.screen
    assert "show your card again" in visitor.do("control/confirm").screen
    assert "Master's desk" in visitor.do("master").screen
    assert at_set_up(ward).do("+601 +21").station.flow.is_home


def test_by_control_cards_a_clip_with_no_picture_says_so(ward, tmp_path):
    visitor = at_set_up(ward, clips=tmp_path).do("control/next control/confirm control/confirm")
    assert "working codes" in visitor.screen  # one Confirm too many does not record
    visitor.do("control/next control/confirm +10")
    assert "no picture to save" in visitor.screen


def test_a_number_pad_starts_a_clip_and_calls_it_off(ward, tmp_path):
    visitor = at_set_up(ward, clips=tmp_path / "clips")
    visitor.type("+")
    visitor.type("+")
    assert "Seconds left: 10" in visitor.screen
    visitor.type("/", then="+11")
    assert isinstance(visitor.station.flow, SetUpCamera)
    assert not (tmp_path / "clips").exists()
