import pytest

from terminal.rules.fight.shots import Scene
from tests.rules.refusing import refused


def shoot(ward, shooter, target, hit, **scene):
    [[fighter]] = ward.sides(shooter)
    return ward.referee.shots.fire(
        fighter, ward.who(target), ward.who(hit), Scene(**scene), missed=not hit
    )


@pytest.mark.parametrize(
    ("shooter", "scene", "why"),
    [
        ("yuri pistol", {}, "untrained"),
        ("artur knife", {}, "no_firearm"),
        ("brawl pistol", {}, "needs_badge"),
        ("artur pistol", {"other_room": True}, "other_room"),
        ("artur pistol", {"in_fight": True}, "target_in_fight"),
        ("artur pistol", {"covered": True}, "covered"),
    ],
)
def test_rule_20_each_condition_is_refused_with_its_reason(ward, shooter, scene, why):
    with refused(why):
        shoot(ward, shooter, "nikita", "nikita", **scene)
    assert not ward.on_disk("shot")


def test_rule_20_the_incapacitated_cannot_shoot(ward):
    ward.change_health("artur", -3)
    with refused("incapacitated"):
        shoot(ward, "artur pistol", "nikita", "nikita")


def test_rule_21_a_hit_deals_two_to_whoever_was_hit(ward):
    shoot(ward, "artur pistol", "nikita", "yuri")
    assert (ward.health("nikita"), ward.health("yuri")) == (3, 1)
