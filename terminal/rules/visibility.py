"""What a viewer may see. Screens are drawn from the result, so they cannot leak the rest."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import assert_never, overload

from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import Tally, Verdict
from terminal.rules.fight.scores import SECRET_REASONS, Fault, Score
from terminal.rules.history.body import TakenDose
from terminal.rules.history.characters import CharacterState
from terminal.rules.seen import SeenCharacter, SeenDose, SeenScore, SeenSide, SeenVerdict, Viewer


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
    match truth:
        case CharacterState():
            return _character(viewer, truth)
        case Ruling():
            return _verdict(viewer, truth)
        case _:
            assert_never(truth)


def _character(viewer: Viewer, state: CharacterState) -> SeenCharacter:
    """How much health is left is the owner's business, until there is none."""
    body = state.body
    if viewer is Viewer.PUBLIC:
        return SeenCharacter(state.character, body.capable)
    doses, taken, fought_as = body.doses, [], None
    if viewer is Viewer.OWNER:
        doses, taken = state.believed_body.doses, [it.name for it in state.believed_doses]
        round_ = state.history.last_round(state.character.id)
        fought_as = round_.fighter(state.character.id) if round_ else None
    seen = tuple(_dose(state, dose) for dose in doses)
    return SeenCharacter(
        state.character, body.capable, body.health, body.full, seen, tuple(taken), fought_as
    )


def _dose(state: CharacterState, dose: TakenDose) -> SeenDose:
    effect, until = dose.effect, dose.end if dose.acted else dose.onset
    drug = state.game.drugs.get(effect.id)
    left = None if until == datetime.max and dose.acted else until - state.now
    return SeenDose(effect.id, drug.name if drug else effect.name, dose.acted, left)


def _verdict(viewer: Viewer, ruling: Ruling) -> SeenVerdict:
    verdict = ruling.verdict
    legal = (s.fighter for side in verdict.sides for s in side.scores if not s.faults)
    # Judged by what the doses seemed to be, or the warning would give a fake away.
    believed = (effect for state in ruling.states for effect in state.believed_doses)
    outcome = SeenVerdict(
        verdict.result,
        verdict.winner,
        _bare(verdict.decider) if verdict.decider else None,
        tuple(map(_bare, verdict.losers)),
        verdict.damage,
        tuple(map(_bare, verdict.may_shoot if viewer is Viewer.MASTER else verdict.armed_allies)),
        tuple((_bare(fighter), damage) for fighter, damage in verdict.exchange),
        tuple((_bare(f), f.skill.special) for f in legal if f.skill and f.skill.special),
        ruling.clock_in_doubt and any(effect.delay or effect.duration for effect in believed),
    )
    veiled = set()
    if viewer is not Viewer.MASTER:
        if verdict.settings.reveal == "outcome":
            return outcome
        veiled = {state.character.id for state in ruling.states if state.is_veiled}
    sides = tuple(_side(viewer, side, veiled) for side in verdict.sides)
    return replace(outcome, sides=sides, won_a_tie=verdict.tied and bool(verdict.decider))


def _side(viewer: Viewer, side: Tally, veiled: set[str]) -> SeenSide:
    scores = tuple(
        _score(viewer, score, veiled=score.fighter.id in veiled) for score in side.scores
    )
    leader, allies = side.leader, len(side.allies)
    if not leader or any(score.power is None and not score.faults for score in scores):
        return SeenSide(scores, not leader, allies, None, None, None)
    return SeenSide(scores, False, allies, _bare(leader.fighter), leader.power, side.power)


def _score(viewer: Viewer, score: Score, *, veiled: bool) -> SeenScore:
    parts = tuple(part for part in score.parts if not (veiled and part.source == "drug"))
    faults = tuple(replace(it, culprits=tuple(map(_bare, it.culprits))) for it in score.faults)
    if viewer is not Viewer.MASTER and any(it.reason in SECRET_REASONS for it in faults):
        faults = (*(it for it in faults if it.reason not in SECRET_REASONS), Fault("secret"))
    return SeenScore(_bare(score.fighter), parts, faults, None if veiled else score.power)


def _bare(fighter: Fighter) -> Fighter:
    """Without the drugs that they are really under."""
    return replace(fighter, effects=())
