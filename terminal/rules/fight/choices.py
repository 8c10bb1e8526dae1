"""Rules 14 and 15: what the winner may do."""

from collections.abc import Iterator
from dataclasses import dataclass

from terminal.rules.events import Act
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.game import Character
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal

MERCY_WORDS = ("mercy", "пощада")


@dataclass(frozen=True)
class WinnersAct:
    act: Act
    target: Fighter | None = None
    action: str | None = None


def possible_acts(decider: Fighter, losers: Side) -> Iterator[WinnersAct]:
    """The first is what happens if the winner makes no choice."""
    yield from (WinnersAct("damage", loser) for loser in losers)
    for action in _actions(decider):
        yield from (WinnersAct("action", loser, action) for loser in losers)
    yield WinnersAct("mercy")


def named_act(
    decider: Fighter, losers: Side, action: str | None, hit: Character | None
) -> WinnersAct:
    """Damage unless an action is named, to the first loser unless another is."""
    targets = [loser for loser in losers if hit is None or loser.id == hit.id]
    if hit and not targets:
        raise Refusal("not_a_loser", name=hit.name)
    if action is None:
        return WinnersAct("damage", targets[0])
    for offered in _actions(decider):
        if fold(offered) == fold(action):
            return WinnersAct("action", targets[0], offered)
    if fold(action) in MERCY_WORDS:
        return WinnersAct("mercy")
    choices = "".join(f"{offered}, " for offered in _actions(decider))  # mercy follows
    raise Refusal("no_such_action", action=action, choices=choices)


def _actions(decider: Fighter) -> tuple[str, ...]:
    return decider.skill.actions if decider.skill else ()
