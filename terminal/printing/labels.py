"""Drug labels, shaped for what they are stuck on. This module sees a Face, never the true drug."""

from contextlib import suppress

from terminal.printing import ornaments
from terminal.printing.artwork import Artwork, Shape
from terminal.printing.cards import NAME, ROUND
from terminal.printing.typeset import BOLD, ITALIC, SANS, TITLE, Box, DoesNotFit, Style, Text
from terminal.rules.game import Form, Language
from terminal.wording import phrase, phrase_in
from terminal.wording.faces import Face

CODE = 15
HEIGHT, TALL = 29, 52  # TALL is used when the text does not fit in HEIGHT
FLAT_WIDTH, BAND_WIDTH = 63, 94
WING, WRAP = 47, 46  # the wrap goes round a barrel of up to 14 mm, a 5 ml syringe's
CODE_PANEL = 25

TEXT = phrase_in("card", "Text")
LIMITS = phrase_in("card", "Conditions")

_NAME = Style(TITLE, 11, leading=1.05)
_KIND = Style(BOLD, 5.6, spacing=0.06, before=0.4)
_TEXT = Style(ITALIC, 7, before=0.9)
_NOTE = Style(SANS, 6.8, before=0.4, bullet="▸")
_HELP = Style(SANS, 6, centred=True)


def label_artwork(form: Form, face: Face, language: Language) -> Artwork:
    design = {"syringe": _flag, "liquid": _band}.get(form, _flat)
    with suppress(DoesNotFit):
        return design(form, face, HEIGHT, language)
    return design(form, face, TALL, language)


def blank_artwork(language: Language) -> Artwork:
    art = Artwork(FLAT_WIDTH, HEIGHT, language)
    _panel(art, 0, FLAT_WIDTH)
    art.add(*(Shape(f"M 4.5 {y} L 36 {y}", 0.15) for y in (10, 17, 24)))
    _code(art, FLAT_WIDTH - 1.5 - CODE_PANEL)
    return art


def _flat(form: Form, face: Face, height: float, language: Language) -> Artwork:
    art = Artwork(FLAT_WIDTH, height, language)
    _whole_label(art, form, face, FLAT_WIDTH)
    return art


def _band(form: Form, face: Face, height: float, language: Language) -> Artwork:
    art = Artwork(BAND_WIDTH, height, language)
    _whole_label(art, form, face, BAND_WIDTH - 13)
    art.add(ornaments.hatching(Box(BAND_WIDTH - 12.5, 1.5, 11, height - 3)))
    return art


def _flag(form: Form, face: Face, height: float, language: Language) -> Artwork:
    """Two wings that are glued back to back, so that the code stays flat."""
    art = Artwork(2 * WING + WRAP, height, language)
    _panel(art, 0, WING)
    art.write(Box(3.8, 3, WING - 7.6, height - 6), _title(art, face) + _small_print(art, face))

    far = WING + WRAP
    art.add(*(Shape(f"M {x} 1 L {x} {height - 1}", 0.2, dashed=True) for x in (WING, far)))
    how = phrase("Wrap this part round the syringe and glue the two ends back to back.")
    art.write(Box(WING + 6, 2, WRAP - 12, height - 4), [art.text(how, how, _HELP)])

    _panel(art, far, WING)
    art.add(*ornaments.seal(form, far + 12.5, height / 2, 8))
    _code(art, art.width - 1.5 - CODE_PANEL)
    return art


def _whole_label(art: Artwork, form: Form, face: Face, width: float) -> None:
    _panel(art, 0, width)
    _code(art, width - 1.5 - CODE_PANEL)
    room = width - CODE_PANEL - 5.6
    used = art.write(Box(10, 3, room - 6.2, art.height * 0.36), _title(art, face), sink=0)
    art.add(ornaments.icon(form, 6.4, 3 + used / 2, 5.4))
    rule = 3.7 + max(used, 5.4)
    art.add(Shape(f"M 3.8 {rule} L {3.3 + room} {rule}", 0.2))
    art.write(Box(3.8, rule + 0.7, room, art.height - rule - 3), _small_print(art, face), sink=0.2)


def _title(art: Artwork, face: Face) -> list[Text]:
    return [art.text(NAME, face.name, _NAME), art.text(NAME, face.kind, _KIND)]


def _small_print(art: Artwork, face: Face) -> list[Text]:
    return [art.text(TEXT, face.hint, _TEXT), *(art.text(LIMITS, it, _NOTE) for it in face.notes)]


def _panel(art: Artwork, x: float, width: float) -> None:
    art.add(Shape(ornaments.outline(Box(x, 0, width, art.height), 1.5, 2, ROUND), 0.45))


def _code(art: Artwork, x: float) -> None:
    art.place_code(x + (CODE_PANEL - CODE) / 2, (art.height - CODE) / 2 - 1.6, CODE)
