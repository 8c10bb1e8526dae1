"""What each command must answer, from the rules alone. Every question replays the whole evening.

Where the rules do not say which of several refusals comes first, any of them will do.
"""

from dataclasses import dataclass, field
from datetime import datetime

from tests.aftermath.body import MINUTE, Body


@dataclass(eq=False)
class Event:
    kind: str
    at: datetime
    deeds: tuple = ()  # (character, method of Body, its argument)
    uses: tuple = ()  # the references of the cards and labels that it used
    sides: tuple = ()  # of a round: the characters on each
    target: "Event | None" = None  # of an undo or an overrule
    id: str = ""


@dataclass
class Ruling:
    refusals: set = field(default_factory=set)  # if there are any, nothing is recorded
    answer: dict = field(default_factory=dict)  # the keys of the JSON that the rules decide
    event: Event | None = None


@dataclass(frozen=True)
class Fighter:
    character: str
    card: str | None = None  # `ann/boxing` or `boxing#1`
    weapon: str | None = None


def row_id(ref):
    return ref.rpartition("/")[2].partition("#")[0]


def reasons(**applies):
    return [reason for reason, holds in applies.items() if holds]


def hindrances(body, act):
    """16, 40, 44"""
    return reasons(dead=body.dead, incapacitated=body.state == "down", blocked=body.blocked(act))


def objections(body, row, target):
    """44, 45: why this character cannot be given that row."""
    return reasons(dead=body.dead and row.state != "alive", target=not body.meets(target))


def limits(skill, times, at):
    """47, for a card that was used at those times."""
    if skill.uses and len(times) >= skill.uses:
        return ["used_up"]
    if skill.cooldown and times and at < max(times) + skill.cooldown * MINUTE:
        return ["resting"]
    return []


def shown(power):
    number, plus = power
    return f"{number}{'+' * plus}"


