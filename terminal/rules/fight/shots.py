"""Rules 20 and 23: whether a shot may be taken."""

from dataclasses import dataclass

from terminal.rules.fight.fighters import Fighter
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal


@dataclass(frozen=True)
class Scene:
    """What only the players can see."""

    other_room: bool = False
    covered: bool = False
    in_fight: bool = False


def check_shooter(shooter: Fighter) -> None:
    if not shooter.character:
        raise Refusal("needs_badge")
    if not shooter.weapon or not shooter.weapon.firearm:
        raise Refusal("no_firearm", name=shooter.character.name)
    if not shooter.can_shoot:
        raise Refusal("untrained", name=shooter.character.name, weapon=shooter.weapon.name)


def check_shot(shooter: Fighter, target: Character | None, scene: Scene) -> None:
    check_shooter(shooter)
    if target and target.id == shooter.id:
        raise Refusal("own_target")
    if scene.other_room:
        raise Refusal("other_room")
    if scene.in_fight:
        raise Refusal("target_in_fight")
    if scene.covered:
        raise Refusal("covered")
