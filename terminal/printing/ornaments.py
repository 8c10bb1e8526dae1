"""Frames and icons: line art in pure black, which suits any printer and uses little toner."""

import math

from terminal.printing.artwork import BLACK, WHITE, Shape
from terminal.printing.typeset import Box

ICONS = {
    "swords": "M 3 3 L 7 3.6 L 18 15 L 15 18 L 3.6 7 Z M 13.2 19.8 L 19.8 13.2 M 16.5 16.5 L 21 21"
    " M 12 8.8 L 17 3.6 L 21 3 L 20.4 7 L 15.2 12 M 8.8 12 L 6 15 L 9 18 L 12 15.2"
    " M 4.2 13.2 L 10.8 19.8 M 7.5 16.5 L 3 21",
    "eye": "M 1.5 12 C 7 4 17 4 22.5 12 C 17 20 7 20 1.5 12 Z O 12 12 3.8 O 12 12 0.8",
    "dagger": "M 12 23 L 9.6 18 L 9.6 9 L 14.4 9 L 14.4 18 Z M 12 11.5 L 12 17.5"
    " M 5.5 7.5 C 7 9 8 9 12 9 C 16 9 17 9 18.5 7.5 M 10.8 9 L 11 4.5 M 13.2 9 L 13 4.5"
    " O 12 2.9 1.8",
    "sight": "O 12 12 7.5 O 12 12 0.8 M 12 1.5 L 12 8 M 12 16 L 12 22.5 M 1.5 12 L 8 12"
    " M 16 12 L 22.5 12",
    "person": "O 12 7.5 4.3 M 3.5 21 C 3.5 12 20.5 12 20.5 21 Z",
    "crown": "M 4.5 17 L 2.5 7 L 8 11.5 L 12 4 L 16 11.5 L 21.5 7 L 19.5 17 Z M 4.5 20 L 19.5 20",
    "envelope": "M 2 5 L 22 5 L 22 19 L 2 19 Z M 2 5 L 12 13.5 L 22 5",
    "syringe": "M 14 5 L 19 10 L 10 19 L 5 14 Z M 7.5 16.5 L 2 22 M 16.5 7.5 L 20 4 M 18 2 L 22 6"
    " M 12.5 3.5 L 20.5 11.5 M 8 11 L 10 13 M 11 8 L 13 10",
    "pill": "M 4.5 12.5 L 12.5 4.5 C 17.2 -0.2 24.2 6.8 19.5 11.5 L 11.5 19.5"
    " C 6.8 24.2 -0.2 17.2 4.5 12.5 Z M 8.5 8.5 L 15.5 15.5",
    "liquid": "M 8 2.5 L 16 2.5 M 9.5 2.5 L 9.5 9 L 3.5 19.5 L 5 21.5 L 19 21.5 L 20.5 19.5"
    " L 14.5 9 L 14.5 2.5 M 6.3 15 L 17.7 15",
    "other": "M 12 2 L 21 7 L 21 17 L 12 22 L 3 17 L 3 7 Z M 3 7 L 12 12 L 21 7 M 12 12 L 12 22",
    "confirm": "M 4 13 L 9.5 18.5 L 20 6",
    "back": "M 20 12 L 4 12 M 11 5 L 4 12 L 11 19",
    "next": "M 5 5.5 L 12 12 L 19 5.5 M 5 12.5 L 12 19 L 19 12.5",
    "previous": "M 5 18.5 L 12 12 L 19 18.5 M 5 11.5 L 12 5 L 19 11.5",
    "undo": "M 8 5 L 22 5 L 22 19 L 8 19 L 1.5 12 Z M 11.5 9 L 17.5 15 M 17.5 9 L 11.5 15",
    "side": "M 3 7.5 L 21 7.5 M 17 3.5 L 21 7.5 L 17 11.5 M 21 16.5 L 3 16.5"
    " M 7 12.5 L 3 16.5 L 7 20.5",
    "again": "M 20 13.5 C 18.5 22.5 4 23 3.7 12 C 4 3 15.5 1 19.5 8 M 20.3 2.8 L 19.8 8.3 L 14.3 8",
    "explain": "M 7 8 C 7 1.5 17.5 1.5 17 8 C 16.7 12 12 11.5 12 16 O 12 20.5 0.4",
    "language": "O 12 12 9.5 M 2.5 12 L 21.5 12 M 12 2.5 C 6 7 6 17 12 21.5 C 18 17 18 7 12 2.5",
}
"""Each icon is a path on a 24×24 square."""


def icon(name: str, x: float, y: float, size: float, ink: int = BLACK) -> Shape:
    """Centred on x, y."""
    line = max(0.25, size / 17)
    return Shape(ICONS[name], line, ink=ink, x=x - size / 2, y=y - size / 2, scale=size / 24)


