"""How well a camera sees the test card, and what to change."""

from typing import Literal, NamedTuple

from terminal.wording import Phrase, phrase

Gauge = Literal["light", "glare", "distance", "focus"]
GAUGES: dict[Gauge, Phrase] = {
    "light": phrase("Light"),
    "glare": phrase("No glare"),
    "distance": phrase("Distance"),
    "focus": phrase("Focus"),
}
"""In the order in which to mend them: each spoils the measure of those after it."""

TOO_DARK = phrase("Add light: a white lamp, from the side.")
BURNT_OUT = phrase("The paper glares. Move the lamp aside, or use a lighter, grey tray.")
TOO_FAR = phrase("Move the camera closer to the tray.")
TOO_NEAR = phrase("Move the camera further from the tray.")
BLURRED = phrase("Focus the lens, or move it further away. If neither helps, change the camera.")
NO_CARD = phrase("Lay the test card 15 cm from the lens. If it is there, focus the lens.")
PARTLY_SEEN = phrase("Lay the test card flat in the middle, with all three codes in view.")


class Checkup(NamedTuple):
    read: frozenset[int]  # the sizes of the test codes that read, in millimetres
    passed: dict[Gauge, bool]  # without those that could not be measured
    advice: Phrase | None  # the first thing to change; None when the camera is ready
