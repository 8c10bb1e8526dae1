from dataclasses import replace
from datetime import timedelta

import pytest

from terminal.rules.secrets.proof import Dosing
from tests.rules.refusing import refused
from tests.ward import GAME, OPENING, Ward, faults, powers


def test_rule_31_only_a_drug_label_is_a_drug(ward):
    statuses = [ward.status(ref) for ref in ("morphine#1", "knife#1", "blank#1")]
    assert statuses == ["valid", "not_a_drug", "not_a_drug"]


def test_rule_32_checking_uses_nothing_up_and_each_label_has_its_own_doses(ward):
    assert [ward.status("antidote#1") for _ in range(3)] == ["valid"] * 3
    assert [bool(ward.use("antidote#1")) for _ in range(3)] == [True, True, False]
    ward.use("stimulant#1")
    assert [ward.status(f"stimulant#{n}") for n in (1, 2)] == ["spent", "valid"]


def test_rule_32_a_label_expires_at_the_very_instant(ward):
    ward.wait(minutes=240, seconds=-1)
    assert ward.status("antidote#1") == "valid"
    ward.wait(seconds=1)
    assert (ward.status("antidote#1"), ward.use("antidote#1")) == ("expired", None)


def test_rule_32_a_label_may_be_tied_to_a_terminal(ward, tmp_path):
    assert ward.status("plasma#1") == "elsewhere"
    assert Ward(tmp_path, name="Infirmary").status("plasma#1") == "valid"


def test_rule_32_the_first_status_that_applies_is_given(ward):
    ward.use("antidote#1")
    ward.use("antidote#1")
    ward.wait(minutes=300)
    assert ward.status("antidote#1") == "spent"
    for ref in ("antidote#1", "knife#1"):
        ward.referee.cards.revoke(ward.card(ref))
    assert (ward.status("antidote#1"), ward.status("knife#1")) == ("revoked", "not_a_drug")


def test_rule_32_a_dose_is_never_usable_twice_even_at_an_earlier_time(ward):
    ward.wait(minutes=30)
    ward.use("stimulant#1", "nikita")
    earlier = ward.reopened(stated=OPENING)
    assert earlier.drugs.use(ward.card("stimulant#1"), Dosing()).dose is None
    assert earlier.people.state(ward.who("nikita")).body.doses == ()


@pytest.mark.parametrize("people", [(), ("nikita",), ("artem", "nikita")])
def test_rule_33_the_giver_needs_the_trait_and_so_a_badge(ward, people):
    with refused("giver_trait"):
        ward.use("morphine#1", *people)
    assert ward.status("morphine#1") == "valid"
    assert ward.use("morphine#1", "nikita", by="artem").by == "artem"


def test_rule_34_health_changes_once_after_the_delay(ward):
    ward.use("poison#1", "nikita")
    seen = []
    for seconds in (599, 1, 9999):
        ward.wait(seconds=seconds)
        seen.append(ward.health("nikita"))
    assert (seen, ward.effects("nikita")) == ([3, 1, 1], [])


def test_rule_34_power_is_over_at_the_last_instant(ward):
    ward.use("stimulant#1", "nikita")
    ward.wait(seconds=899)
    assert powers(ward.fight("nikita vs artur")) == ["1", "0"]
    ward.wait(seconds=1)
    assert powers(ward.fight("nikita vs artur")) == ["0", "0"]


def test_rule_34_a_given_trait_with_no_duration_lasts_the_game(ward):
    assert faults(ward.fight("nikita frenzy vs artur")) == ["trait"]
    ward.use("courage#1", "nikita")
    ward.wait(minutes=9999)
    assert faults(ward.fight("nikita frenzy vs artur")) == []


@pytest.mark.parametrize(("seconds", "health"), [(599, 3), (600, 1)])
def test_rule_34_an_antidote_ends_only_what_has_not_yet_struck(ward, seconds, health):
    ward.use("poison#1", "nikita")
    ward.wait(seconds=seconds)
    ward.use("antidote#1", "nikita")
    ward.wait(minutes=60)
    assert ward.health("nikita") == health


def test_rule_35_different_drugs_add_up_and_doses_of_one_do_not(ward):
    for ref in ("stimulant#1", "stimulant#2", "rush#1"):
        ward.use(ref, "nikita")
    assert powers(ward.fight("nikita vs artur"))[0] == "3"


def test_rule_35_every_dose_at_or_past_the_overdose_hurts(ward):
    seen = []
    for n in (1, 2, 3, 4):
        ward.use(f"stimulant#{n}", "nikita")
        seen.append(ward.health("nikita"))
    assert seen == [3, 3, 2, 1]


def test_rule_35_doses_that_are_over_do_not_count_towards_an_overdose(ward):
    for n in (1, 2, 3):
        ward.use(f"stimulant#{n}", "nikita")
        ward.wait(minutes=8)
    assert ward.health("nikita") == 3


def test_rule_36_a_fake_checks_as_the_real_thing_and_acts_as_itself(ward):
    check = ward.referee.drugs.check
    assert check(ward.card("poison#1")) == check(ward.card("stimulant#1"))
    ward.use("poison#1", "nikita")
    assert ward.status("poison#1") == "spent"
    assert powers(ward.fight("nikita vs artur")) == ["0", "0"]


def test_editing_a_drug_does_not_change_a_dose_already_taken(ward, tmp_path):
    ward.use("poison#1", "nikita")
    later = Ward(tmp_path, replace(GAME, drugs={})).reopened(OPENING + timedelta(hours=1))
    assert later.people.state(ward.who("nikita")).body.health == 1
