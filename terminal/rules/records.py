"""Rulings as plain data: what `--json` prints and what the journal keeps."""

from collections.abc import Iterable
from typing import Any

from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import Tally, Verdict
from terminal.rules.fight.scores import Score
from terminal.rules.game import Character

Data = dict[str, Any]


def id_of(character: Character | None) -> str | None:
    return character.id if character else None


def wounds(blows: Iterable[tuple[Character | None, int]]) -> list[Data]:
    """Rule 16: no wounds are kept for the anonymous."""
    return [{"character": who.id, "damage": damage} for who, damage in blows if who and damage]


def verdict_data(verdict: Verdict) -> Data:
    return {
        "result": verdict.result,
        "decider": verdict.decider.id if verdict.decider else None,
        "damage": verdict.damage,
        "may_shoot": [ally.id for ally in verdict.may_shoot],
        "sides": [_side(side) for side in verdict.sides],
    }


def round_data(verdict: Verdict, hit: Fighter | None, *, settled: bool) -> Data:
    """Unless `settled`, the blow at `hit` is only `due`: the winner has yet to choose."""
    data = verdict_data(verdict)
    for side, tally in zip(data["sides"], verdict.sides, strict=True):
        for entry, fighter in zip(side["fighters"], tally.fighters, strict=True):
            entry["card"] = fighter.skill_ref or None
            entry["skill"] = fighter.skill.id if fighter.skill else None
            entry["weapon"] = fighter.weapon.id if fighter.weapon else None
    blow = wounds([(hit.character, verdict.damage or 0)] if hit else [])
    exchange = wounds((fighter.character, damage) for fighter, damage in verdict.exchange)
    if settled or not hit:
        return data | {"wounds": blow + exchange}
    return data | {"wounds": [], "due": {"target": hit.id, "wounds": blow}}


def _side(tally: Tally) -> Data:
    return {
        "power": None if tally.power is None else str(tally.power),
        "leader": tally.leader.fighter.id if tally.leader else None,
        "fighters": [_fighter(score) for score in tally.scores],
    }


def _fighter(score: Score) -> Data:
    return {
        "character": id_of(score.fighter.character),
        "power": str(score.power),
        "illegal": [fault.reason for fault in score.faults],
    }
