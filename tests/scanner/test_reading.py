"""Small seeded checks of read rates. The targets themselves are the benchmark's."""

from dataclasses import replace

import numpy as np
import pytest
import qrcode

from terminal.codes import qr_matrix
from terminal.scanner.decode import hints
from terminal.scanner.decode.codewords import likeliest_symbol
from terminal.scanner.decode.decoders import text_of
from terminal.scanner.decode.pipeline import Pipeline, texts_of
from terminal.scanner.tracking.frames import FrameReader
from tests.scanner.scenes import CLEAN, CONDITIONS, HD, PAIRS, code_for, label, leaflet, render

CODE = code_for(0)
DIM = CONDITIONS["dim"]


def read(frame):
    return texts_of(FrameReader().read(frame))


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_small_code_reads_under_every_condition(name):
    for seed in range(4):
        text = code_for(seed)
        assert read(render([label(text)], CONDITIONS[name], seed)) == [text]


def test_most_codes_read_anywhere_in_dense_text_under_two_conditions_and_none_wrongly():
    answers = [
        (code_for(seed), read(render([leaflet(code_for(seed), seed)], it, seed, anywhere=True)))
        for seed, it in enumerate(PAIRS.values())
    ]
    assert all(texts in ([], [text]) for text, texts in answers)
    assert sum(bool(texts) for _, texts in answers) >= 0.8 * len(answers)


@pytest.mark.parametrize("name", ["clean", "dim", "motion", "inverted"])
def test_a_large_code_reads_close_up_in_a_large_frame(name):
    condition = replace(CONDITIONS[name], code_mm=25, distance_mm=80)
    assert read(render([label(CODE)], condition, size=HD)) == [CODE]


@pytest.mark.parametrize("name", ["clean", "dim", "defocus", "far"])
def test_six_cards_in_one_frame_all_read(name):
    texts = [code_for(seed) for seed in range(6)]
    assert sorted(read(render([label(it) for it in texts], CONDITIONS[name]))) == sorted(texts)


def test_our_own_cards_and_labels_read_dim_and_blurred(pieces):
    pieces = pieces[::10]
    assert {round(code_mm) for *_, code_mm in pieces} == {15, 25}
    for seed, (text, piece, code_mm) in enumerate(pieces):
        condition = replace(PAIRS["defocus+dim"], code_mm=code_mm)
        assert read(render([piece], condition, seed)) == [text]


def test_a_busy_scene_gives_no_code_and_no_hint():
    for seed, condition in enumerate(CONDITIONS.values()):
        assert Pipeline().read(render([leaflet(None, seed)], condition, seed)) == []


@pytest.mark.parametrize(
    ("condition", "hint"),
    [
        (replace(CLEAN, distance_mm=300, tilt_deg=(35, 45)), hints.CLOSER),
        (replace(CLEAN, motion_px=13), hints.STEADIER),
        (replace(DIM, motion_px=9), hints.MORE_LIGHT),
        (replace(CLEAN, glare=4), hints.GLARE),
    ],
)
def test_a_code_that_will_not_read_gets_the_hint_that_would_help(condition, hint):
    frames = (render([label(CODE)], condition, seed) for seed in range(20))
    given = [it.hint for frame in frames for it in Pipeline().read(frame) if it.hint]
    assert given == [hint] * max(3, len(given))


class Counting:
    """The real pipeline, counting the frames that reach it."""

    frames, skip = 0, ""

    def read(self, *args, **options):
        self.frames += 1
        return Pipeline().read(*args, **options)


@pytest.mark.parametrize("condition", [CLEAN, DIM])
def test_a_still_scene_is_searched_only_until_it_has_settled_however_noisy(condition):
    reader = FrameReader(pipeline := Counting())
    for exposure in range(1, 40):
        reader.read(render([], condition, exposure=exposure))
    assert pipeline.frames == 2


def test_a_small_dim_code_that_enters_a_still_scene_is_searched_for_at_once():
    condition = PAIRS["far+dim"]
    for seed in range(8):
        reader = FrameReader(pipeline := Counting())
        for exposure in range(1, 8):
            reader.read(render([], condition, seed, exposure=exposure))
        before = pipeline.frames
        reader.read(render([label(CODE)], condition, seed, anywhere=True, exposure=8))
        assert pipeline.frames == before + 1


def test_a_blurred_label_held_up_before_a_crowd_is_read_between_the_whole_searches():
    reader, middle, read = FrameReader(), np.s_[160:320, 240:400], []
    for seed in range(27):
        frame = render([], seed=seed)
        if seed >= 25:
            frame[middle] = render([label(CODE)], CONDITIONS["defocus"], exposure=seed)[middle]
        read = texts_of(reader.read(frame))
    assert read == [CODE]


def test_a_code_swapped_for_another_in_the_same_place_is_read_afresh():
    reader = FrameReader()
    for text in (code_for(1), code_for(2)):
        assert texts_of(reader.read(render([label(text)], DIM))) == [text]


@pytest.mark.parametrize("mask", range(8))
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_symbol_too_noisy_for_a_plain_decoder_is_recovered(mask, mirrored):
    symbol = qrcode.QRCode(1, qrcode.ERROR_CORRECT_H, border=0, mask_pattern=mask)
    symbol.add_data(code_for(mask))
    modules = np.where(symbol.get_matrix(), -1.0, 1.0)
    noisy = modules + np.random.default_rng(mask).normal(0, 0.75, modules.shape)
    assert text_of(noisy) is None
    assert text_of(likeliest_symbol(noisy.T if mirrored else noisy)) == code_for(mask)


def test_neither_noise_nor_a_strangers_symbol_is_taken_for_one_of_ours():
    rng = np.random.default_rng(0)
    strangers = [np.where(qr_matrix(it), -1.0, 1.0) for it in ("HELLO", CODE[:15], CODE + "0")]
    for modules in (
        *rng.normal(size=(200, 21, 21)),
        *strangers,
        np.zeros((21, 21)),
        np.ones((21, 21)),
    ):
        assert likeliest_symbol(modules) is None