class Oracle:
    def __init__(self, game):
        self.game = game
        self.events = []  # in the order of recording, which is that of their times

    def in_force(self, at):
        known = [it for it in self.events if it.at <= at]
        gone = set()
        for event in reversed(known):
            if event.kind == "undo" and event not in gone:
                gone.add(event.target)
        gone |= {it for it in known if it.kind == "overrule" and it.target in gone}
        return [it for it in known if it not in gone]

    def body(self, character, at):
        body, events = Body(self.game, character), self.in_force(at)
        overrules = {it.target: it for it in events if it.kind == "overrule"}
        for event in (it for it in events if it.kind != "overrule"):
            for who, deed, argument in overrules.get(event, event).deeds:
                if who == character:
                    body.wait_until(event.at)
                    getattr(body, deed)(argument)
        body.wait_until(at)
        return body

    def status(self, character, at):
        body = self.body(character, at)
        return {
            "character": character,
            "health": body.health,
            "capable": body.health > 0,
            "state": body.state,
            "dies_at": body.dies_at and body.dies_at.isoformat(),
            "extra_health": body.extra_health(),
            "effects": sorted(row.id for row in body.active()),
            "feels": body.feels(),
        }

    def _times_used(self, ref, at):
        return [it.at for it in self.in_force(at) if ref in it.uses]

    def _limits(self, card, at):
        return limits(self.game.skills[row_id(card)], self._times_used(card, at), at)

    def _trained(self, body, weapon):
        known = {*body.character.firearms, *body.given_traits()}
        return bool(known & {weapon, *self.game.weapons[weapon].tags})

    # Doses, skills and shots

    def dose(self, at, label, to, by):
        drug = self.game.drugs[row_id(label)]
        seems = self.game.drugs[drug.looks_like or drug.id]
        giver, left = self.body(by, at), seems.doses - len(self._times_used(label, at))
        refusals = {
            *reasons(spent=not left, giver_trait=not giver.meets(seems.giver_trait)),
            *hindrances(giver, "give"),
            *objections(self.body(to, at), seems, seems.target),  # 36: a refusal could be noticed
        }
        answer = {"used": True, "name": seems.id.capitalize(), "doses_left": left - 1}
        return Ruling(refusals, answer, Event("dose", at, ((to, "give", drug.id),), (label,)))

    def skill(self, at, card, by, to=None):
        """48. `to` is a character or a label."""
        skill, user, to = self.game.skills[row_id(card)], self.body(by, at), to or by
        if skill.type == "combat":
            return Ruling({"combat_skill"})
        if (skill.effect == "identify") == (to in self.game.characters):
            return Ruling({"not_a_target"})
        found = hindrances(user, "skills") + reasons(trait=not user.meets(skill.trait))
        found += self._limits(card, at)
        deeds, reveals = (), None
        if skill.effect == "identify":
            reveals = {"drug": row_id(to)}
        elif skill.effect == "diagnose":
            reveals = self.status(to, at)
        elif skill.effect:
            row = self.game.effects[skill.effect]
            found += objections(self.body(to, at), row, row.target)
            deeds = ((to, "give", row.id),)
        order = ["dead", "incapacitated", "blocked", "trait", "used_up", "resting", "target"]
        first = sorted(found, key=order.index)[:1]
        journalled = skill.effect or skill.uses or skill.cooldown
        event = Event("skill", at, deeds, (card,)) if journalled else None
        return Ruling(set(first), {"used": True, "reveals": reveals}, event)

    def shot(self, at, shooter, weapon, target, hit):
        """`hit` is None for a miss."""
        body, aimed_at = self.body(shooter, at), self.body(target, at)
        refusals = hindrances(body, "shoot") + reasons(untrained=not self._trained(body, weapon))
        damage = self.game.rules.shot_damage
        if hit == target:
            aimed_at.strike(damage)
        answer = {"hit": hit, "may_close_in": not hindrances(aimed_at, "fight")}
        deeds = ((hit, "strike", damage),) if hit else ()
        return Ruling(set(refusals), answer, Event("shot", at, deeds))

    # Rounds

    def round(self, at, sides, denied=(), act=None, hit=None):
        """The first side attacks. `denied` holds the skills whose question is answered no."""
        bodies = {it: self.body(it.character, at) for side in sides for it in side}
        if refusals := {it for body in bodies.values() for it in hindrances(body, "fight")}:
            return Ruling(refusals)
        illegal, powers = {}, {}
        for number, side in enumerate(sides):
            opponents = [bodies[it] for it in sides[1 - number]]
            for it in side:
                illegal[it] = self._illegal(at, it, bodies[it], opponents, denied)
                powers[it] = self._power(it, bodies[it], opponents, number == 0, denied)
        legal = [[it for it in side if not illegal[it]] for side in sides]
        leaders = [max(side, key=powers.get, default=None) for side in legal]
        totals = [self._total([powers[it] for it in side]) for side in legal]
        result = self._result(*totals)
        ruling = Ruling(event=Event("round", at))
        ruling.event.sides = tuple(tuple(it.character for it in side) for side in sides)
        ruling.event.uses = tuple(it.card for side in legal for it in side)
        ruling.answer = {"result": result, "may_shoot": [], "sides": []}
        for side, total in zip(sides, totals, strict=True):
            fighters = [
                {"illegal": illegal[it]} | ({} if illegal[it] else {"power": shown(powers[it])})
                for it in side
            ]
            ruling.answer["sides"].append({"power": total and shown(total), "fighters": fighters})
        if result == "both_hit":
            pairs = zip(leaders, reversed(leaders), strict=True)
            ruling.event.deeds = tuple((a.character, "strike", self._damage(b)) for a, b in pairs)
        elif result in ("side_1", "side_2"):
            won = int(result == "side_2")
            allies = [it for it in legal[won] if it != leaders[won]]
            ruling.answer["decider"] = leaders[won].character
            ruling.answer["may_shoot"] = [it.character for it in allies if self._fires(it, at)]
            self._decide(ruling, leaders[won], act, hit or sides[1 - won][0].character)
        return ruling

    def _skill_of(self, fighter):
        return fighter.card and self.game.skills[row_id(fighter.card)]

    def _illegal(self, at, fighter, body, opponents, denied):
        if not (skill := self._skill_of(fighter)):
            return []
        found = reasons(
            trait=not body.meets(skill.trait),
            opponent_trait=not all(it.meets(skill.opponent_trait) for it in opponents),
            question=skill.id in denied and skill.bonus_when != ("question",),
        )
        return sorted(found + self._limits(fighter.card, at))

    def _power(self, fighter, body, opponents, attacking, denied):
        """9, 46: a number, and whether it has a plus."""
        if not (skill := self._skill_of(fighter)):
            return body.power(), False
        earned = {
            ("attacking",): attacking,
            ("defending",): not attacking,
            ("question",): skill.id not in denied,
            ("wounded",): body.meets(["wounded"]),
            ("not wounded",): body.meets(["not wounded"]),
        }.get(skill.bonus_when, all(it.meets(skill.bonus_when) for it in opponents))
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

    def _damage(self, leader):
        skill = self._skill_of(leader)
        return (skill and skill.damage) or self.game.rules.melee_damage

    def _fires(self, ally, at):
        body = self.body(ally.character, at)
        return ally.weapon and self._trained(body, ally.weapon) and not body.blocked("shoot")

    def _decide(self, ruling, leader, act, victim):
        """15, 39, 45"""
        skill, event = self._skill_of(leader), ruling.event
        if act is None:
            event.deeds = ((victim, "strike", self._damage(leader)),)
        elif act != "mercy" and not (skill and act in skill.actions):
            ruling.refusals = {"no_such_action"}
        elif row := self.game.effects.get(act):
            ruling.refusals = set(objections(self.body(victim, event.at), row, row.target))
            event.deeds = ((victim, "give", act),)

    # A master's own

    def health(self, at, character, change):
        return Ruling(event=Event("health", at, ((character, "change_health", change),)))

    def give(self, at, character, id):
        row = self.game.row(id)
        refusals = objections(self.body(character, at), row, ())
        return Ruling(set(refusals), event=Event("effect", at, ((character, "give", id),)))

    def end(self, at, character, id):
        return Ruling(event=Event("effect", at, ((character, "end", id),)))

    def undo(self, at, event):
        return Ruling(event=Event("undo", at, target=event))

    def overrule(self, at, round_, result, hit=None, damage=None):
        deeds = ()
        if result != "draw":
            victim = hit or round_.sides[result == "side_1"][0]
            deeds = ((victim, "strike", damage or self.game.rules.melee_damage),)
        return Ruling(event=Event("overrule", at, deeds, target=round_))
