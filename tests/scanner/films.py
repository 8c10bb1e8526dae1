"""Seeded films of a tray from above: a hand brings a printed card, holds it and takes it away.

Light is linear until the sensor. Each thing is blurred by the lens for its own distance, and by its
movement while the shutter is open. The optics and the auto-exposure follow the cameras' published
figures; the noise is an assumption. Lengths are millimetres, from the middle of the view.
"""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from terminal.scanner.sources.source import FPS
from tests.scanner.scenes import Print

WIDTH, HEIGHT = 640, 480
FOCAL = 554  # pixels: a view 60 degrees wide
INK, PAPER, SKIN = 0.06, 0.8, 0.35
GREY_TRAY, BLACK_TRAY, WHITE_TRAY = 0.2, 0.025, 0.75
WHITE = ((1.0, 1.0),)
RED = ((0.3, 1.0), (0.59, 0.06), (0.11, 0.02))
"""For each of the sensor's colours: its share of the grey, and how much the lamp lights it."""
REACH = 0.4  # seconds that a hand takes to come or go


@dataclass(frozen=True)
class Camera:
    """A Camera Module 3, focused on the tray, with the options that the kiosk gives it."""

    height: float = 150
    focus: float = 150
    aperture: float = 2.6
    ev: float = -1
    shutter: float = 0.02  # seconds, beyond which it raises the gain instead
    speed: float = 0.39  # the share of its error that auto-exposure mends between two frames
    webcam: bool = False  # it compresses its frames, and takes exposure settings


RIBBON = Camera()
WEBCAM = Camera(aperture=1.6, ev=0, shutter=0.033, speed=0.2, webcam=True)


@dataclass(frozen=True)
class Room:
    lux: float = 150
    tray: float = GREY_TRAY
    lamp: tuple = WHITE


class Piece(NamedTuple):
    text: str
    sheet: Print
    code_mm: float


class Pose(NamedTuple):
    x: float = 0
    y: float = 0
    lift: float = 0
    roll: float = 0
    tilt: float = 0


@dataclass(frozen=True)
class Thing:
    """A piece, a hand, or a piece in a hand. `path` gives its pose at a second, or None."""

    path: object
    piece: Piece | None = None
    hand: bool = False
    shade: float = 1.0  # the share of the light that reaches it
    soft: float = 0.0  # a blur of its own, as under a plastic bag: the disc's width in modules
    shine: float = 0.0  # the lamp's reflection beside its code, as a multiple of white


def lying(piece, pose, start=-math.inf, end=math.inf, **looks):
    return Thing(lambda at: pose if start <= at < end else None, piece, **looks)


def held(piece, pose, start, seconds, seed=0, tremor=0.25, **looks):
    """A hand that has reached `pose` at `start`, and stays for `seconds`. It may be empty."""
    rng = np.random.default_rng([seed, 7])
    hertz, phases = np.array([0.7, 2.1, 8.3]), rng.uniform(0, math.tau, (3, 3))
    side = rng.uniform(-80, 80)

    def path(at):
        away = max(start - at, at - start - seconds, 0) / REACH
        if away >= 1:
            return None
        dx, dy, dz = tremor * np.sin(math.tau * hertz * at + phases) @ [2, 1, 0.3]
        x, y = pose.x + dx + side * away**2, pose.y + dy + 190 * away**2
        return pose._replace(x=x, y=y, lift=pose.lift + abs(dz) + 10 * away)

    return Thing(path, piece, hand=True, **looks)


def laid(piece, pose, start, seconds, seed=0):
    """The things that show a piece put down at `start`, left, and picked up `seconds` later."""
    end = start + seconds

    def between(thing, first, last):
        return replace(thing, path=lambda at: thing.path(at) if first <= at < last else None)

    return [
        between(held(piece, pose, start, 0, seed, 0), -math.inf, start),
        lying(piece, pose, start, end),
        between(held(None, _grip(pose), start, 0, seed, 0), start, math.inf),
        between(held(None, _grip(pose), end, 0, seed, 0), -math.inf, end),
        between(held(piece, pose, end, 0, seed, 0), end, math.inf),
    ]


