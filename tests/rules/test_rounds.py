import pytest

from terminal.rules.power import Power
from tests.rules.refusing import refused
from tests.ward import P, Ward, powers, with_rules


def test_rule_7_zero_and_negative_powers_compare_as_usual(ward):
    verdict = ward.fight("anastasia/stumble vs nikita")
    assert (powers(verdict), verdict.result) == (["-1", "0"], "side_2")


@pytest.mark.parametrize("text", ["", "++", "2.5", "3++", "three", "-", "٣"])
def test_rule_7_nothing_else_is_a_power(text):
    with pytest.raises(ValueError, match="not a power"):
        Power.parse(text)


def test_rule_8_plus_breaks_a_tie_and_does_not_stack():
    assert P("-1") < P("-1+") < P("0") < P("+") < P("3") < P("3+") < P("4")
    assert P("3+") + P("+") == P("3+")


def test_rule_9_power_is_card_weapon_drugs_and_bonus(ward, tmp_path):
    ward.use("rush#1", "nikita")
    assert powers(ward.fight("nikita/knifework knife vs artur crowbar"))[0] == "6"
    assert powers(ward.fight("nikita/knifework knife vs artur")) == ["7", "0"]
    unskilled = Ward(tmp_path / "other", with_rules(unskilled_power=P("-2")))
    assert powers(unskilled.fight("artur crowbar vs yuri")) == ["-2+", "-2"]


def test_rule_10_only_the_strongest_fighters_plus_counts(ward):
    assert powers(ward.fight("artur/brawl nikita/wrestling vs yuri"))[0] == "4+"
    assert powers(ward.fight("artem/sambo nikita/wrestling vs yuri"))[0] == "6"


def test_rule_11_at_most_three_fight_on_a_side(ward, tmp_path):
    with refused("side_too_large"):
        ward.fight("artur arseny artem yuri vs nikita")
    roomy = Ward(tmp_path, with_rules(max_side=4))
    assert powers(roomy.fight("artur arseny artem yuri vs nikita")) == ["3", "0"]


def test_rule_12_the_first_scanned_of_equals_leads(ward):
    assert ward.fight("arseny/boxing nikita/wrestling vs yuri").decider.id == "arseny"
    assert ward.fight("nikita/wrestling arseny/boxing vs yuri").decider.id == "nikita"


def test_rule_12_an_illegal_card_neither_leads_nor_counts_as_an_ally(ward):
    verdict = ward.fight("artem/sambo knife artur/brawl vs yuri")
    assert (powers(verdict)[0], verdict.decider.id) == ("2+", "artur")


def test_rule_12_one_illegal_card_may_forfeit_the_whole_side(tmp_path):
    strict = Ward(tmp_path, with_rules(illegal_card="side"))
    verdict = strict.fight("artem/sambo artur/search vs anastasia/stumble")
    assert (powers(verdict), verdict.result) == ([None, "-1"], "side_2")


def test_rule_12_if_both_sides_forfeit_nobody_acts(ward):
    verdict = ward.fight("artur/search vs nikita/search")
    assert (verdict.result, verdict.decider, verdict.damage) == ("both_forfeit", None, None)
    assert ward.record("artur/search vs nikita/search").wounds == ()


@pytest.mark.parametrize(
    ("tie", "result", "health"),
    [
        ("draw", "draw", [3, 3]),
        ("both_hit", "both_hit", [2, 0]),
        ("attacker", "side_1", [3, 0]),
        ("defender", "side_2", [2, 3]),
    ],
)
def test_rule_13_an_exact_tie_follows_the_setting(tmp_path, tie, result, health):
    ward = Ward(tmp_path, with_rules(tie=tie))
    verdict = ward.fight("nikita/wrestling crowbar vs varvara/wrestling")
    ward.record("nikita/wrestling crowbar vs varvara/wrestling")
    assert (verdict.result, [ward.health("nikita"), ward.health("varvara")]) == (result, health)


@pytest.mark.parametrize(
    ("allies", "shooters"),
    [
        ("artur/brawl pistol", ["artur"]),
        ("artur pistol evgeny pistol", ["artur", "evgeny"]),
        ("artur/search pistol", []),
        ("yuri pistol", []),
        ("artur knife", []),
    ],
)
def test_rule_14_trained_allies_with_a_firearm_may_shoot(ward, allies, shooters):
    verdict = ward.fight(f"artem/sambo {allies} vs nikita")
    assert [ally.id for ally in verdict.may_shoot] == shooters


@pytest.mark.parametrize(
    ("winner", "damage"), [("yuri/ambush crowbar", 2), ("yuri/pack crowbar", 3), ("yuri/pack", 1)]
)
def test_rule_15_damage_is_the_cards_else_the_weapons_else_the_games(ward, winner, damage):
    assert ward.fight(f"{winner} vs nikita").damage == damage


def test_rule_15_the_leader_acts_on_one_opponent(ward):
    ward.record("artem/sambo vs nikita artur", "artur")
    assert (ward.health("nikita"), ward.health("artur")) == (3, 2)
    with refused("not_a_loser"):
        ward.record("artem/sambo vs nikita artur", "yuri")


def test_rule_16_health_stays_between_zero_and_the_characters_own(ward):
    seen = []
    for change in (+9, -9, +1):
        ward.change_health("evgeny", change)
        seen.append(ward.health("evgeny"))
    assert seen == [5, 0, 1]


def test_rule_16_the_incapacitated_can_only_be_given_a_drug(ward):
    ward.change_health("nikita", -3)
    with refused("incapacitated"):
        ward.fight("nikita vs artur")
    with refused("incapacitated"):
        ward.use("stimulant#1", "artur", by="nikita")
    ward.use("morphine#1", "nikita", by="artem")
    assert ward.health("nikita") == 1


def test_rule_16_the_anonymous_get_a_verdict_and_no_wounds(ward):
    round_ = ward.record("sambo vs brawl#1")
    assert (round_.decider, round_.wounds) == ("sambo", ())
