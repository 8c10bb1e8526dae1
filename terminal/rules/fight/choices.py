"""Rules 14, 15, 39 and 45: what the winner may do."""

from collections.abc import Iterator
from dataclasses import dataclass

from terminal.rules.events import Act
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.game import Character, EffectRow, Game
from terminal.rules.lookalikes import Spellings
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal

MERCY_WORDS = ("mercy", "пощада")
DISARM_WORDS = ("disarm", "обезоружить")


@dataclass(frozen=True)
class WinnersAct:
    winner: Fighter
    act: Act
    target: Fighter | None = None
    action: str | None = None
    effect: EffectRow | None = None


def disarms(game: Game, action: str | None) -> bool:
    return action is not None and fold(action) in DISARM_WORDS and not game.effect_of(action)


def possible_acts(game: Game, decider: Fighter, losers: Side) -> Iterator[WinnersAct]:
    """Those that would do something. The first is what happens if the winner makes no choice."""
    yield from (WinnersAct(decider, "damage", loser) for loser in losers)
    for action in _actions(decider):
        effect = game.effect_of(action)
        for loser in losers:
            if (
                loser.has(effect.requirement)
                if effect
                else loser.weapon or not disarms(game, action)
            ):
                yield WinnersAct(decider, "action", loser, action, effect)
    yield WinnersAct(decider, "mercy")


def named_act(
    game: Game, decider: Fighter, losers: Side, action: str | None, hit: Character | None
) -> WinnersAct:
    """Damage unless an action is named, to the first loser unless another is."""
    targets = [loser for loser in losers if hit is None or loser.id == hit.id]
    if hit and not targets:
        raise Refusal("not_a_loser", name=hit.name)
    if action is None:
        return WinnersAct(decider, "damage", targets[0])
    action = Spellings((*_actions(decider), *DISARM_WORDS, *MERCY_WORDS)).only(action)
    for offered in _actions(decider):
        if fold(offered) == fold(action) or (disarms(game, offered) and disarms(game, action)):
            return WinnersAct(decider, "action", targets[0], offered, game.effect_of(offered))
    if fold(action) in MERCY_WORDS:
        return WinnersAct(decider, "mercy")
    choices = "".join(f"{offered}, " for offered in _actions(decider))  # mercy follows
    raise Refusal("no_such_action", action=action, choices=choices)


def _actions(decider: Fighter) -> tuple[str, ...]:
    return decider.skill.actions if decider.skill else ()
