"""What a viewer may see. Screens are drawn from the result, so they cannot leak the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal, overload

from terminal.rules.body.active import ActiveEffect
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import Tally, Verdict
from terminal.rules.fight.scores import SECRET_REASONS, Fault, Score
from terminal.rules.game import Character
from terminal.rules.game_time import NEVER
from terminal.rules.history.characters import CharacterState
from terminal.rules.secrets.disguises import is_count_secret, is_damage_secret, public_scores
from terminal.rules.secrets.seen import (
    SeenCharacter,
    SeenDose,
    SeenScore,
    SeenSide,
    SeenVerdict,
    Viewer,
)


@dataclass(frozen=True)
class Ruling:
    """A verdict, with the state in which each character fought."""

    verdict: Verdict
    states: tuple[CharacterState, ...]
    clock_in_doubt: bool


@overload
def see(viewer: Viewer, truth: CharacterState) -> SeenCharacter: ...
@overload
def see(viewer: Viewer, truth: Ruling) -> SeenVerdict: ...
def see(viewer: Viewer, truth: CharacterState | Ruling) -> SeenCharacter | SeenVerdict:
    return _verdict(viewer, truth) if isinstance(truth, Ruling) else _character(viewer, truth)


def _character(viewer: Viewer, state: CharacterState) -> SeenCharacter:
    """How much health is left is the owner's business, until there is none."""
    body = state.body
    how: Literal["up", "down", "dead"] = "dead" if body.dead else "up" if body.capable else "down"
    who = replace(state.character, name=body.sheet.name, traits=body.sheet.traits)
    now, stable = state.snapshot.now, body.stable_until
    dies_in = None if body.dies_at is None else body.dies_at - now
    stable_for = None if stable is None else timedelta.max if stable == NEVER else stable - now
    if viewer is Viewer.PUBLIC:
        seen = SeenCharacter(Character(who.id, who.name), how, paused=state.snapshot.paused)
        if how == "down" and is_count_secret(state):
            return replace(seen, veiled_count="stable" if dies_in is None else "bleeding")
        return replace(seen, dies_in=dies_in, stable_for=stable_for)
    doses, taken, fought_as = body.doses, [], None
    if viewer is Viewer.OWNER:
        # Only what they know that they were given. The rest they can only feel.
        labels = () if body.dead else state.believed_body.doses
        doses = (
            *(dose for dose in labels if dose.source.origin == "label"),
            *(dose for dose in body.doses if dose.source.origin == "action"),
        )
        doses = tuple(it for it in doses if not it.source.branched)
        taken = [it.name for it in state.believed_doses]
        round_ = state.snapshot.last_round(who)
        fought_as = round_.fighter(state.character.id) if round_ else None
    return SeenCharacter(
        who,
        how,
        body.health,
        body.full,
        tuple(_dose(state, dose) for dose in doses),
        tuple(taken),
        fought_as,
        body.armour,
        dies_in,
        tuple(body.feels),
        tuple((skill.name, left) for skill, left in state.allowances()),
        state.snapshot.paused,
        stable_for,
        # Told if it is so or seems so, or its absence would expose a fake.
        viewer is Viewer.OWNER
        and (body.feels_an_overdose or (state.believed_body.feels_an_overdose and not body.dead)),
    )


def _dose(state: CharacterState, dose: ActiveEffect) -> SeenDose:
    effect, until = dose.effect, dose.end if dose.acted else dose.onset
    row = state.snapshot.game.effect_rows.get(effect.id)
    left = None if until == NEVER and dose.acted else until - state.snapshot.now
    to_come = [
        *([] if dose.acted else [effect]),
        *(it for each in effect.then for it in each.chain()),
    ]
    harms = any(it.health < 0 or it.state == "dead" for it in to_come)
    return SeenDose(effect.id, (row or effect).name, dose.acted, left, effect.blocks, harms)


def _verdict(viewer: Viewer, ruling: Ruling) -> SeenVerdict:
    verdict = ruling.verdict
    legal = (s.fighter for side in verdict.sides for s in side.scores if not s.faults)
    # Judged by what the doses seemed to be, or the warning would give a fake away.
    believed = (effect for state in ruling.states for effect in state.believed_doses)
    states = {state.character.id: state for state in ruling.states}
    outcome = SeenVerdict(
        verdict.result,
        verdict.winner,
        _bare(verdict.decider) if verdict.decider else None,
        tuple(map(_bare, verdict.losers)),
        None
        if viewer is not Viewer.MASTER and is_damage_secret(verdict, states)
        else verdict.damage,
        tuple(map(_bare, verdict.may_shoot if viewer is Viewer.MASTER else verdict.armed_allies)),
        tuple((_bare(fighter), damage) for fighter, damage in verdict.exchange),
        tuple((_bare(f), f.skill.special) for f in legal if f.skill and f.skill.special),
        ruling.clock_in_doubt and any(effect.delay or effect.duration for effect in believed),
    )
    shown: Sequence[Sequence[Score | None]] = [side.scores for side in verdict.sides]
    if viewer is not Viewer.MASTER:
        if verdict.settings.reveal == "outcome":
            return outcome
        shown = public_scores(verdict, states)
    sides = tuple(_side(viewer, *pair) for pair in zip(verdict.sides, shown, strict=True))
    return replace(outcome, sides=sides, won_a_tie=verdict.tied and bool(verdict.decider))


def _side(viewer: Viewer, side: Tally, shown: Sequence[Score | None]) -> SeenSide:
    scores = tuple(_score(viewer, *pair) for pair in zip(side.scores, shown, strict=True))
    leader, allies = side.leader, len(side.allies)
    if not leader or any(score.power is None and not score.faults for score in scores):
        return SeenSide(scores, not leader, allies, None, None, None)
    return SeenSide(
        scores, False, allies, _bare(leader.fighter), leader.power, side.power, side.support
    )


def _score(viewer: Viewer, score: Score, shown: Score | None) -> SeenScore:
    faults = tuple(replace(it, culprits=tuple(map(_bare, it.culprits))) for it in score.faults)
    if viewer is not Viewer.MASTER and any(it.reason in SECRET_REASONS for it in faults):
        faults = (*(it for it in faults if it.reason not in SECRET_REASONS), Fault("secret"))
    if shown:
        return SeenScore(_bare(score.fighter), shown.parts, faults, shown.power)
    printed = tuple(part for part in score.parts if part.source not in ("drug", "bonus"))
    return SeenScore(_bare(score.fighter), printed, faults, None)


def _bare(fighter: Fighter) -> Fighter:
    """Without their wounds, or the drugs that they are really under."""
    return replace(fighter, effects=(), facts=None, seeming=None)
