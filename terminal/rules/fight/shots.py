"""Rules 20, 22 and 23: what a shot needs of its scene, and closing in after it."""

from dataclasses import dataclass

from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import Lineup
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal


@dataclass(frozen=True)
class Scene:
    """What only the players can see."""

    other_room: bool = False
    covered: bool = False
    in_fight: bool = False


def check_scene(shooter: Fighter, target: Character | None, scene: Scene) -> None:
    if target and target.id == shooter.id:
        raise Refusal("own_target")
    if scene.other_room:
        raise Refusal("other_room")
    if scene.in_fight:
        raise Refusal("target_in_fight")
    if scene.covered:
        raise Refusal("covered")


def closing_in(shooter: Fighter, target: Character) -> Fight:
    """The target attacks."""
    return Fight(Lineup().join(shooter, 1).join(Fighter(target), 0), attacker=0)
