"""The live path without its threads, so that a film plays as fast as it can be read."""

from typing import NamedTuple

import numpy as np

from terminal.scanner.sources.exposure import Exposure
from terminal.scanner.sources.source import FPS
from terminal.scanner.tracking.watch import Watch


class Watched(NamedTuple):
    cards: list
    hints: list


def watch(film):
    live, cards, hints = Watch(), [], []
    exposure = Exposure(film) if film.camera.webcam else None
    for index, frame in enumerate(film):
        cards += live.see(frame, index / FPS)
        hints += filter(None, [live.presence.hint])
        if exposure:
            exposure.suit(live.sightings, index / FPS)
    return Watched([*cards, *live.presence.flush()], hints)


def half_a_second_of(picture):
    """The texts that the kiosk gets from a still scene. It comes into view all at once."""
    live = Watch()
    live.see(np.full_like(picture, 90), -1 / FPS)
    frames = range(FPS // 2)
    texts = [text for index in frames for text in live.see(picture.copy(), index / FPS)]
    return [*texts, *live.presence.flush()]
