"""One or two takes of each film. The rates are the benchmark's."""

from dataclasses import replace
from threading import Event

import cv2
import numpy as np
import pytest

from terminal.scanner.decode import hints, retries
from terminal.scanner.decode.decoders import zxing
from terminal.scanner.decode.pipeline import Pipeline, texts_of
from terminal.scanner.sighting import Sighting
from terminal.scanner.sources.cameras import Webcam
from terminal.scanner.sources.exposure import HOLD, Exposure
from terminal.scanner.tracking.watch import Watch
from tests.scanner.films import BLACK_TRAY, WEBCAM, Film, Room, lying
from tests.scanner.scenes import CLEAN, label, render
from tests.scanner.trays import COVERINGS, HARDSHIPS, Props, covered_by_a_hand
from tests.scanner.watching import half_a_second_of, watch

AUTO, MANUAL = 3, 1


@pytest.mark.parametrize("name", HARDSHIPS)
def test_a_label_held_for_a_second_is_read_once(pieces, name):
    film, shown = HARDSHIPS[name](Props(pieces, 0))
    assert watch(film).cards == shown


@pytest.mark.parametrize("seed", [0, 1], ids=["put down", "there from the start"])
@pytest.mark.parametrize("name", COVERINGS)
def test_a_card_counts_again_only_if_its_place_was_seen_empty(pieces, name, seed):
    film, shown = COVERINGS[name](Props(pieces, seed))
    assert watch(film).cards == shown


def test_a_blurred_arm_that_fills_half_the_view_is_not_taken_for_the_bare_tray(pieces):
    film, shown = covered_by_a_hand(Props(pieces, 33))
    assert watch(film).cards == shown


@pytest.mark.parametrize("seed", [0, 4, 10])
def test_a_label_that_lay_on_a_patterned_tray_from_the_start_counts_when_it_is_put_back(seed):
    shown, bare = render([label("first")], seed=seed), render([], seed=seed, exposure=1)
    live, frames = Watch(), [shown] * 3 + [bare] * 15 + [shown] * 3
    cards = [card for index, frame in enumerate(frames) for card in live.see(frame, index / 10)]
    assert cards == ["first", "first"]


def test_a_burnt_out_label_gets_the_hint_on_glare_if_the_exposure_cannot_be_set(pieces):
    film, _ = HARDSHIPS["A black tray, webcam"](Props(pieces, 0))
    film.set = lambda *_: False
    cards, given = watch(film)
    assert not cards
    assert given == [hints.GLARE] * max(1, len(given))


def test_a_card_that_lies_still_is_not_decoded_again(pieces, monkeypatch):
    props, live = Props(pieces, 0), Watch()
    frames = list(Film([lying(props.cards[0], props.pose())], 2))
    for index, frame in enumerate(frames[:10]):
        live.see(frame, index / 10)
    monkeypatch.setattr(Pipeline, "read", None)
    for name in retries.RETRIES:
        monkeypatch.setitem(retries.RETRIES, name, None)
    for index, frame in enumerate(frames[10:], 10):
        assert live.see(frame, index / 10) == ()
    assert texts_of(live.sightings) == [props.cards[0].text]


@pytest.mark.parametrize("decoder", retries.PLAIN)
def test_each_plain_decoder_gets_its_try_at_a_still_scene_within_half_a_second(
    decoder, monkeypatch
):
    """Every other step sees only the first card, which must not end the search."""
    frame = render([label("first"), label("second")], replace(CLEAN, code_mm=18))
    first = [it for it in zxing(frame) if it.text == "first"]
    monkeypatch.setattr(Pipeline, "read", lambda _, part, *__, **___: first if part.std() else [])
    for name in retries.RETRIES.keys() - {decoder}:
        monkeypatch.setitem(retries.RETRIES, name, lambda _: [])
    assert half_a_second_of(frame) == ["first", "second"]


def test_a_webcam_returns_to_its_own_metering_once_the_tray_has_been_empty_for_a_while():
    webcam = Film([], 0, WEBCAM, Room(tray=BLACK_TRAY))
    exposure = Exposure(webcam)
    exposure.suit([Sighting(0, 0, 80, hint=hints.GLARE)], 0)
    exposure.suit([], HOLD - 1)
    assert webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE) == MANUAL
    exposure.suit([], HOLD + 1)
    assert webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE) == AUTO


def test_a_webcam_is_exposed_for_what_the_scanner_sees_and_is_left_on_automatic(monkeypatch):
    capture = Film([], 0, WEBCAM)
    capture.grab, capture.release = lambda: True, lambda: None
    capture.retrieve = lambda: (True, np.zeros((9, 9), np.uint8))
    monkeypatch.setattr(Webcam, "_open", lambda _: capture)
    frames = Webcam("stand-in", lambda: [Sighting(0, 0, 80, hint=hints.GLARE)]).frames(Event())
    next(frames), next(frames)
    assert capture.settings == {cv2.CAP_PROP_AUTO_EXPOSURE: MANUAL, cv2.CAP_PROP_EXPOSURE: 62}
    frames.close()
    assert capture.get(cv2.CAP_PROP_AUTO_EXPOSURE) == AUTO
