import pytest

from tests.rules.refusing import refused
from tests.ward import Ward, with_rules


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("artur yuri artem vs nikita varvara", 6),
        ("artur yuri artem vs nikita varvara evgeny", 15),
        ("artur vs yuri vs artem", 0),
        ("boxing boxing vs boxing boxing", 2),
    ],
)
def test_rule_17_every_legal_split_is_listed_once(ward, line, count):
    battle = ward.fight(line)
    everyone = sorted(fighter.number for side in battle.sides for fighter in side)
    assert len({frozenset(split) for split in battle.splits}) == len(battle.splits) == count
    for split in battle.splits:
        assert sorted(f.number for group in split for side in group for f in side) == everyone
        assert all(min(map(len, group)) == 1 for group in split)


@pytest.mark.parametrize(
    ("line", "chooser"),
    [
        ("artem/sambo yuri vs nikita varvara artur", 1),
        ("artem/sambo yuri vs nikita/wrestling varvara", 0),
        ("arseny/boxing yuri vs nikita/wrestling varvara", None),
        ("artem/sambo vs nikita yuri vs artur/brawl varvara", 2),
    ],
)
def test_rule_18_the_larger_side_chooses_then_the_stronger_then_the_master(ward, line, chooser):
    assert ward.fight(line).chooser == chooser


def test_rule_19_base_power_is_the_printed_one_legal_or_not(ward):
    ward.use("rush#1", "nikita")
    assert ward.fight("nikita/knifework knife yuri vs arseny/boxing knife artur").chooser == 1


def test_rule_19_four_against_two_is_a_mass_battle_but_seven_against_two_cannot_be_split(ward):
    battle = ward.fight("artur yuri artem arseny vs nikita varvara")
    assert (battle.chooser, battle.splits) == (0, ())
    with refused("side_too_large"):
        ward.fight("boxing " * 7 + "vs nikita varvara")


def test_rule_19_the_side_limit_applies_within_each_group(tmp_path):
    duels = Ward(tmp_path, with_rules(max_side=1))
    assert len(duels.fight("artur yuri artem vs nikita varvara evgeny").splits) == 6
