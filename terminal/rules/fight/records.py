"""A verdict and the winner's choice, as the events that record them."""

from msgspec.structs import replace

from terminal.rules.events import (
    Choice,
    DueBlow,
    Gift,
    MassBattle,
    RecordedFighter,
    RecordedSide,
    Round,
    Strike,
    Wound,
)
from terminal.rules.fight.battles import Battle
from terminal.rules.fight.choices import WinnersAct
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import Tally, Verdict
from terminal.rules.fight.scores import Score
from terminal.rules.game import Character, Game, Skill, Weapon


def id_of(character: Character | None) -> str | None:
    return character.id if character else None


def wounds_of(character: Character | None, damage: int) -> tuple[Wound, ...]:
    """Rule 16: no wounds are kept for the anonymous."""
    return (Wound(character.id, damage),) if character and damage else ()


def hit_on(
    game: Game,
    who: Character | None,
    damage: int,
    weapon: Weapon | None,
    skill: Skill | None = None,
) -> tuple[Wound, ...]:
    """Rules 57 and 60. A hit with no damage is still a hit."""
    rows = (game.effects.get(it.effect or "") for it in (weapon, skill) if it)
    gifts = tuple(Gift(game.effect(row), row.requirement) for row in rows if row)
    strike = (
        Strike((weapon.id, *weapon.tags), weapon.pierces, gifts) if weapon else Strike(gifts=gifts)
    )
    return (Wound(who.id, damage, strike if weapon or gifts else None),) if who else ()


def _blow(game: Game, striker: Fighter, struck: Fighter, damage: int) -> tuple[Wound, ...]:
    """A firearm that is merely held adds nothing."""
    weapon = None if striker.weapon and striker.weapon.firearm else striker.weapon
    return hit_on(game, struck.character, damage, weapon, striker.skill)


def settled_round(game: Game, verdict: Verdict, hit: Fighter | None) -> Round:
    """A round that carries its own wounds, so that no Choice follows."""
    wounds = (
        _blow(game, verdict.decider, hit, verdict.damage or 0) if hit and verdict.decider else ()
    )
    for (struck, damage), (striker, _) in zip(
        verdict.exchange, verdict.exchange[::-1], strict=True
    ):
        wounds += _blow(game, striker, struck, damage)
    return Round(
        result=verdict.result,
        decider=verdict.decider.id if verdict.decider else None,
        damage=verdict.damage,
        may_shoot=tuple(ally.id for ally in verdict.may_shoot),
        sides=(_side(verdict.sides[0]), _side(verdict.sides[1])),
        wounds=wounds,
        confirmed_by=_confirmer(verdict),
    )


def open_round(game: Game, verdict: Verdict) -> Round:
    """A round whose winner, if it has one, has yet to choose."""
    if not verdict.losers:
        return settled_round(game, verdict, None)
    round_ = settled_round(game, verdict, verdict.losers[0])
    return replace(round_, wounds=(), due=DueBlow(verdict.losers[0].id, round_.wounds))


def choice_of(game: Game, round_: Round, chosen: WinnersAct) -> Choice:
    target = chosen.target
    kept = chosen.effect if target and target.character else None  # rule 38
    hit = target if chosen.act == "damage" else None
    return Choice(
        round=round_.id,
        by=round_.decider,
        act=chosen.act,
        action=chosen.action,
        target=target.id if target else None,
        wounds=_blow(game, chosen.winner, hit, round_.damage or 0) if hit else (),
        effect=game.effect(kept) if kept else None,
        fought=round_.characters,
    )


def default_choice(round_: Round, due: DueBlow) -> Choice:
    return Choice(
        round_.id, round_.decider, "damage", None, due.target, due.wounds, None, round_.characters
    )


def mass_battle(battle: Battle) -> MassBattle:
    return MassBattle(tuple(tuple(it.id for it in side) for side in battle.sides), battle.chooser)


def _confirmer(verdict: Verdict) -> str | None:
    """The first attacker speaks for them all."""
    for attackers, defenders in (verdict.sides, verdict.sides[::-1]):
        if any(fighter.passive for fighter in defenders.fighters):
            return attackers.fighters[0].id
    return None


def _side(tally: Tally) -> RecordedSide:
    return RecordedSide(
        power=None if tally.power is None else str(tally.power),
        leader=tally.leader.fighter.id if tally.leader else None,
        fighters=tuple(map(_fighter, tally.scores)),
    )


def _fighter(score: Score) -> RecordedFighter:
    fighter = score.fighter
    return RecordedFighter(
        character=id_of(fighter.character),
        power=str(score.power),
        illegal=tuple(fault.reason for fault in score.faults),
        card=fighter.skill_ref or None,
        skill=fighter.skill.id if fighter.skill else None,
        weapon=fighter.weapon.id if fighter.weapon else None,
    )
