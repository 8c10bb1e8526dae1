"""Whether someone may do something, or have it done to them. This is the only place that says."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import assert_never

from terminal.rules.body.active import ActiveEffect
from terminal.rules.body.body import Body
from terminal.rules.body.conditions import DOWN, HELPLESS, Atom, Condition, Under, atoms
from terminal.rules.body.effects import Block
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.game import UNARMED, Drug, EffectRow, Game, Skill
from terminal.rules.game_time import LONG_AGO, NEVER, GameTime
from terminal.rules.names import folded
from terminal.rules.refusal import Refusal
from terminal.rules.zones import EARLIEST, Zone, after

_FIRST_REPORTED = (
    *("interrupting", "in_fight", "fight_goes_on", "dead", "giver_trait", "incapacitated"),
    *("blocked", "trait", "weapon", "question", "used_up", "resting", "target"),
)


@dataclass(frozen=True)
class Actor:
    """A person as they are now. Someone anonymous has no body, and is always capable."""

    fighter: Fighter
    body: Body | None = None
    fight: Fight | None = None  # the one that they are in
    now: GameTime = LONG_AGO
    clock: datetime = EARLIEST  # the same moment, as this terminal shows it
    zone: Zone = Zone()  # noqa: RUF009
    believed: Callable[[], Body] | None = None  # their body, if no drug was a fake
    vouched_for: bool = False  # rule 55

    @property
    def name(self) -> str:
        return self.fighter.character.name if self.fighter.character else ""


def embodied(fighter: Fighter, body: Body, terminal: str, believed: Body | None = None) -> Fighter:
    """With the `believed` body, a drug that was given as one counts as what it looked like."""
    facts, seeming = body.facts._replace(terminal=terminal), None
    if believed and not body.dead:
        given = ("label", "master")
        doses = [it for it in believed.doses if it.source.origin in given]
        doses += (it for it in body.doses if it.source.origin not in given)
        seeming = facts._replace(doses=tuple(it.dosed for it in doses))
    return replace(fighter, effects=body.effects, facts=facts, seeming=seeming)


@dataclass(frozen=True)
class Fighting:
    interrupting: bool = False


@dataclass(frozen=True)
class Aiming:
    """Shooting, but for the weapon and the training, which is a secret."""


@dataclass(frozen=True)
class Shooting:
    pass


@dataclass(frozen=True)
class BeingShot:
    """From a distance. An ally's shot in a round needs no such permission (rule 15)."""


@dataclass(frozen=True)
class Giving:
    drug: Drug  # as it seems
    is_self: bool = False


@dataclass(frozen=True)
class Taking:
    drug: Drug  # as it seems
    is_self: bool = False


@dataclass(frozen=True)
class UsingSkill:
    skill: Skill  # a non-combat one


@dataclass(frozen=True)
class BeingTreated:
    """With a non-combat skill."""

    effect: EffectRow | None = None
    is_self: bool = False


@dataclass(frozen=True)
class Getting:
    """An effect, from a winner's action or from a master."""

    effect: EffectRow
    from_master: bool = False  # whom `target` does not bind


Activity = (
    Fighting | Aiming | Shooting | BeingShot | Giving | Taking | UsingSkill | BeingTreated | Getting
)


@dataclass(frozen=True)
class Permission:
    """True if nothing stands in the way."""

    refusal: Refusal | None

    def __bool__(self) -> bool:
        return self.refusal is None

    @property
    def code(self) -> str | None:
        return self.refusal.code if self.refusal else None

    def require(self) -> None:
        if self.refusal:
            raise self.refusal

    def require_or_word(self, game: Game, row: EffectRow | None, on_word: bool) -> Condition:
        """Rule 55: gives the `target` that is met only on someone's word, if any.

        With no word, the refusal says whether one would be taken.
        """
        if row and self.refusal and self.refusal.code == "target" and game.takes_a_word(row):
            if on_word:
                return row.requirement
            raise Refusal("target", **self.refusal.facts, takes_a_word=True)
        self.require()
        return ()


def may(actor: Actor, activity: Activity) -> Permission:
    return Permission(min(_obstacles(actor, activity), key=_rank, default=None))


def together(*permissions: Permission) -> Permission:
    """For something that several take part in."""
    return Permission(
        min((it.refusal for it in permissions if it.refusal), key=_rank, default=None)
    )


def _rank(refusal: Refusal) -> int:
    return (*_FIRST_REPORTED, refusal.code).index(refusal.code)


