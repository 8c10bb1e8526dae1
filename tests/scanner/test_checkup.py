"""The printed test card, filmed: the advice names what is wrong, and "ready" can be trusted."""

from dataclasses import replace

import numpy as np
import pytest

from terminal.codes import with_check_digit
from terminal.scanner import Clip
from terminal.scanner.setup import checkup, clips
from terminal.scanner.setup.gauges import check_up
from terminal.scanner.tracking.watch import Watch
from terminal.setup_codes import SIZES
from terminal.wording import UserError
from tests.scanner.films import RIBBON, Film, Piece, Pose, Room, lying
from tests.scanner.printed import camera_card
from tests.scanner.trays import FIXED_FOCUS, Props
from tests.scanner.watching import watch

CARD = Piece(*camera_card())


def checked(camera=RIBBON, room=None, x=0, **looks):
    live = Watch()
    for frame in Film([lying(CARD, Pose(x, roll=0.1), **looks)], 0.6, camera, room):
        assert live.see(frame, 0) == ()  # a test code is never taken for a card
    return check_up(frame, live.sightings)


@pytest.mark.parametrize(
    ("scene", "gauge", "advice"),
    [
        ({"room": Room(lux=2)}, "light", checkup.TOO_DARK),
        ({"room": Room(lux=0.05)}, "light", checkup.TOO_DARK),
        ({"shine": 4}, "glare", checkup.BURNT_OUT),
        ({"camera": replace(RIBBON, height=280, focus=280)}, "distance", checkup.TOO_FAR),
        ({"camera": replace(RIBBON, height=70, focus=70)}, "distance", checkup.TOO_NEAR),
        ({"camera": replace(RIBBON, focus=5000)}, "focus", checkup.BLURRED),
        ({"x": 70}, None, checkup.PARTLY_SEEN),
        ({"x": 500}, None, checkup.NO_CARD),
    ],
)
def test_the_advice_names_the_fault(scene, gauge, advice):
    found = checked(**scene)
    assert found.advice == advice
    assert next((it for it, passed in found.passed.items() if not passed), None) == gauge


@pytest.mark.parametrize(
    ("camera", "room"),
    [(replace(RIBBON, height=200, focus=200), Room(lux=20)), (FIXED_FOCUS, None)],
    ids=["far and dim", "soft"],
)
def test_a_camera_that_is_only_just_ready_reads_a_label_in_a_hand(pieces, camera, room):
    assert checked(camera, room) == ({15, 20, 25}, dict.fromkeys(checkup.GAUGES, True), None)
    film, shown = Props(pieces, 1).label(camera, room)
    assert watch(film).cards == shown


def test_no_game_can_print_a_test_code():
    assert [code for code in SIZES if with_check_digit(code[:-1]) == code] == []


def clip_of(frames, size=(48, 64)):
    clip = Clip()
    for _ in range(frames):
        clip.add(np.zeros(size, np.uint8))
    return clip


def test_a_clip_is_bounded_in_frames_and_in_memory_and_never_replaces_another(tmp_path):
    saved = [clip_of(500).save(tmp_path), clip_of(500, (2000, 4000)).save(tmp_path)]
    assert [(it.name, len(list(it.iterdir()))) for it in saved] == [("1", 100), ("2", 5)]


def test_a_clip_never_takes_the_last_of_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(clips, "_KEEP_FREE", 10**18)
    with pytest.raises(UserError, match="the disk is full"):
        clip_of(1).save(tmp_path)
    assert list(tmp_path.iterdir()) == []
