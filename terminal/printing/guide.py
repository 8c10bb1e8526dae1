"""The picture guide to the kiosk: a strip of steps for each thing that a player comes to do."""

from terminal.printing.artwork import BLACK, WHITE, Artwork, Shape
from terminal.printing.ornaments import icon, outline, polygon
from terminal.printing.typeset import BOLD, SANS, TITLE, Box, Style
from terminal.rules.game import Game
from terminal.wording.guide import Picture, Strip, Tip, strips, tips

# The emblems that the real cards bear.
_EMBLEMS = {
    "combat": "swords",
    "noncombat": "eye",
    "firearm": "sight",
    "badge": "person",
    "private": "envelope",
}
_HEADING, _STEP = 49, 30.5  # widths
_PICTURE, _TIP, _TALLEST = 14, 14, 36  # heights; the last is a strip's


def draw_guide(art: Artwork, game: Game, box: Box) -> None:
    rows, notes = strips(game), tips(game)
    height = min(_TALLEST, (box.height - _TIP * ((len(notes) + 1) // 2)) / max(len(rows), 1))
    for number, strip in enumerate(rows):
        _strip(art, strip, box._replace(y=box.y + number * height, height=height))
    top, half = box.y + len(rows) * height + 1, box.width / 2
    for number, tip in enumerate(notes):
        row, column = divmod(number, 2)
        _tip(art, tip, Box(box.x + column * half, top + row * _TIP, half, _TIP))


def _strip(art: Artwork, strip: Strip, box: Box) -> None:
    heading = [
        art.text("", strip.title, Style(TITLE, 13)),
        art.text("", strip.note, Style(SANS, 8, before=0.6)),
    ]
    art.write(Box(box.x, box.y + 1, _HEADING - 2, box.height - 2), heading)
    top, bottom = box.y + max(1.6, (box.height - _PICTURE - 9) / 2), box.y + box.height
    middle, under = top + _PICTURE / 2, top + _PICTURE + 0.8
    for number, (picture, caption) in enumerate(strip.steps):
        x = box.x + _HEADING + number * _STEP
        art.add(*_picture(picture, x + _STEP / 2, middle))
        if number:
            arrow = polygon((x - 1.2, middle - 2), (x + 1.6, middle), (x - 1.2, middle + 2))
            art.add(Shape(arrow, 0, BLACK))
        text = art.text("", caption, Style(BOLD, 8, centred=True, leading=1.08))
        art.write(Box(x + 0.5, under, _STEP - 1, bottom - under - 0.4), [text], sink=0)
    art.add(Shape(f"M {box.x} {bottom} L {box.x + box.width} {bottom}", 0.2))


def _tip(art: Artwork, tip: Tip, box: Box) -> None:
    art.add(icon(tip.icon, box.x + 4, box.y + box.height / 2, 7))
    text = art.text("", tip.text, Style(SANS, 8.5))
    art.write(Box(box.x + 10, box.y + 0.5, box.width - 12, box.height - 1), [text])


def _picture(picture: Picture, x: float, y: float) -> list[Shape]:
    """Centred on x, y. A card is white and upright, a key is black, and a screen is wide."""
    match picture:
        case "crowd":
            return [it for dx in (-5.5, 0, 5.5) for it in _card("swords", x + dx, y)]
        case "label":
            return [_plate(x, y, 20, 9), icon("syringe", x - 4.5, y, 7), *_code(x + 5, y)]
        case "key":
            return [_plate(x, y, 13, 11, BLACK), icon("confirm", x, y, 8, WHITE)]
        case "menu":
            lines = f"M {x - 6} {y - 3.5} L {x + 3} {y - 3.5} M {x - 6} {y + 3.5} L {x} {y + 3.5}"
            marked = [_plate(x, y, 16, 3.6, BLACK), icon("confirm", x - 5, y, 3.4, WHITE)]
            return [_plate(x, y, 20, 13), Shape(lines, 0.6), *marked]
        case "screen":
            health = (Shape(f"O {x + 1.5 * n} {y} 1.1", 0.3, int(n == 4)) for n in (0, 2, 4))
            return [_plate(x, y, 20, 13), icon("person", x - 5.5, y, 6.5), *health]
    return _card(_EMBLEMS[picture], x, y)


def _card(emblem: str, x: float, y: float) -> list[Shape]:
    return [_plate(x, y, 10.5, _PICTURE), icon(emblem, x, y - 2.6, 7), *_code(x, y + 3.7)]


def _plate(x: float, y: float, width: float, height: float, fill: int = WHITE) -> Shape:
    box = Box(x - width / 2, y - height / 2, width, height)
    return Shape(outline(box, corner=1, bow=1), 0.4, fill)


def _code(x: float, y: float) -> list[Shape]:
    """Only a hint of one, so that a camera that sees the sheet finds nothing to read."""
    dots = ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1))
    boxes = (Box(x + 1.3 * dx - 0.65, y + 1.3 * dy - 0.65, 1.3, 1.3) for dx, dy in dots)
    return [Shape(outline(it), 0, BLACK) for it in boxes]
