"""The words of the picture guide to the kiosk: only what this game has cards for."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from terminal.rules.cards import Control, asks_for_proof
from terminal.rules.game import Game
from terminal.wording.cards import CONTROLS
from terminal.wording.phrases import Words, joined, phrase, phrase_in

Picture = Literal[
    "combat", "crowd", "noncombat", "firearm", "badge", "private", "label", "key", "menu", "screen"
]


class Step(NamedTuple):
    picture: Picture
    caption: Words


class Strip(NamedTuple):
    title: Words
    note: Words
    steps: list[Step]


class Tip(NamedTuple):
    icon: str
    text: Words


_CONFIRM = Step("key", joined((CONTROLS[Control.CONFIRM], "(Enter)"), " "))


def strips(game: Game) -> list[Strip]:
    found = list(_fights(game)) if _has_fights(game) else []
    if game.characters and any(it.firearm for it in game.weapons.values()):
        found.append(_shot(game))
    if game.drugs:
        found.append(_dose(game))
    if not all(it.combat for it in game.skills.values()):
        found.append(_skill(game))
    if game.characters:
        found.append(_own_state(game))
    return found


def tips(game: Game) -> list[Tip]:
    tray = phrase(
        "Show the camera one card at a time, then take your card off the tray. "
        "Pick with ↑↓ and Confirm, or by touch."
    )
    proof = phrase(
        "A badge only names you. Your private card and skill cards act for you: let nobody "
        "photograph them. Acting on another's badge is recorded as your word."
    )
    again = phrase("After 10 s of silence, or once any card changes, each side shows a card again.")
    ending = phrase(
        "A fight ends when one side runs away, both agree, or nobody acts for {seconds} s. "
        "Walking away from a win deals the damage.",
        seconds=f"{game.settings.fight_timeout:g}",
    )
    call = phrase(
        "The home screen calls by name whoever has fallen or died. If that is you, show {card}.",
        card=phrase("your private card") if asks_for_proof(game) else phrase("your badge"),
    )
    digits = phrase(
        "If a code will not read, type its 16 digits and Confirm. F1 explains a ruling."
    )
    wanted = (
        (True, Tip("back", tray)),
        (asks_for_proof(game), Tip("envelope", proof)),
        (_has_fights(game), Tip("again", again)),
        (_has_fights(game), Tip("swords", ending)),
        (game.characters, Tip("person", call)),
        (True, Tip("explain", digits)),
    )
    return [tip for applies, tip in wanted if applies]


def _has_fights(game: Game) -> bool:
    return bool(game.weapons) or any(it.combat for it in game.skills.values())


def _own_card(game: Game) -> Step:
    if asks_for_proof(game):
        return Step("private", phrase("Your private card"))
    return Step("badge", phrase("Your badge"))


def _fights(game: Game) -> Iterator[Strip]:
    notes = [phrase("The first card shown attacks.")]
    if game.weapons:
        notes.append(phrase("A weapon follows its holder's card."))
    if asks_for_proof(game):
        notes.append(phrase("No skill? Show your private card."))
    elif game.characters:
        notes.append(phrase("No skill? Show your badge."))
    duel = [
        Step("combat", phrase("The attacker's skill card")),
        Step("combat", phrase("The defender's skill card")),
        _CONFIRM,
        Step("menu", phrase("The winner picks what to do")),
    ]
    yield Strip(phrase_in("guide", "A duel"), joined(notes, " "), duel)

    everyone = Step("crowd", phrase("Every fighter's card"))
    if (most := game.settings.max_side) > 1:
        yield Strip(
            phrase_in("guide", "A surround"),
            phrase("Up to {n} against one. Show the cards in any order.", n=most),
            [everyone, Step("menu", phrase("Pick who is alone")), _CONFIRM],
        )
    battle = [
        everyone,
        Step("menu", phrase("Pick “{option}”", option=phrase("Several against several"))),
        Step("menu", phrase("Pick who is with the first fighter")),
        Step("menu", phrase("Pick who fights whom")),
    ]
    yield Strip(phrase_in("guide", "A mass battle"), phrase("Two or more on each side."), battle)


def _shot(game: Game) -> Strip:
    steps = [
        _own_card(game),
        Step("firearm", phrase("Your firearm")),
        Step("badge", phrase("The target's badge")),
        Step("menu", phrase("Confirm, and pick hit or miss")),
    ]
    note = phrase("Shoot first, then tell the terminal. Show the cards in any order.")
    if not asks_for_proof(game):
        note = phrase("Shoot first, then tell the terminal. Your badge comes before theirs.")
    return Strip(phrase_in("guide", "A shot"), note, steps)


def _dose(game: Game) -> Strip:
    steps = [Step("label", phrase("The drug's label")), _CONFIRM]
    if game.characters:
        steps[1:] = [
            _own_card(game),
            Step("badge", phrase("For someone else: their badge")),
            Step("menu", phrase("Pick who gets it, and Confirm")),
        ]
    note = phrase("To check a drug, show only its label. That spends nothing.")
    return Strip(phrase_in("guide", "A dose"), note, steps)


def _skill(game: Game) -> Strip:
    skills = [it for it in game.skills.values() if not it.combat]
    steps = [Step("noncombat", phrase("The skill's card"))]
    notes = [phrase("Not in a fight.")]
    if game.characters:
        if any(it.copies for it in skills):
            own = _own_card(game)
            caption = phrase("{card}, if the skill has no owner", card=own.caption)
            steps.append(Step(own.picture, caption))
        steps.append(Step("badge", phrase("For someone else: their badge")))
    if any(it.reveals == "identify" for it in skills):
        notes.append(phrase("To test a drug, show its label after the skill."))
    steps.append(Step("menu", phrase("Pick the use, and Confirm")))
    return Strip(phrase_in("guide", "A non-combat skill"), joined(notes, " "), steps)


def _own_state(game: Game) -> Strip:
    note = phrase("Let nobody read over your shoulder.")
    if asks_for_proof(game):
        note = phrase(
            "It lists what was done to you on someone's word. "
            "“I was not there” puts that before a master."
        )
    steps = [_own_card(game), _CONFIRM, Step("screen", phrase("Read your own screen"))]
    return Strip(phrase_in("guide", "Your own state"), note, steps)
