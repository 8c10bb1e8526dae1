"""The sheet with the test card, for setting up a camera."""

from terminal.printing.artwork import Artwork, Shape
from terminal.printing.typeset import SANS, TITLE, Box, Style
from terminal.rules.game import Language
from terminal.setup_codes import SIZES
from terminal.wording import phrase

HEADING = phrase("Camera test sheet")
WIDTH, HEIGHT = 170, 150
CARD = Box((WIDTH - 84) / 2, 104, 84, 42)
"""Not much larger than a label: a whole white sheet would hide how the camera exposes for one."""
_GAP = 6
_STEPS = (
    phrase("Print at 100%, on the paper that the labels are printed on. Cut out the test card."),
    phrase(
        "At the master's desk, pick “This terminal”, then “Set up the camera”. "
        "Or run: larp-terminal doctor --setup"
    ),
    phrase("Lay the test card on the tray, in the light of the game, and follow the advice."),
    phrase("When the screen says “Ready”, fix the camera and mark the card's place."),
    phrase(
        "The codes are 25 mm, as on a card, 20 mm, and 15 mm, as on a label. No game uses them."
    ),
)


def camera_artwork(language: Language) -> Artwork:
    art = Artwork(WIDTH, HEIGHT, language)
    step = Style(SANS, 12, before=3, bullet="▸")
    art.write(
        Box(0, 0, WIDTH, CARD.y - 8),
        [
            art.text("", HEADING, Style(TITLE, 22, centred=True)),
            *(art.text("", words, step) for words in _STEPS),
        ],
    )
    right, bottom = CARD.x + CARD.width, CARD.y + CARD.height
    edge = f"M {CARD.x} {CARD.y} L {right} {CARD.y} L {right} {bottom} L {CARD.x} {bottom} Z"
    art.add(Shape(edge, 0.2, dashed=True))
    x = CARD.x + _GAP
    for code, size in SIZES.items():
        art.place_code(x, CARD.y + 19 - size / 2, size, code)
        x += size + _GAP
    return art
