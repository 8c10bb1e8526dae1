"""What `fight --record` must answer, from the rules alone."""

from dataclasses import dataclass

from tests.aftermath.bearer import Blow
from tests.aftermath.conditions import Occasion
from tests.aftermath.oracle import (
    Ruling,
    armed_for,
    hindrances,
    objections,
    reasons,
    row_id,
    trained,
)
from tests.aftermath.story import Event


@dataclass(frozen=True)
class Fighter:
    character: str
    card: str | None = None  # `ann/boxing` or `boxing#1`
    weapon: str | None = None


def shown(power):
    number, plus = power
    return f"{number}{'+' * plus}"


class Round:
    """The first side attacks. `denied` holds the skills whose question is answered no."""

    def __init__(self, oracle, at, sides, denied=()):
        self.oracle, self.game = oracle, oracle.game
        self.at, self.sides, self.denied = at, sides, denied
        self.bodies = {it: oracle.body(it.character, at) for side in sides for it in side}

    def ruling(self, act=None, hit=None):
        if refusals := {it for body in self.bodies.values() for it in hindrances(body, "fight")}:
            return Ruling(refusals)
        legal = [[it for it in side if not self._illegal(it)] for side in self.sides]
        leaders = [max(side, key=self._power, default=None) for side in legal]
        totals = [self._total(list(map(self._power, side))) for side in legal]
        result = self._result(*totals)
        sides = [
            {"power": total and shown(total), "fighters": list(map(self._line, side))}
            for side, total in zip(self.sides, totals, strict=True)
        ]
        ruling = Ruling(answer={"result": result, "may_shoot": [], "sides": sides})
        blows, gifts = {}, []
        if result == "both_hit":
            pairs = zip(leaders, reversed(leaders), strict=True)
            blows = {a.character: self._blow(b, ruling, won=False) for a, b in pairs}
        elif result in ("side_1", "side_2"):
            won = int(result == "side_2")
            leader, victim = leaders[won], hit or self.sides[1 - won][0].character
            shooters = [it.character for it in legal[won] if it != leader and self._fires(it)]
            ruling.answer |= {"decider": leader.character, "may_shoot": shooters}
            if act is None:
                blows[victim] = self._blow(leader, ruling)
                ruling.answer["damage"] = blows[victim].damage
            else:
                ruling.refusals = self._against(act, leader, victim)
                gifts = [(victim, "offer", act)] if act in self.game.effects else []
        deeds = [(it.character, "fight", blows.get(it.character)) for it in self.bodies]
        ruling.event = Event("round", self.at, (*deeds, *gifts))
        ruling.event.uses = tuple(it.card for side in legal for it in side)
        ruling.event.sides = tuple(tuple(it.character for it in side) for side in self.sides)
        return ruling

    def _skill(self, fighter):
        return fighter.card and self.game.skills[row_id(fighter.card)]

    def _opponents_meet(self, fighter, condition, occasion):
        opponents = self.sides[fighter in self.sides[0]]
        return all(self.bodies[it].meets(condition, occasion) for it in opponents)

    def _line(self, fighter):
        illegal = self._illegal(fighter)
        return {"illegal": illegal} | ({} if illegal else {"power": shown(self._power(fighter))})

    def _illegal(self, fighter):
        if not (skill := self._skill(fighter)):
            return []
        public = self.oracle.public()
        found = reasons(
            weapon=not armed_for(skill, self.oracle.weapon(fighter.weapon)),
            trait=not self.bodies[fighter].meets(skill.trait, public),
            opponent_trait=not self._opponents_meet(fighter, skill.opponent_trait, public),
            question=skill.id in self.denied and skill.bonus_when != ("question",),
        )
        return sorted(found + self.oracle.limits(fighter.card, self.at))

    def _power(self, fighter):
        """9, 46: a number, and whether it has a plus."""
        body = self.bodies[fighter]
        if not (skill := self._skill(fighter)):
            return body.power(), False
        match skill.bonus_when:
            case ["attacking" | "defending" as role]:
                earned = fighter in self.sides[role == "defending"]
            case ["question"]:
                earned = skill.id not in self.denied
            case ["wounded" | "not wounded"]:
                earned = body.meets(skill.bonus_when)
            case _:
                here = Occasion(terminal=self.oracle.terminal)
                earned = self._opponents_meet(fighter, skill.bonus_when, here)
        number = int(skill.power.rstrip("+")) + body.power() + skill.bonus * earned
        return number, skill.power.endswith("+")

    def _total(self, powers):
        """10, 49. None for a forfeit."""
        if not powers:
            return None
        *allies, (number, plus) = sorted(powers)
        if self.game.rules.ally_bonus == "power":
            return number + sum(max(0, it) for it, _ in allies), plus
        return number + len(allies), plus

    def _result(self, first, second):
        if first is None or second is None:
            return "side_1" if first else "side_2" if second else "both_forfeit"
        if first == second:
            tie = self.game.rules.tie
            return {"attacker": "side_1", "defender": "side_2"}.get(tie, tie)
        return "side_1" if first > second else "side_2"

    def _blow(self, leader, ruling, won=True):
        """15, 57, 59, 60"""
        skill, weapon = self._skill(leader), self.oracle.weapon(leader.weapon)
        damages = [it.damage for it in (skill, weapon) if it and it.damage is not None]
        change = self.bodies[leader].altered("damage") if won else 0
        ruling.shows += ["changes: damage"] if change else []
        damage = max(0, [*damages, self.game.rules.melee_damage][0] + change)
        if weapon and weapon.firearm == "yes":  # merely held
            weapon = None
        effects = tuple(it.effect for it in (weapon, skill) if it and it.effect)
        ruling.shows += ["blows with a card's effect"] if skill and skill.effect else []
        if not weapon:
            return Blow(damage, effects=effects)
        return Blow(damage, weapon.words, weapon.pierces == "yes", effects)

    def _fires(self, ally):
        body, weapon = self.bodies[ally], self.oracle.weapon(ally.weapon)
        loaded = weapon and weapon.firearm == "yes" and not self.oracle.empty(ally.weapon, self.at)
        return loaded and trained(body, weapon) and not body.blockers("shoot")

    def _against(self, act, leader, victim):
        """39, 45: the refusals of an action."""
        skill = self._skill(leader)
        if act != "mercy" and not (skill and act in skill.actions):
            return {"no_such_action"}
        if row := self.game.effects.get(act):
            body = self.oracle.body(victim, self.at)
            return set(objections(body, row, row.target, self.oracle.public()))
        return set()
