"""The 63×88 mm cards: skills, weapons, badges, controls, and the checklist for an envelope."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from terminal.codes import Deck
from terminal.printing import ornaments
from terminal.printing.artwork import BLACK, QUIET, WHITE, Artwork, Shape
from terminal.printing.typeset import BOLD, ITALIC, SANS, TITLE, Box, DoesNotFit, Style, Text, fit
from terminal.rules.cards import Card
from terminal.rules.game import Character, Game, Language
from terminal.wording import Words, joined, phrase, phrase_in, say
from terminal.wording.faces import Face, Section
from terminal.wording.sheets import checklist

WIDTH, HEIGHT, CODE = 63, 88, 25
MIDDLE = WIDTH / 2
FRAME = Box(2.8, 2.8, WIDTH - 5.6, HEIGHT - 5.6)
CODE_LEFT, CODE_TOP = 29.5, 50.8
ROUND, FLAT, SCOOPED = 1, 0, -1  # corner shapes, which tell kinds of card apart in a pile

NAME = phrase_in("card", "Name")
HINT = phrase_in("card", "Hint")
POWER = phrase_in("card", "Power")
FOOTER = phrase_in("card", "Owner or game title")

_NAME = Style(TITLE, 14, centred=True, leading=1.08)
_KIND = Style(BOLD, 6, centred=True, spacing=0.12)
_HINT = Style(ITALIC, 7.8, centred=True)
_HEADING = Style(BOLD, 6, centred=True, spacing=0.1, before=1.7, ruled=True)
_BODY = Style(SANS, 8.4, centred=True, before=0.35)
_FOOTER = Style(TITLE, 7.5, centred=True, leading=1.05)

_BODY_BOX = Box(5.6, 20.4, 51.8, 25.6)
_PLAQUE = Box(5.2, 48, 19.4, 34.2)  # beside the code
_TICKS_A_SLIP = 8


def card_artwork(game: Game, card: Card, face: Face, language: Language) -> Artwork:
    art = Artwork(WIDTH, HEIGHT, language)
    match card.kind:
        case "skill":
            combat = game.skills[card.subject].combat
            _playing_card(art, face, "swords" if combat else "eye", SCOOPED, dark=combat)
        case "weapon":
            firearm = game.weapons[card.subject].firearm
            _playing_card(art, face, "sight" if firearm else "dagger", FLAT, dark=False)
        case "badge":
            _badge(art, face)
        case "private":
            _private_card(art, face)
        case _:
            _sign(art, face, card.subject or "crown")
    return art


def _playing_card(art: Artwork, face: Face, emblem: str, corners: int, *, dark: bool) -> None:
    fill = BLACK if dark else WHITE
    art.add(*ornaments.frame(FRAME, corners), *ornaments.shield(Box(6.2, 2, 14, 17.6), fill))
    if face.power:
        numeral = Style(TITLE, 25, centred=True, white=dark, leading=1)
        art.write(Box(7.9, 6, 10.6, 9.4), [art.text(POWER, face.power, numeral)])
        caption = replace(_KIND, size=5.2, white=dark, spacing=0.08)
        art.write(Box(7.2, 3.7, 12, 2.6), [art.text(POWER, POWER, caption)])
    else:
        art.add(ornaments.icon(emblem, 13.2, 9.8, 9.5))
    art.write(Box(21.8, 4.6, 35.6, 10), [art.text(NAME, face.name, _NAME)])
    _kind(art, Box(21.8, 15.3, 35.6, 3.6), face.kind, dark=dark)

    art.place_code(CODE_LEFT, CODE_TOP, CODE)
    try:
        _rules_and_plaque(art, face, emblem, corners)
    except DoesNotFit:
        _running_text(art, face)


def _rules_and_plaque(art: Artwork, face: Face, emblem: str, corners: int) -> None:
    """Draw the rules text and the plaque. Raises DoesNotFit, drawing nothing, unless all fits."""
    x, y, width, height = _PLAQUE.x + 1, _PLAQUE.y + 1.3, _PLAQUE.width - 2, _PLAQUE.height - 2.5
    footer, foot = (art.text(FOOTER, face.footer, _FOOTER),), Box(x, y + height - 9, width, 9)
    height -= fit(footer, foot).height + 2.2
    room = Box(x, y, width, height)
    above, aside = _share_out(art, face, room)

    art.add(Shape(ornaments.outline(_PLAQUE, corner=1.3, bow=corners), 0.2))
    art.add(*ornaments.divider(x + width / 2, y + height + 1, width / 2, 0.6))
    art.write(foot, footer, sink=1)
    art.write(_BODY_BOX, above)
    used = art.write(room, aside, sink=0)
    if (spare := min(height - used - 2, 16)) >= 8:
        art.add(*ornaments.seal(emblem, x + width / 2, y + (used + height) / 2, spare / 2))


def _running_text(art: Artwork, face: Face) -> None:
    """For a wordy card: no ornament, and text that runs on beside the code."""
    body = Style(SANS, 7.5, before=1, leading=1.1)
    texts = [art.text(HINT, face.hint, replace(body, font=ITALIC))]
    for section in face.sections:
        heading = say(section.heading, art.language).upper()
        run_in = joined([heading, joined(section.lines, " • ")], ": ")
        texts.append(art.text(section.heading, run_in, body))
    texts.append(art.text(FOOTER, face.footer, replace(body, font=BOLD)))
    quiet = CODE * QUIET
    code = Box(CODE_LEFT - quiet, CODE_TOP - quiet, CODE + 2 * quiet, CODE + 2 * quiet)
    art.write(Box(5, 20.1, 53, 62.6), texts, sink=0, clear=code)


def _share_out(art: Artwork, face: Face, room: Box) -> tuple[tuple[Text, ...], tuple[Text, ...]]:
    """Split the text into the part above the code and the part beside it.

    Usually a card with a power has its last section beside the code. Another split is chosen if it
    allows much larger type.
    """
    beside = replace(_HEADING, ruled=False, spacing=0.04), replace(_BODY, size=7, before=0.8)
    hint = art.text(HINT, face.hint, _HINT)
    usual = max(0, len(face.sections) - bool(face.power))
    splits, failures = [], []
    for split in sorted(range(len(face.sections) + 1), key=lambda it: abs(it - usual)):
        above = (hint, *_sections(art, face.sections[:split], _HEADING, _BODY))
        aside = tuple(_sections(art, face.sections[split:], *beside))
        try:
            scale = min(fit(above, _BODY_BOX).scale, fit(aside, room).scale)
        except DoesNotFit as failure:
            failures.append(failure)
        else:
            splits.append((scale + 0.15 * (split == usual), above, aside))
    if not splits:
        raise failures[0]
    return max(splits, key=lambda it: it[0])[1:]


def _sections(
    art: Artwork, sections: Sequence[Section], heading: Style, body: Style
) -> Iterator[Text]:
    for section in sections:
        yield art.text(section.heading, section.heading, heading)
        yield from (art.text(section.heading, line, body) for line in section.lines)


def _kind(art: Artwork, box: Box, kind: Words, *, dark: bool) -> None:
    art.add(ornaments.ribbon(box, BLACK if dark else WHITE))
    inside = Box(box.x + 1.8, box.y, box.width - 3.6, box.height)
    art.write(inside, [art.text(kind, kind, replace(_KIND, white=dark))])


def _badge(art: Artwork, face: Face) -> None:
    art.add(*ornaments.frame(FRAME, ROUND), *ornaments.seal("person", MIDDLE, 12.6, 7))
    art.write(Box(6, 20.5, 51, 17.5), [art.text(NAME, face.name, replace(_NAME, size=25))])
    art.add(*ornaments.divider(MIDDLE, 39.3, 22))
    art.write(Box(6, 40.5, 51, 5.8), [art.text(FOOTER, face.footer, replace(_HINT, size=9))])
    _centre_code(art)


def _private_card(art: Artwork, face: Face) -> None:
    """Unlike the badge at a glance, so that nobody pins it on."""
    art.add(*ornaments.frame(FRAME, FLAT), ornaments.icon("envelope", MIDDLE, 17.5, 10))
    _kind(art, Box(12, 5.6, 39, 4.6), face.kind, dark=True)
    art.write(Box(6, 25, 51, 20), [art.text(NAME, face.name, replace(_NAME, size=18))])
    _centre_code(art)


def _sign(art: Artwork, face: Face, emblem: str) -> None:
    """A control card, or the master's."""
    art.add(*ornaments.frame(FRAME, ROUND if face.kind else SCOOPED))
    if face.kind:
        _kind(art, Box(12, 5.6, 39, 3.6), face.kind, dark=False)
        key = ornaments.outline(Box(MIDDLE - 7.5, 11.2, 15, 15), corner=3, bow=ROUND)
        art.add(Shape(key, 0, BLACK), ornaments.icon(emblem, MIDDLE, 18.7, 10.5, WHITE))
    else:
        art.add(*ornaments.seal(emblem, MIDDLE, 15.4, 10))
    texts = [
        art.text(NAME, face.name, _NAME),
        art.text(HINT, face.hint, replace(_HINT, before=1)),
        art.text(FOOTER, face.footer, replace(_FOOTER, before=1)),
    ]
    art.write(Box(6, 27, 51, 19.3), texts)
    _centre_code(art)