def polygon(*points: tuple[float, float]) -> str:
    return "M " + " L ".join(f"{x:.3f} {y:.3f}" for x, y in points) + " Z"


def outline(box: Box, inset: float = 0, corner: float = 0, bow: float = 0) -> str:
    """A rectangle with cut corners. `bow` 0 leaves them flat, 1 rounds and -1 scoops them."""
    left, top = box.x + inset, box.y + inset
    right, bottom = box.x + box.width - inset, box.y + box.height - inset
    corners = (
        (right, top, 1, 0),
        (right, bottom, 0, 1),
        (left, bottom, -1, 0),
        (left, top, 0, -1),
    )
    pull = 0.55 * corner
    along, across = pull * max(bow, 0), pull * max(-bow, 0)
    path = f"M {left + corner} {top}"
    for x, y, dx, dy in corners:  # dx, dy: the way the pen arrives; it leaves along -dy, dx
        x1, y1, x2, y2 = x - dx * corner, y - dy * corner, x - dy * corner, y + dx * corner
        path += (
            f" L {x1} {y1} C {x1 + dx * along - dy * across} {y1 + dy * along + dx * across}"
            f" {x2 + dy * along - dx * across} {y2 - dx * along - dy * across} {x2} {y2}"
        )
    return path + " Z"


def frame(box: Box, bow: float) -> list[Shape]:
    """A heavy line with a fine one inside it."""
    shapes = [Shape(outline(box, 0, 2.4, bow), 0.6), Shape(outline(box, 0.85, 2.2, bow), 0.15)]
    if bow < 0:
        xs, ys = (box.x + 0.5, box.x + box.width - 0.5), (box.y + 0.5, box.y + box.height - 0.5)
        shapes += [diamond(x, y, 0.8) for x in xs for y in ys]
    return shapes


def diamond(x: float, y: float, radius: float) -> Shape:
    corners = (x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)
    return Shape(polygon(*corners), 0, BLACK)


def divider(x: float, y: float, half: float, gem: float = 0.95) -> list[Shape]:
    """A diamond at x, y between two tapering rules."""
    rules = (
        polygon((x + near, y - gem / 6), (x + far, y), (x + near, y + gem / 6))
        for near, far in ((2 * gem, half), (-2 * gem, -half))
    )
    return [diamond(x, y, gem), *(Shape(rule, 0.08, BLACK) for rule in rules)]


def ribbon(box: Box, fill: int) -> Shape:
    """A band with swallow tails."""
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    middle = top + box.height / 2
    tails = (right - 1.3, middle), (right, bottom), (left, bottom), (left + 1.3, middle)
    return Shape(polygon((left, top), (right, top), *tails), 0.22, fill)


def shield(box: Box, fill: int) -> list[Shape]:
    def edge(inset: float) -> str:
        left, right, top = box.x + inset, box.x + box.width - inset, box.y + inset
        middle, tip = box.x + box.width / 2, box.y + box.height - inset * 1.15
        waist = box.y + box.height * 0.58
        return (
            f"M {left} {top} L {right} {top} L {right} {waist}"
            f" C {right} {tip - 3} {middle + 3} {tip - 1.3} {middle} {tip}"
            f" C {middle - 3} {tip - 1.3} {left} {tip - 3} {left} {waist} Z"
        )

    inner = WHITE if fill == BLACK else BLACK
    return [
        Shape(edge(-0.75), 0, WHITE),
        Shape(edge(0), 0.5, fill),
        Shape(edge(0.75), 0.18, ink=inner),
    ]


def seal(name: str, x: float, y: float, radius: float) -> list[Shape]:
    """An icon in a ring of rays."""
    rays = ""
    for step in range(48):
        dx, dy = math.cos(step * math.tau / 48), math.sin(step * math.tau / 48)
        near, far = radius * 0.8, radius * (0.9 if step % 2 else 1)
        rays += f"M {x + dx * near:.3f} {y + dy * near:.3f} L {x + dx * far:.3f} {y + dy * far:.3f}"
    ring = Shape(f"O {x} {y} {radius * 0.72}", 0.4)
    return [Shape(rays, 0.18), ring, icon(name, x, y, radius * 0.92)]


def hatching(box: Box) -> Shape:
    """Marks where glue goes."""
    strokes = ""
    for step in range(2, int(box.width + box.height), 2):
        first, last = max(0.0, step - box.height), min(box.width, step)
        strokes += f"M {box.x + first} {box.y + step - first}"
        strokes += f"L {box.x + last} {box.y + step - last}"
    return Shape(strokes, 0.1)
