"""A line-up in a sentence. It never tells one skill card from another."""

from terminal.rules.cards import Card
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.lineup import Lineup
from terminal.rules.game import Game
from terminal.wording.phrases import Words, joined, phrase
from terminal.wording.verdicts import name


def sentence(lineup: Lineup) -> Words:
    """ "Artem (with Knife) against Varvara"."""
    sides = [described(side) for side in lineup.sides]
    if len(sides) != 2:
        return joined(sides, phrase("; against them: "))
    return phrase("{one} against {other}", one=sides[0], other=sides[1])


def described(side: Side) -> Words:
    return joined(map(_fighter, side))


def item_name(game: Game, item: Card) -> Words:
    return game.weapons[item.subject].name if item.kind == "weapon" else phrase("Unnamed card")


def _fighter(fighter: Fighter) -> Words:
    facts = []
    if fighter.weapon:
        facts.append(phrase("with {weapon}", weapon=fighter.weapon.name))
    if fighter.passive:
        facts.append(phrase("does not resist"))
    elif not fighter.skill:
        facts.append(phrase("no card"))
    elif fighter.character and "#" in fighter.skill_ref:
        facts.append(phrase("unnamed card"))
    return joined((name(fighter), " (", joined(facts), ")"), "") if facts else name(fighter)
