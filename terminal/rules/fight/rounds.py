"""Rules 10-15 and 49: one round, a duel or a surround."""

from dataclasses import dataclass

from terminal.rules.body.effects import altered
from terminal.rules.events import WINS, Result
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.scores import Score, score
from terminal.rules.game import Settings
from terminal.rules.power import Power
from terminal.rules.refusal import Refusal


@dataclass(frozen=True)
class Tally:
    """One side's strength. A side that forfeits has no leader and no power."""

    scores: tuple[Score, ...]
    leader: Score | None
    allies: Side = ()
    support: int = 0  # what the allies add

    @property
    def fighters(self) -> Side:
        return tuple(score.fighter for score in self.scores)

    @property
    def power(self) -> Power | None:
        return self.leader.power + Power(self.support) if self.leader else None


@dataclass(frozen=True)
class Verdict:
    settings: Settings
    sides: tuple[Tally, Tally]
    result: Result
    attacker: int | None = 0  # a side

    @property
    def tied(self) -> bool:
        return self.sides[0].power is not None and self.sides[0].power == self.sides[1].power

    @property
    def winner(self) -> int | None:
        return WINS.index(self.result) if self.result in WINS else None

    @property
    def decider(self) -> Fighter | None:
        leader = None if self.winner is None else self.sides[self.winner].leader
        return leader.fighter if leader else None

    @property
    def losers(self) -> Side:
        return () if self.winner is None else self.sides[1 - self.winner].fighters

    @property
    def damage(self) -> int | None:
        return winning_damage(self.settings, self.decider) if self.decider else None

    @property
    def armed_allies(self) -> Side:
        """The leader's allies who hold a firearm and are free to use it, trained or not."""
        allies = () if self.winner is None else self.sides[self.winner].allies
        free = (it for it in allies if not any(effect.stops("shoot") for effect in it.effects))
        return tuple(
            ally for ally in free if ally.weapon and ally.weapon.firearm and not ally.shots.fault
        )

    @property
    def may_shoot(self) -> Side:
        return tuple(ally for ally in self.armed_allies if ally.can_shoot)

    @property
    def exchange(self) -> list[tuple[Fighter, int]]:
        """Who takes what damage when both hit."""
        first, second = (side.leader for side in self.sides)
        if self.result != "both_hit" or not first or not second:
            return []
        return [
            (first.fighter, damage_of(self.settings, second.fighter)),
            (second.fighter, damage_of(self.settings, first.fighter)),
        ]


def check_sides(settings: Settings, first: Side, second: Side) -> None:
    if not first or not second:
        raise Refusal("no_opponent")
    if max(len(first), len(second)) > settings.max_side:
        raise Refusal("side_too_large", most=settings.max_side)


def judge(settings: Settings, first: Side, second: Side, attacker: int | None = 0) -> Verdict:
    """With no `attacker`, nobody wins a tie and nobody gets a bonus for attack or defence."""
    check_sides(settings, first, second)
    sides = (
        _tally(settings, first, second, attacks(attacker, 0)),
        _tally(settings, second, first, attacks(attacker, 1)),
    )
    result = _result(settings, sides[0].power, sides[1].power, attacker)
    return Verdict(settings, sides, result, attacker)


def attacks(attacker: int | None, side: int) -> bool | None:
    return None if attacker is None else attacker == side


def damage_of(settings: Settings, fighter: Fighter) -> int:
    for source in (fighter.skill, fighter.weapon):
        if source and source.damage is not None:
            return source.damage
    return settings.melee_damage


def winning_damage(settings: Settings, fighter: Fighter) -> int:
    return max(0, damage_of(settings, fighter) + int(altered(fighter.effects, "damage")))


def _tally(settings: Settings, side: Side, opponents: Side, attacking: bool | None) -> Tally:
    scores = tuple(score(settings, fighter, side, opponents, attacking) for fighter in side)
    legal = [score for score in scores if not score.faults]
    if not legal or (settings.illegal_card == "side" and len(legal) < len(scores)):
        return Tally(scores, None)
    leader = max(legal, key=lambda score: score.power)  # the first of equals
    allies = [score for score in legal if score is not leader]
    support = len(allies)
    if settings.ally_bonus == "power":
        support = sum(max(0, ally.power.value) for ally in allies)
    return Tally(scores, leader, tuple(ally.fighter for ally in allies), support)


def _result(
    settings: Settings, first: Power | None, second: Power | None, attacker: int | None
) -> Result:
    if first is None or second is None:
        return "both_forfeit" if first is second else WINS[first is None]
    if first != second:
        return WINS[second > first]
    if settings.tie == "draw" or settings.tie == "both_hit":
        return settings.tie
    if attacker is None:
        return "draw"
    return WINS[attacker if settings.tie == "attacker" else 1 - attacker]
