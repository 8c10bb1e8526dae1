"""What happens at a tray, as films of the demo game's printed cards and labels."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tests.scanner.films import (
    BLACK_TRAY,
    GREY_TRAY,
    RED,
    RIBBON,
    WEBCAM,
    WHITE_TRAY,
    Film,
    Piece,
    Pose,
    Room,
    held,
    laid,
    lying,
)

ARRIVES = 1.0  # the second at which the label has come to rest, to be held for one more


class Take(NamedTuple):
    film: Film
    cards: list  # the texts that the kiosk should be given, in order


class Props:
    """Seeded choices of pieces and poses."""

    def __init__(self, pieces, seed):
        self.seed, self.rng = seed, np.random.default_rng([seed, 6])
        shuffled = [Piece(*pieces[index]) for index in self.rng.permutation(len(pieces))]
        self.labels = [it for it in shuffled if it.code_mm < 20]
        self.cards = [it for it in shuffled if it.code_mm > 20]

    def pose(self, x=0, y=0, lift=0, play=8, roll=math.pi):
        dx, dy, turn, tilt = self.rng.uniform(-1, 1, 4)
        return Pose(x + play * dx, y + play * dy, lift, roll * turn, 0.2 * tilt if lift else 0)

    def shown(self, piece, pose, camera=RIBBON, room=None, beside=(), **looks):
        things = [*beside, held(piece, pose, ARRIVES, 1, self.seed, **looks)]
        film = Film(things, ARRIVES + 1.1, camera, room, self.seed)
        return Take(film, [it.piece.text for it in things])

    def label(self, camera=RIBBON, room=None, lift=5, **looks):
        return self.shown(self.labels[0], self.pose(lift=lift), camera, room, **looks)

    def beside_a_card(self, camera, room=None, **looks):
        card = lying(self.cards[0], self.pose(-58, 10, play=4, roll=0.2))
        pose = self.pose(36, -8, 5, play=4)._replace(roll=self.rng.normal(math.pi, 0.4))
        return self.shown(self.labels[0], pose, camera, room, [card], **looks)

    def filling(self):
        distance = self.rng.uniform(31, 42)
        camera = replace(RIBBON, focus=distance * self.rng.uniform(1, 1.5))
        pose = self.pose(lift=150 - distance, play=0.5, roll=0.1)
        return self.shown(self.cards[0], pose, camera, tremor=0.15)


FIXED_FOCUS = replace(WEBCAM, height=125, focus=1000, aperture=1.8)
HIGH = replace(RIBBON, height=200, focus=200)
HARDSHIPS = {
    "A label in good light": lambda it: it.label(),
    "A soft label beside a sharp card": lambda it: it.beside_a_card(HIGH, soft=1.8),
    "A dim label beside a sharp card": lambda it: it.beside_a_card(HIGH, Room(20), shade=0.08),
    "A fixed-focus webcam at 12 cm": lambda it: it.label(FIXED_FOCUS),
    "A label held too near, at 6 cm": lambda it: it.label(lift=90),
    "A card held too near, at 5 cm": lambda it: it.shown(it.cards[0], it.pose(lift=100, play=3)),
    "A code that fills the frame": Props.filling,
    "A black tray, ribbon camera": lambda it: it.label(room=Room(tray=BLACK_TRAY), lift=25),
    "A black tray, webcam": lambda it: it.label(
        replace(WEBCAM, height=200, focus=300), Room(400, BLACK_TRAY / 2)
    ),
    "Red light, ribbon camera": lambda it: it.label(room=Room(lux=15, lamp=RED), lift=25),
    "Red light, webcam": lambda it: it.label(replace(WEBCAM, focus=300), Room(30, 0.1, RED)),
}


def _left_lying(props, visitors, cards, seconds):
    """A card is put on the tray, in half the takes before the film starts, and left there."""
    card, pose = props.cards[0], props.pose()
    room = Room(tray=(GREY_TRAY, BLACK_TRAY, WHITE_TRAY)[props.seed % 3])
    things = laid(card, pose, (0.9, -9)[props.seed % 2], 99, props.seed) + visitors(pose)
    return Take(Film(things, seconds, room=room, seed=props.seed), [card.text, *cards])


def covered_by_a_hand(props):
    def hand(pose):
        over = Pose(pose.x, pose.y - props.rng.uniform(20, 90), props.rng.uniform(5, 60))
        return [held(None, over, 2, 1.5, props.seed)]

    return _left_lying(props, hand, [], 4.4)


def covered_by_a_card(props):
    def card(pose):
        play = props.rng.choice([1, 8, 16])
        over = props.pose(pose.x, pose.y, play=play, roll=0.1)
        return laid(props.cards[1], over._replace(roll=over.roll + pose.roll), 2, 1.5, props.seed)

    return _left_lying(props, card, [props.cards[1].text], 4.4)


def put_back(props):
    """Lifted, and put back to the pixel, between two frames each time: no movement is seen."""
    card, pose = props.cards[0], props.pose()
    room = Room(tray=(GREY_TRAY, BLACK_TRAY, WHITE_TRAY)[props.seed % 3])
    things = [lying(card, pose, (0.5, -9)[props.seed % 2], 1.5), lying(card, pose, 2.7)]
    return Take(Film(things, 3.5, room=room, seed=props.seed), [card.text] * 2)


def put_back_by_hand(props):
    card, pose = props.cards[0], props.pose()
    room = Room(tray=(GREY_TRAY, BLACK_TRAY, WHITE_TRAY)[props.seed % 3])
    start = (0.9, -9)[props.seed % 2]
    things = laid(card, pose, start, 1.8 - start, props.seed) + laid(card, pose, 3.2, 9, props.seed)
    return Take(Film(things, 4, room=room, seed=props.seed), [card.text] * 2)


COVERINGS = {
    "Covered by a hand: counts once": covered_by_a_hand,
    "Covered by another card: counts once": covered_by_a_card,
    "Put back on its mark by hand: counts twice": put_back_by_hand,
    "Put back with no movement seen: counts twice": put_back,
}


def evening(props, turns):
    """Every nine seconds a card or label is in view for three: held, or put down and picked up."""
    things, cards = [], []
    for turn in range(turns):
        piece = (props.cards, props.cards, props.labels)[turn % 3][turn % len(props.labels)]
        start, seed = 9 * turn + 3, props.seed + turn
        if turn % 2:
            things += laid(piece, props.pose(), start, 2.4, seed)
        else:
            things.append(held(piece, props.pose(lift=props.rng.uniform(5, 40)), start, 2.4, seed))
        cards.append(piece.text)
    return Take(Film(things, 9 * turns, room=Room(lux=60), seed=props.seed), cards)
