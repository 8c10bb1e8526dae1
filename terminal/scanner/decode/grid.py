"""Lays our symbol's grid over an outline, and undoes the blur to tell each module's shade.

Lengths are in modules. The grid may bend, so a vial or a slant is no special case.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from terminal.scanner.arrays import Array, Frame
from terminal.scanner.decode.codewords import SIDE, fixed_modules

_QUIET = 3
_N = SIDE + 2 * _QUIET
_KNOWN = np.pad(fixed_modules(), _QUIET, constant_values=1)
_DARKEST, _LIGHTEST = (np.where(_KNOWN == 0, limit, _KNOWN) for limit in (-1, 1))

_Y, _X = ((np.mgrid[:_N, :_N].reshape(2, -1) - _N // 2) / (SIDE / 2)).astype(np.float32)
_BENDS = np.stack(
    [_X**0, _X, _Y, _X * _Y, _X**2 - 0.4, _Y**2 - 0.4, _X**3 - 0.7 * _X, _Y**3 - 0.7 * _Y]
)
"""The ways in which the grid can move, along either of its axes."""

_BULGES = 2 * (1 - np.array([[_X, _Y] * 2, [_Y, _X] * 2])[..., None] ** 2)
_EVERY_START = 3  # steps for which every starting grid is refined; then only the best goes on
_ROUNDS, _STEPS = 5, 12


class Grid(NamedTuple):
    points: Array  # the pixel at the centre of each module
    axes: Array  # one module across and one down, in pixels
    match: float  # how well the fixed patterns show there: 1 at best
    shades: Array  # the picture's grey at each point


def _corrector(blur: float) -> Array:
    """A matrix that turns the shades under a grid into contrast and bends, by least squares."""
    fine = cv2.GaussianBlur(_KNOWN.repeat(3, 0).repeat(3, 1), (0, 0), 3 * blur)
    shade, down, across = (it[1::3, 1::3].ravel() for it in (fine, *np.gradient(3 * fine)))
    waves = np.cos(np.outer(range(4), np.arange(_N) + 0.5) * np.pi / _N)
    lighting = np.kron(waves, waves)  # glare and shadow must not pull at the grid
    causes = np.vstack([shade, across * _BENDS, down * _BENDS, lighting])
    trust = 1 / (1.1 - cv2.GaussianBlur(_KNOWN**2, (0, 0), blur).ravel())
    trusted = causes * trust / trust.mean()
    stiffness = np.diag([0] + [6] * 2 * len(_BENDS) + [0] + [50] * (len(lighting) - 1))
    solved = np.linalg.solve(trusted @ causes.T + stiffness, trusted)
    return np.ascontiguousarray(solved[: 1 + 2 * len(_BENDS)].T, np.float32)


_CORRECTORS = [_corrector(blur) for blur in (1.1, 0.9, 0.7, 0.55, 0.45, 0.4, 0.35)]
_JUDGED = (_KNOWN * np.pad(np.ones((SIDE + 2, SIDE + 2)), _QUIET - 1) != 0).astype(np.float32)
_PATTERN = _JUDGED * (_KNOWN - np.average(_KNOWN, weights=_JUDGED))
_PATTERN /= np.linalg.norm(_PATTERN)
_TURNED_PATTERNS, _TURNED_JUDGED = (
    np.stack([np.rot90(it, -turn).ravel() for turn in range(4)], 1) for it in (_PATTERN, _JUDGED)
)
_COUNT = float(_JUDGED.sum())


def likeness(picture: Frame, centre: Array, sides: Array) -> float:
    """A quick score, 1 at best, of how well a parallelogram shows finder patterns, any way up."""
    points = centre + _BENDS[1:3].T @ (sides / 2)
    return float(_matches(_sample(picture, points[None])).max())


def lay_grid(picture: Frame, centre: Array, sides: Array) -> Grid:
    """Fit the grid to a code's fixed patterns, starting from a parallelogram.

    Tries all four ways up, both flat and curved, and keeps the best.
    """
    u, v = sides / SIDE
    axes = np.array([(u, v), (v, -u), (-u, -v), (-v, u)])
    flat = centre + _BENDS[1:3].T @ (axes * (SIDE / 2))
    # Round a vial the code looks narrower, and from one side its middle seems pushed to the other.
    narrow = int(v @ v < u @ u)
    bulge = _BULGES[narrow] * axes[0, narrow]
    points, axes = np.concatenate([flat, flat + bulge, flat - bulge]), np.tile(axes, (3, 1, 1))
    shades = _sample(picture, points)
    for step, corrector in enumerate(_CORRECTORS):
        if step == _EVERY_START:
            best = _matches(shades)[:, 0].argmax()
            points, axes, shades = (it[best : best + 1] for it in (points, axes, shades))
        found = shades @ corrector
        bends = (0.8 * found[:, 1:] / np.maximum(found[:, :1], 1)).reshape(len(found), 2, -1)
        points = points - _BENDS.T @ (bends.transpose(0, 2, 1) @ axes)
        shades = _sample(picture, points)
    return Grid(points[0], axes[0], float(_matches(shades)[0, 0]), shades[0])


def _sample(picture: Frame, points: Array) -> Array:
    shades = cv2.remap(picture, points, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return np.asarray(shades, np.float32)


def _matches(shades: Array) -> Array:
    """Each row's correlation with the fixed patterns, turned each of four ways."""
    spread = (shades * shades) @ _TURNED_JUDGED - (shades @ _TURNED_JUDGED) ** 2 / _COUNT
    matches: Array = shades @ _TURNED_PATTERNS / np.sqrt(spread + _COUNT)
    return matches


