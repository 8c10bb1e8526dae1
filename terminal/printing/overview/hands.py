"""A character with one weapon or none, and how strong each of their cards then is.

A card's power depends only on the opponent's *look*: which of the cards' conditions they meet.
There are few looks, so cards are scored against those, and never pair by pair.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from terminal.printing.overview.supply import START
from terminal.rules.body.body import Body
from terminal.rules.body.impacts import Give, SetSheet
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.scores import score
from terminal.rules.game import Character, Game, Skill
from terminal.rules.permissions import Actor, Fighting, embodied, may

ILLEGAL = -(10**12)
Strengths = tuple[int, ...]
"""Against each look: twice the power, and one for its "+". Numbers compare much faster."""


class Stance(NamedTuple):
    """All that decides a round."""

    look: int
    attack: Strengths
    defence: Strengths


class Hand(NamedTuple):
    who: Character
    fighter: Fighter  # with the weapon
    cards: list[tuple[Skill | None, Stance]]
    stance: Stance  # with the best card against each look

    def best_card(self, look: int, attacks: bool) -> Skill | None:
        return max(self.cards, key=lambda it: (it[1].attack if attacks else it[1].defence)[look])[0]


class Hands:
    def __init__(self, game: Game) -> None:
        self._game = game
        fighters = {who.id: [*_armed(game, who)] for who in game.characters.values()}
        asking = {_asks(it): it for it in game.skills.values() if it.combat}
        looks: dict[tuple[Hashable, ...], tuple[int, Fighter]] = {}
        placed = []
        for who in game.characters.values():
            for fighter in fighters[who.id]:
                shown = tuple(_shown(skill, fighter) for skill in asking.values())
                placed.append((who, fighter, looks.setdefault(shown, (len(looks), fighter))[0]))
        self._models = [fighter for _, fighter in looks.values()]
        self._shown = {asks: [it[n] for it in looks] for n, asks in enumerate(asking)}
        self.of: dict[str, list[Hand]] = {who: [] for who in fighters}
        """By character, unarmed first. Empty for those who cannot fight."""
        for who, fighter, look in placed:
            self.of[who.id].append(self._hand(who, fighter, look))

    def stance(self, fighter: Fighter, look: int, skill: Skill | None) -> Stance:
        fighter = replace(fighter, skill=skill)
        attack = self._strengths(fighter, attacks=True)
        is_same = not (skill and skill.bonus_situation)
        return Stance(look, attack, attack if is_same else self._strengths(fighter, attacks=False))

    def _hand(self, who: Character, fighter: Fighter, look: int) -> Hand:
        skills = (self._game.skills[it] for it in who.skills)
        # Of equals the first is played, and so one that needs no "yes".
        own = sorted((it for it in skills if it.combat), key=lambda it: bool(it.question))
        cards = [(it, self.stance(fighter, look, it)) for it in (*own, None)]
        attack = tuple(map(max, zip(*(it.attack for _, it in cards), strict=True)))
        defence = tuple(map(max, zip(*(it.defence for _, it in cards), strict=True)))
        return Hand(who, fighter, cards, Stance(look, attack, defence))

    def _strengths(self, fighter: Fighter, *, attacks: bool) -> Strengths:
        shown = self._shown[_asks(fighter.skill)] if fighter.skill else [None] * len(self._models)
        strength = {}
        for key, opponent in dict(zip(shown, self._models, strict=True)).items():
            scored = score(self._game.settings, fighter, (fighter,), (opponent,), attacks)
            power = scored.power
            strength[key] = ILLEGAL if scored.faults else 2 * power.value + power.plus
        return tuple(map(strength.__getitem__, shown))


def _armed(game: Game, who: Character) -> Iterator[Fighter]:
    """As the first run begins, and with that run's draws."""
    body = Body(who.id, SetSheet(game.tables.sheets[who.id], game.tables.reactions))
    for effect in body.sheet.effects:
        body.undergo(Give(effect, "start"), START, game.start_seed(0))
    fighter = embodied(Fighter(who), body.wait(START), "")
    if may(Actor(fighter, body, now=START), Fighting()):
        yield fighter
        weapons = (game.weapons[it] for it in dict.fromkeys(who.items) if it in game.weapons)
        yield from (replace(fighter, weapon=it) for it in weapons)


def _asks(skill: Skill) -> Hashable:
    return skill.opponent_weapon, skill.opponent_trait, skill.bonus_when, skill.bonus_against


def _shown(skill: Skill, them: Fighter) -> Hashable:
    is_legal = them.holds(skill.opponent_weapon) and them.has(skill.opponent_trait)
    return is_legal, is_legal and them.holds(skill.bonus_when) and them.truly_has(
        skill.bonus_against
    )
