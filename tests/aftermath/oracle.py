"""What each command but `fight` must answer, from the rules alone.

Where the rules do not say which of several refusals comes first, any of them will do.
"""

from dataclasses import dataclass, field, replace

from tests.aftermath.bearer import MINUTE, Blow, Cause
from tests.aftermath.conditions import Occasion, terms
from tests.aftermath.story import Event, Story

PUBLIC = Occasion(public=True)


@dataclass
class Ruling:
    refusals: set = field(default_factory=set)  # if there are any, nothing is recorded
    answer: dict = field(default_factory=dict)  # the keys of the JSON that the rules decide
    event: Event | None = None
    shows: list = field(default_factory=list)  # for the tally


def row_id(ref):
    return ref.rpartition("/")[2].partition("#")[0]


def reasons(**applies):
    return [reason for reason, holds in applies.items() if holds]


def hindrances(body, act):
    """16, 40, 44"""
    return reasons(dead=body.dead, incapacitated=body.state == "down", blocked=body.blockers(act))


def hindrances_to_skill(body, skill):
    """56: less those that its `trait` asks for."""
    asked = {it.lower() for it in terms(skill.trait)}

    def excused(row):
        return asked & {*row.words, "helpless" if "all" in row.blocks else row.id}

    return reasons(
        dead=body.dead,
        incapacitated=body.state == "down" and not asked & {"down", "helpless"},
        blocked=not all(map(excused, body.blockers("skills"))),
    )


def objections(body, row, target, occasion=PUBLIC):
    """44, 45, 58: why this character cannot be given that row."""
    fails = not row.otherwise and not body.meets(target, occasion)
    return reasons(dead=body.dead and row.state != "alive", target=fails)


def limits(skill, times, at):
    """47, for a card that was used at those times."""
    if skill.uses and len(times) >= skill.uses:
        return ["used_up"]
    if skill.cooldown and times and at < max(times) + skill.cooldown * MINUTE:
        return ["resting"]
    return []


def armed_for(skill, weapon):
    """3: `weapon` is a row, or None."""
    held = {"armed", *weapon.words} if weapon else {"unarmed"}
    return not skill.weapon or bool(held & {*skill.weapon})


def trained(body, weapon):
    return bool({*body.character.firearms, *body.given_traits()} & {*weapon.words})