_CROSS = np.array([(0, 0), (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5)], np.float32)
_NEIGHBOURS = np.lib.stride_tricks.sliding_window_view(
    np.pad(np.arange(_N * _N).reshape(_N, _N), 1, "edge"), (_N, _N)
).reshape(9, -1)
_INSIDE = np.pad(np.ones((_N - 2, _N - 2), np.float32), 1, constant_values=0.2).ravel()


def lightness(picture: Frame, grid: Grid) -> Iterator[Array]:
    """Ever better estimates of the modules: near 1 if surely light, near -1 if surely dark.

    Each round learns the blur and the grid's error from the modules as they are known so far (at
    first, the fixed patterns alone), then finds the modules which, so blurred, give the picture.
    """
    points, modules, glare = grid.points, _KNOWN, np.zeros_like(_KNOWN)
    cross = (_CROSS @ grid.axes)[:, None]
    for _ in range(_ROUNDS):
        shades, right, left, below, above = _sample(picture, points + cross)
        around = _firm(modules).ravel()[_NEIGHBOURS]
        causes = np.vstack(
            [
                around[:5] + around[:3:-1],  # a blur is symmetric: anything else is a shift
                (right - left) * _BENDS,
                (below - above) * _BENDS,
                _BENDS[:3],  # the light and its slope
            ]
        )
        trusted = causes * _INSIDE
        normal = trusted @ causes.T
        normal.flat[5 * len(normal) + 5 : -3 * len(normal) : len(normal) + 1] *= 1.02  # damps bends
        target = (trusted @ (shades - glare.ravel()))[:, None]
        solved, found = cv2.solve(normal, target, flags=cv2.DECOMP_CHOLESKY)
        found = found.ravel()
        if not solved or np.abs(found[:5]).sum() < 0.1:
            return
        blur = np.concatenate([found[:4], 2 * found[4:5], found[3::-1]]).reshape(3, 3)
        points = points - _BENDS.T @ (1.5 * found[5:-3].reshape(2, -1).T @ grid.axes)
        blurred = (shades - found[5:] @ causes[5:]).reshape(_N, _N)
        modules = _deblur(blurred - glare, blur, modules)
        glare = cv2.GaussianBlur(blurred - _filter(_firm(modules), blur), (0, 0), 1.5)
        burnt_out = cv2.blur(shades.reshape(_N, _N), (3, 3)) > 245
        yield np.where(burnt_out, 0.1 * modules, modules)[_QUIET:-_QUIET, _QUIET:-_QUIET]


def _deblur(blurred: Array, blur: Array, modules: Array) -> Array:
    """Gradient descent with momentum, in which no module may pass black or white."""
    back = blur * (1.2 / np.abs(blur).sum() ** 2)
    ahead = modules
    for step in range(_STEPS):
        moved = 1.03 * ahead + _filter(blurred - _filter(ahead, blur), back)
        modules, before = np.minimum(np.maximum(moved, _DARKEST), _LIGHTEST), modules
        ahead = modules + step / (step + 3) * (modules - before)
    return modules


def _filter(plane: Array, kernel: Array) -> Array:
    return cv2.filter2D(plane, -1, kernel)


def _firm(modules: Array) -> Array:
    return (2 * modules).clip(-1, 1)