class Film:
    """Its frames, at the kiosk's rate. It takes a V4L2 webcam's exposure settings as it runs."""

    def __init__(self, things, seconds, camera=RIBBON, room=None, seed=0):
        self.things, self.seconds, self.camera = things, seconds, camera
        self.room, self.seed = room or Room(), seed
        self.settings = {cv2.CAP_PROP_AUTO_EXPOSURE: 3, cv2.CAP_PROP_EXPOSURE: 156}

    def get(self, setting):
        return self.settings[setting]

    def set(self, setting, value):
        self.settings[setting] = value
        return True

    def __iter__(self):
        camera, room, rng = self.camera, self.room, np.random.default_rng([self.seed, 5])
        tray, lighting = _tray(room, camera, rng)
        scene, shown, settings = tray * lighting, None, dict(self.settings)
        exposure, gain = self._metered(scene), 1.0
        for index in range(round(self.seconds * FPS)):
            if settings[cv2.CAP_PROP_AUTO_EXPOSURE] == 1:
                shutter = settings[cv2.CAP_PROP_EXPOSURE] / 10_000
            else:
                shutter = min(exposure, camera.shutter)
                gain = exposure / shutter
            settings = dict(self.settings)  # a setting shows one frame late
            at = index / FPS
            poses = [(it.path(at), it.path(at - shutter)) for it in self.things]
            if poses != shown:
                scene, shown = tray.copy(), poses
                for thing, (pose, before) in zip(self.things, poses, strict=True):
                    if pose:
                        _draw(scene, thing, pose, before or pose, camera)
                scene *= lighting
            yield _sensed(scene * np.float32(room.lux * shutter / 5), gain, room, camera, rng)
            exposure += camera.speed * (self._metered(scene) - exposure)

    def _metered(self, scene):
        """Shutter time by gain that makes the centre-weighted mean 16% of white."""
        mean = (scene[::8, ::8].mean() + scene[120:360:8, 160:480:8].mean()) / 2
        grey = sum(share * lit for share, lit in self.room.lamp)
        return min(0.16 * 2**self.camera.ev * 5 / (self.room.lux * grey * mean), 0.033 * 16)


def _tray(room, camera, rng):
    def mottle(columns, depth):
        coarse = rng.normal(1, depth, (columns * 3 // 4, columns)).astype(np.float32)
        return cv2.resize(coarse, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)

    tray = room.tray * mottle(16, 0.03) * mottle(160, 0.03)
    cv2.rectangle(tray, (150, 60), (490, 420), room.tray * 0.5, 3)  # the mark for a card
    y, x = np.float32(np.mgrid[-0.75 : 0.75 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j])
    lighting = (1 - 0.2 * (x * x + y * y)) * (1 + np.float32(rng.uniform(-0.2, 0.2)) * x)
    return cv2.filter2D(tray, -1, _blur(camera, camera.height, (0, 0))), lighting


@cache
def _noise():
    return np.random.default_rng(0).standard_normal((2 * HEIGHT, 2 * WIDTH), np.float32)


def _sensed(light, gain, room, camera, rng):
    grey = 0
    for share, lit in room.lamp:
        top, left = rng.integers(HEIGHT), rng.integers(WIDTH)
        signal = light * np.float32(lit)
        spread = cv2.sqrt(signal / 6000 + np.float32(2e-7))  # of photons, and of reading them out
        signal += spread * _noise()[top : top + HEIGHT, left : left + WIDTH]
        grey += share * cv2.pow((signal * np.float32(gain)).clip(1e-5, 1), 1 / 2.2)
    frame = cv2.convertScaleAbs(grey, alpha=255)
    if camera.webcam:
        frame = cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1], 0)
    return frame


def _blur(camera, distance, streak):
    """The lens's disc for this distance, drawn along a streak in pixels."""
    disc = FOCAL * camera.aperture * abs(1 / distance - 1 / camera.focus)
    streak, zoom = np.clip(streak, -40, 40), 8
    size = 2 * math.ceil((disc + np.abs(streak).max()) / 2) + 5
    big = np.zeros((size * zoom,) * 2, np.float32)
    y, x = np.ogrid[: len(big), : len(big)]
    for share in np.linspace(-0.5, 0.5, 1 + min(12, int(2 * np.abs(streak).max()))):
        cx, cy = (len(big) - 1) / 2 + share * zoom * streak
        big += (x - cx) ** 2 + (y - cy) ** 2 <= max(1, disc * zoom / 2) ** 2
    kernel = cv2.resize(big, (size, size), interpolation=cv2.INTER_AREA)
    kernel = cv2.GaussianBlur(kernel, (0, 0), 0.6)
    return kernel / kernel.sum()


