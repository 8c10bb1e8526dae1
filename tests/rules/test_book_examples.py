from tests.ward import faults, powers


def test_rule_10_three_surround_nikita_and_seven_beats_three_plus(ward):
    verdict = ward.fight("artur/brawl arseny/boxing artem/sambo vs nikita/wrestling")
    assert powers(verdict) == ["7", "3+"]
    assert (verdict.result, verdict.decider.id, verdict.damage) == ("side_1", "artem", 1)


def test_rule_3_boxing_needs_the_boxer_and_every_opponent_unarmed(ward):
    assert faults(ward.fight("arseny/boxing vs nikita")) == []
    assert faults(ward.fight("arseny/boxing knife vs nikita")) == ["weapon"]
    assert faults(ward.fight("arseny/boxing vs nikita artur knife")) == ["opponent_weapon"]


def test_rule_3_a_knife_in_an_allys_hand_does_not_spoil_boxing(ward):
    assert faults(ward.fight("arseny/boxing artur knife vs nikita")) == []


def test_rule_17_two_against_two_splits_in_exactly_two_ways(ward):
    battle = ward.fight("evgeny yuri vs varvara anastasia")
    assert [[(a.id, b.id) for [a], [b] in split] for split in battle.splits] == [
        [("evgeny", "varvara"), ("yuri", "anastasia")],
        [("evgeny", "anastasia"), ("yuri", "varvara")],
    ]