class Oracle(Story):
    terminal = ""  # the name of the one that is asked

    def public(self, own=False):
        return replace(PUBLIC, own=own, terminal=self.terminal)

    def limits(self, card, at):
        return limits(self.game.skills[row_id(card)], self.times_used(card, at), at)

    def weapon(self, ref):
        return ref and self.game.weapons[row_id(ref)]

    def empty(self, firearm, at):
        """60"""
        uses = self.weapon(firearm).uses
        return bool(uses) and len(self.times_used(firearm, at)) >= uses

    # Doses, skills and shots

    def dose(self, at, label, to, by):
        drug = self.game.drugs[row_id(label)]
        seems, occasion = self.game.drugs[drug.looks_like or drug.id], self.public(to == by)
        giver, left = self.body(by, at), seems.doses - len(self.times_used(label, at))
        refusals = {
            *reasons(spent=left <= 0, giver_trait=not giver.meets(seems.giver_trait, occasion)),
            *hindrances(giver, "give"),
            # 36: a refusal could be noticed
            *objections(self.body(to, at), seems, seems.target, occasion),
        }
        answer = {"used": True, "name": seems.name or seems.id.capitalize(), "doses_left": left - 1}
        event = Event("dose", at, ((to, "offer", drug.id),), (label,), by=by)
        return Ruling(refusals, answer, event)

    def skill(self, at, card, by, to=None, weapon=None, denied=False):
        """48, 56. `to` is a character or a label."""
        skill, user, to = self.game.skills[row_id(card)], self.body(by, at), to or by
        if skill.type == "combat":
            return Ruling({"combat_skill"})
        if (skill.effect == "identify") == (to in self.game.characters):
            return Ruling({"not_a_target"})
        found = hindrances_to_skill(user, skill) + reasons(
            trait=not user.meets(skill.trait, self.public()),
            weapon=not armed_for(skill, self.weapon(weapon)),
            question=skill.question and denied,
        )
        found += self.limits(card, at)
        deeds, reveals = (), None
        if skill.effect == "identify":
            reveals = {"drug": row_id(to)}
        elif skill.effect == "diagnose":
            reveals = self.status(to, at)
        elif skill.effect:
            row = self.game.effects[skill.effect]
            found += objections(self.body(to, at), row, row.target, self.public(to == by))
            deeds = ((to, "offer", row.id),)
        first = ["dead"] if "dead" in found else found[:1]
        journalled = skill.effect or skill.uses or skill.cooldown
        event = Event("skill", at, deeds, (card,), by=by) if journalled else None
        shows = ["skills of the down or blocked"] if hindrances(user, "skills") else []
        shows += ["skills with a weapon"] if skill.weapon and weapon else []
        return Ruling(set(first), {"used": True, "reveals": reveals}, event, shows)

    def shot(self, at, shooter, firearm, target, hit):
        """`hit` is None for a miss."""
        body, aimed_at, row = self.body(shooter, at), self.replay(target, at), self.weapon(firearm)
        refusals = hindrances(body, "shoot")
        refusals += reasons(untrained=not trained(body, row), used_up=self.empty(firearm, at))
        damage = self.game.rules.shot_damage if row.shot_damage is None else row.shot_damage
        blow = Blow(damage, row.words, row.pierces == "yes", (row.effect,) if row.effect else ())
        event = Event("shot", at, ((hit, "hit", blow),) if hit else (), (firearm,))
        answer = {"hit": hit, "damage": self.body(hit, at).wound_from(blow) if hit else 0}
        if hit == target:
            aimed_at.cause = Cause((len(self.events),), Occasion(terminal=self.terminal))
            aimed_at.hit(blow)
        answer["may_close_in"] = not hindrances(aimed_at, "fight")
        shows = ["shots with their own damage"] if hit and row.shot_damage is not None else []
        return Ruling(set(refusals), answer, event, shows)

    # A master's own

    def health(self, at, character, change):
        return Ruling(event=Event("health", at, ((character, "change_health", change),)))

    def give(self, at, character, id):
        row = self.game.row(id)
        refusals = objections(self.body(character, at), row, ())
        return Ruling(set(refusals), event=Event("effect", at, ((character, "give", id),)))

    def end(self, at, character, id):
        held = self.body(character, at).has(id)
        event = Event("effect", at, ((character, "end", id),))
        return Ruling(set(reasons(not_under_effect=not held)), event=event)

    def for_all(self, at, deed, id, where):
        """61. `deed` is `give` or `end`."""
        bodies = {it: self.body(it, at) for it in self.game.characters}
        occasion = Occasion(terminal=self.terminal)
        chosen = [who for who, it in bodies.items() if not it.dead and it.meets(where, occasion)]
        chosen = [it for it in chosen if deed == "give" or bodies[it].has(id)]
        event = Event("effect", at, tuple((it, deed, id) for it in chosen))
        shows = [f"{deed} for all" + " who meet a condition" * bool(where)]
        return Ruling(set(reasons(nobody=not chosen)), {"everyone": chosen}, event, shows)

    def start(self, at):
        return Ruling(event=Event("start", at))

    def undo(self, at, event):
        return Ruling(event=Event("undo", at, target=event))

    def overrule(self, at, round_, result, hit=None, damage=None):
        """57, 60: they still fought, but the blow is by no weapon and has no effect."""
        deeds = []
        if result != "draw":
            victim = hit or round_.sides[result == "side_1"][0]
            deeds.append((victim, "strike", damage or self.game.rules.melee_damage))
        deeds += [(it, "fight", None) for side in round_.sides for it in side]
        return Ruling(event=Event("overrule", at, tuple(deeds), target=round_))