def _centre_code(art: Artwork) -> None:
    art.place_code(MIDDLE - CODE / 2, CODE_TOP, CODE)
    y = CODE_TOP + CODE / 2
    for x in (9, WIDTH - 9):
        art.add(Shape(f"M {x} {y - 13} L {x} {y - 5} M {x} {y + 5} L {x} {y + 13}", 0.15))
        art.add(*(ornaments.diamond(x, y + dy, 0.7 if dy else 1.3) for dy in (-3, 0, 3)))


def checklists(deck: Deck, character: Character, language: Language) -> Iterator[Artwork]:
    """What goes in a character's envelope, on slips the size of a card."""
    name, facts, items = checklist(deck, character)
    while items:
        yield _slip(name, facts, items[:_TICKS_A_SLIP], language)
        items, facts = items[_TICKS_A_SLIP:], []


def _slip(name: str, facts: list[Words], items: list[Words], language: Language) -> Artwork:
    art = Artwork(WIDTH, HEIGHT, language)
    art.add(Shape(ornaments.outline(FRAME, corner=2, bow=ROUND), 0.25, dashed=True))
    art.add(ornaments.icon("envelope", MIDDLE, 9, 7))
    art.write(Box(6, 12.5, 51, 11), [art.text(NAME, name, _NAME)])
    about, inside = phrase("For your eyes only"), phrase("In this envelope")
    heading = replace(_HEADING, before=4)
    tick = Style(SANS, 9.5, before=1.3, bullet="☐")
    texts = [
        *_sections(art, [Section(about, tuple(facts))] if facts else [], heading, _BODY),
        *_sections(art, [Section(inside, tuple(items))], heading, tick),
    ]
    art.write(Box(7, 25, 49, 57), texts, sink=0)
    return art
