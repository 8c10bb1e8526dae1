"""Rules 36 and 58: a sum is shown only if no disguise or branch could have changed it.

The guesses do not depend on which drug was taken, or the veil itself would tell.
"""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from terminal.rules.body.body import Body
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.rounds import Verdict, attacks, winning_damage
from terminal.rules.fight.scores import Score, score
from terminal.rules.history.characters import CharacterState
from terminal.rules.permissions import Actor, Fighting, embodied, may


def public_scores(
    verdict: Verdict, states: Mapping[str, CharacterState]
) -> list[list[Score | None]]:
    """By side: each fighter's score as players may be shown it, or None for a veil."""
    sides = [tally.fighters for tally in verdict.sides]
    guesses = [[_guesses(it, states.get(it.id)) for it in side] for side in sides]

    def public(side: int, own: list[Fighter], truth: Score) -> Score | None:
        scores = [
            score(verdict.settings, fighter, sides[side], them, attacks(verdict.attacker, side))
            for fighter in own
            for them in _extremes(fighter, sides[1 - side], guesses[1 - side])
        ]
        # The truth is among the guesses unless there were too many, and no false sum is shown.
        return scores[0] if {it.power for it in scores} == {truth.power} else None

    return [
        [public(side, *it) for it in zip(guesses[side], tally.scores, strict=True)]
        for side, tally in enumerate(verdict.sides)
    ]


def is_damage_secret(verdict: Verdict, states: Mapping[str, CharacterState]) -> bool:
    winner = verdict.decider
    guesses = _guesses(winner, states.get(winner.id)) if winner else []
    return any(winning_damage(verdict.settings, it) != verdict.damage for it in guesses)


def is_count_secret(state: CharacterState) -> bool:
    """Whether the time at which they bleed out, or cease to be stable, could expose a drug.

    When they fell, and whether they bleed, is plain for all to see.
    """

    def plain(body: Body) -> object:
        return body.capable, body.dead, body.last_fall, body.dies_at is None

    truth = state.body
    alike = (it for it in (truth, *state.guessed_bodies) if plain(it) == plain(truth))
    return len({(it.dies_at, it.stable_until) for it in alike}) > 1


def _guesses(fighter: Fighter, state: CharacterState | None) -> list[Fighter]:
    """What they believe comes first. That they are able to fight is plain for all to see."""
    if not state:
        return [fighter]
    guesses, terminal = [], fighter.facts.terminal if fighter.facts else ""
    for body in state.guessed_bodies:
        if may(Actor(fighter, body), Fighting()):
            named = (
                it if state.may_name(it) else structs.replace(it, name="") for it in body.effects
            )
            guesses.append(replace(embodied(fighter, body, terminal), effects=tuple(named)))
    return guesses


def _extremes(fighter: Fighter, opponents: Side, guesses: list[list[Fighter]]) -> list[Side]:
    """The opponents as they would best and worst suit this fighter's bonus."""
    if not fighter.skill or not (condition := fighter.skill.bonus_against):
        return [opponents]
    if not all(guesses):
        return []
    ranked = [sorted(each, key=lambda it: it.truly_has(condition)) for each in guesses]
    return [tuple(each[-1] for each in ranked), tuple(each[0] for each in ranked)]