def _grip(pose):
    return pose._replace(y=pose.y + 42, roll=0, tilt=0)


@cache
def _hand():
    """Four fingers, a palm and an arm, at two pixels a millimetre, with the fingertips at y=50."""
    cover = np.zeros((640, 240), np.uint8)
    for x, top in ((66, 50), (102, 24), (138, 30), (174, 64)):
        cv2.line(cover, (x, top), (x, 220), 1, 34)
    cv2.ellipse(cover, (120, 220), (84, 110), 0, 0, 360, 1, -1)
    cv2.line(cover, (120, 300), (120, 640), 1, 120)
    roundness = np.minimum(cv2.distanceTransform(cover, cv2.DIST_L2, 3) / 18, 1)
    return SKIN * (0.5 + 0.5 * np.sqrt(roundness)), np.float32(cover)


def _draw(scene, thing, pose, before, camera):
    distance = camera.height - pose.lift
    streak = np.subtract(pose[:2], before[:2]) * FOCAL / distance
    blur = _blur(camera, distance, streak)
    if thing.piece:
        _, sheet, code_mm = thing.piece
        lit = (INK + (PAPER - INK) * sheet.paper) * np.float32(thing.shade)
        if thing.soft:
            width = round(thing.soft * sheet.side / 21) | 1
            disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
            lit = cv2.filter2D(lit, -1, disc / disc.sum())
        if thing.shine:
            y, x = np.ogrid[: lit.shape[0], : lit.shape[1]]
            far = ((x - sheet.x - 0.1 * sheet.side) ** 2 + (y - sheet.y) ** 2) / sheet.side**2
            lit = np.float32(lit + thing.shine * np.exp(-far / 0.15))
        layer = lit, np.ones_like(lit)
        _lay(scene, layer, (sheet.x, sheet.y), sheet.side / code_mm, pose, distance, blur)
    if thing.hand:
        _lay(scene, _hand(), (120, 50), 2, _grip(pose) if thing.piece else pose, distance, blur)


def _lay(scene, layer, origin, px_per_mm, pose, distance, blur):
    """Project a flat layer, a shade and a cover, with its `origin` at the pose."""
    turn = cv2.Rodrigues(np.array([pose.tilt, 0.0, 0]))[0]
    turn = turn @ cv2.Rodrigues(np.array([0.0, 0, pose.roll]))[0]
    lens = np.array([[FOCAL, 0, WIDTH / 2], [0, FOCAL, HEIGHT / 2], [0, 0, 1]])
    to_mm = np.array([[1, 0, -origin[0]], [0, 1, -origin[1]], [0, 0, px_per_mm]]) / px_per_mm
    view = lens @ np.column_stack([turn[:, :2], (pose.x, pose.y, distance)]) @ to_mm
    height, width = layer[0].shape
    corners = np.float32([[(0, 0), (width, 0), (0, height), (width, height)]])
    corners, pad = cv2.perspectiveTransform(corners, view)[0], len(blur)
    x0, y0 = np.maximum(corners.min(0) - pad, 0).astype(int)
    x1, y1 = np.minimum(corners.max(0) + pad, (WIDTH, HEIGHT)).astype(int)
    if x1 <= x0 or y1 <= y0:
        return
    view = np.array([[1, 0, -x0], [0, 1, -y0], [0, 0, 1]]) @ view
    pixel = max(1, round(px_per_mm * distance / FOCAL)) | 1  # one sensor pixel, on the paper
    shade, cover = (
        cv2.filter2D(cv2.warpPerspective(it, view, (x1 - x0, y1 - y0)), -1, blur)
        for it in (cv2.blur(layer[0] * layer[1], (pixel, pixel)), layer[1])
    )
    scene[y0:y1, x0:x1] = (scene[y0:y1, x0:x1] * (1 - cover) + shade).clip(0)
