"""Measures light, glare, distance and focus on the test card, whose codes' sizes are known.

The limits leave a margin: a label still reads somewhat beyond each of them. They come from
simulated cameras, and have not been tried on a real one.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from terminal.scanner.arrays import Frame
from terminal.scanner.decode import hints
from terminal.scanner.decode.codewords import SIDE
from terminal.scanner.setup import checkup
from terminal.scanner.setup.checkup import GAUGES, Checkup, Gauge
from terminal.scanner.sighting import Sighting
from terminal.scanner.tracking.changes import around
from terminal.setup_codes import SIZES
from terminal.wording import Phrase

_MIDDLE = 0.34  # of a code's side, each way: only modules lie there, however it is turned
_LEAST_PAPER = 70  # grey levels
_LEAST_CLARITY = 14  # the paper's grey, in multiples of the noise
_MOST_BURNT = 0.25  # of a code; half of it is paper
_MOST_SHINE = 1.5  # times the paper's grey
_LEAST_LABEL = 40  # pixels across the smallest code
_LEAST_VIEW = 75  # millimetres across the picture's shorter side, so that a card need not be aimed
_WIDEST_EDGE = 1.85  # from ink to paper, in modules of the smallest code

Faults = dict[Gauge, Phrase | None]
"""For each gauge that could be measured, the advice if it failed."""


def check_up(frame: Frame, sightings: Sequence[Sighting]) -> Checkup:
    codes = {SIZES[it.text]: it for it in sightings if it.text in SIZES}
    faults = _on_codes(frame, codes) if codes else _on_scene(frame, sightings)
    advice = [it for gauge in GAUGES if (it := faults.get(gauge))]
    if len(codes) < len(SIZES):
        advice.append(checkup.PARTLY_SEEN if codes else checkup.NO_CARD)
    passed = {gauge: fault is None for gauge, fault in faults.items()}
    return Checkup(frozenset(codes), passed, next(iter(advice), None))


def _on_codes(frame: Frame, codes: dict[int, Sighting]) -> Faults:
    middles = [around(frame, codes[size], _MIDDLE, 1) for size in sorted(codes)]
    per_mm = codes[max(codes)].side / max(codes)
    label = per_mm * min(SIZES.values())
    paper = min(np.percentile(it, 95) for it in middles)
    burnt = max((it >= hints.BURNT).mean() for it in middles)
    card = around(frame, codes[max(codes)], 40 / max(codes), 1)  # 40 mm reaches the next code
    glares = burnt > _MOST_BURNT or cv2.blur(card, (9, 9)).max() > _MOST_SHINE * paper
    dark = paper < max(_LEAST_PAPER, _LEAST_CLARITY * _noise(frame))
    far, near = label < _LEAST_LABEL, min(frame.shape) / per_mm < _LEAST_VIEW
    blurred = _edge_width(middles[-1]) > _WIDEST_EDGE * label / SIDE
    return {
        "light": checkup.TOO_DARK if dark else None,
        "glare": checkup.BURNT_OUT if glares else None,
        "distance": checkup.TOO_FAR if far else checkup.TOO_NEAR if near else None,
        "focus": checkup.BLURRED if blurred else None,
    }


def _on_scene(frame: Frame, sightings: Sequence[Sighting]) -> Faults:
    """With no code read, a fault may be plain, but nothing can be passed."""
    seen = [it.hint for it in sightings]
    if np.percentile(frame[::4, ::4], 99) < max(_LEAST_PAPER / 2, _LEAST_CLARITY * _noise(frame)):
        return {"light": checkup.TOO_DARK}
    if hints.GLARE in seen:
        return {"glare": checkup.BURNT_OUT}
    return {"distance": checkup.TOO_FAR} if hints.CLOSER in seen else {}


def _noise(frame: Frame) -> float:
    """In grey levels. Most of a tray is smooth, so the print's edges are the largest few steps."""
    sample = frame[::2, ::2]
    steps = np.sort(cv2.absdiff(sample[:, 1:], sample[:, :-1])[::3], axis=None)
    return 1.1 * math.sqrt(2) * float(steps[: steps.size * 4 // 5].mean())


def _edge_width(modules: Frame) -> float:
    """The pixels that the steepest edges take to climb from ink to paper."""
    ink, paper = np.percentile(modules, (3, 97))
    across, down = (cv2.Sobel(modules, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    return float((paper - ink) / max(np.percentile(np.hypot(across, down), 95), 0.1))