def _obstacles(actor: Actor, activity: Activity) -> Iterator[Refusal]:
    match activity:
        case Fighting(interrupting):
            yield from _if_interrupting(actor) if interrupting else ()
            yield from _if_unable(actor, "fight")
        case Aiming():
            yield from _if_unable(actor, "shoot")
        case Shooting():
            yield from _if_unable(actor, "shoot")
            yield from _if_unable_to_shoot(actor)
        case BeingShot():
            yield from [Refusal("target_in_fight")] if actor.fight else ()
        case Giving(drug, is_self):
            yield from () if drug.in_combat else _if_in_a_fight(actor)
            yield from _if_lacking(actor, drug.giver_trait, "giver_trait", is_self, drug=drug.name)
            yield from _if_unable(actor, "give")
        case Taking(drug, is_self):
            yield from () if drug.in_combat else _if_in_a_fight(actor)
            yield from _if_unfit_for(actor, drug, is_self)
        case UsingSkill(skill):
            yield from _if_in_a_fight(actor)
            yield from _if_unable(actor, "skills", skill.trait)
            yield from _if_lacking(actor, skill.trait, "trait", skill=skill.name)
            yield from _if_unready(actor.fighter, skill)
            yield from _if_past_limit(actor, skill)
        case BeingTreated(effect, is_self):
            yield from _if_in_a_fight(actor)
            yield from _if_unfit_for(actor, effect, is_self) if effect else ()
        case Getting(effect, from_master):
            yield from _if_unfit_for(actor, replace(effect, target=()) if from_master else effect)
        case _:
            assert_never(activity)


def _if_unable(actor: Actor, activity: Block, asks: Condition = ()) -> Iterator[Refusal]:
    """Rules 16, 40 and 44. Rule 56: a skill that `asks` for a state works in it."""
    body = actor.body
    if not body or actor.vouched_for:
        return
    wanted = [atom for atom, is_asked in atoms(asks) if is_asked]
    if body.dead or not (body.capable or DOWN in wanted or HELPLESS in wanted):
        yield Refusal(
            "dead" if body.dead else "incapacitated", name=actor.name, who=actor.fighter.id
        )
    if block := _longest_block(body, activity, wanted):
        seems = _longest_block(actor.believed(), activity, wanted) if actor.believed else block
        yield Refusal(
            "blocked",
            name=actor.name,
            who=actor.fighter.id,
            activity=activity,
            effect=block.effect.name,
            seems=seems.effect.name if seems and not seems.source.branched else "",
            **(_timing(actor, block.end - actor.now) if block.end < NEVER else {}),
        )


def _longest_block(body: Body, activity: Block, wanted: list[Atom]) -> ActiveEffect | None:
    excused = folded(it.effect for it in wanted if isinstance(it, Under))
    blocking = (dose for dose in body.doses if dose.acted and dose.effect.stops(activity))
    blocking = (
        it
        for it in blocking
        if it.key not in excused and not (HELPLESS in wanted and "all" in it.effect.blocks)
    )
    return max(blocking, key=lambda dose: dose.end, default=None)


def _if_unfit_for(actor: Actor, effect: EffectRow, is_self: bool = False) -> Iterator[Refusal]:
    """Rules 44 and 45."""
    if actor.body and actor.body.dead and not actor.vouched_for and effect.state != "alive":
        yield Refusal("dead", name=actor.name, who=actor.fighter.id)
    yield from _if_lacking(actor, effect.requirement, "target", is_self, effect=effect.name)


def _if_unready(user: Fighter, skill: Skill) -> Iterator[Refusal]:
    """Rule 56: `weapon` and `question` bind a non-combat skill too."""
    if not user.holds(skill.weapon):
        bare = {"bare_handed": True} if skill.weapon == (UNARMED,) else {}
        yield Refusal("weapon", skill=skill.name, arms=skill.weapon_names or skill.weapon, **bare)
    if skill.question and not user.answer:
        yield Refusal("question", skill=skill.name, question=skill.question)


def _if_past_limit(actor: Actor, skill: Skill) -> Iterator[Refusal]:
    """Rule 47."""
    allowance = actor.fighter.allowance
    if allowance.fault:
        yield Refusal(allowance.fault, skill=skill.name, **_timing(actor, allowance.rest))


def _timing(actor: Actor, left: timedelta) -> dict[str, object]:
    return {"left": left, "until": actor.zone.local(after(actor.clock, left))}


def _if_in_a_fight(actor: Actor) -> Iterator[Refusal]:
    """Rule 25."""
    if actor.fight:
        yield Refusal("in_fight", name=actor.name) if actor.name else Refusal("fight_goes_on")


def _if_interrupting(actor: Actor) -> Iterator[Refusal]:
    """Rule 26."""
    if actor.fight and actor.fight.interruption:
        yield Refusal("interrupting")


def _if_lacking(
    actor: Actor, condition: Condition, code: str, is_self: bool = False, **facts: str
) -> Iterator[Refusal]:
    if not actor.fighter.has(condition, is_self=is_self):
        yield Refusal(code, traits=condition, **facts)


def _if_unable_to_shoot(actor: Actor) -> Iterator[Refusal]:
    """Rule 20."""
    weapon = actor.fighter.weapon
    if not actor.fighter.character:
        yield Refusal("needs_badge")
    elif not weapon or not weapon.firearm:
        yield Refusal("no_firearm", name=actor.name)
    elif not actor.fighter.can_shoot:
        yield Refusal("untrained", name=actor.name, weapon=weapon.name)
    elif actor.fighter.shots.fault:
        yield Refusal("used_up", weapon=weapon.name)
