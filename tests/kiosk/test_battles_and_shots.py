import pytest

from tests.kiosk.visiting import Visitor


def groups(ward):
    return [
        [[fighter.character for fighter in side.fighters] for side in round_.sides]
        for round_ in ward.on_disk("round")
    ]


def test_rule_17_the_kiosk_offers_the_splits_and_resolves_each_group(ward):
    player = Visitor(ward)
    player.do("evgeny/brawl yuri/pack tab varvara/wrestling anastasia/stumble enter")
    assert "this side chooses: Varvara, Anastasia" in player.screen
    assert "3+" not in player.screen
    player.do("escape backspace")
    player.pick("Evgeny vs Anastasia; Yuri vs Varvara")
    assert "Evgeny wins" in player.screen
    player.do("enter enter")
    assert "Varvara wins" in player.screen
    player.do("enter f5")
    assert "who fights whom" in player.screen
    assert groups(ward) == [[["evgeny"], ["anastasia"]], [["yuri"], ["varvara"]]]
    assert (ward.health("anastasia"), ward.health("yuri")) == (2, 2)


def test_rule_17_walking_away_does_not_cancel_the_other_groups(ward):
    player = Visitor(ward)
    player.do("evgeny/brawl yuri/pack tab varvara anastasia enter down enter")
    player.wait(21)
    player.wait(21)
    assert (ward.health("varvara"), ward.health("anastasia")) == (2, 2)


def test_rule_19_a_larger_crowd_forms_groups_that_leave_nobody_out(ward):
    player = Visitor(ward)
    player.do("nikita varvara tab artur artem arseny yuri evgeny enter artur")
    assert "cannot go into this group" in player.screen
    player.do("nikita artur")
    assert "The group is complete" not in player.screen
    player.do("artem")
    player.pick("The group is complete")
    player.do("varvara arseny yuri evgeny enter enter")
    assert groups(ward) == [
        [["nikita"], ["artur", "artem"]],
        [["varvara"], ["arseny", "yuri", "evgeny"]],
    ]


def test_rule_17_of_three_lone_sides_two_gang_up_on_the_third(ward):
    player = Visitor(ward)
    player.do("nikita artur yuri")
    player.pick("Several against several", "Yuri", "More", "Yuri is a side of their own")
    player.do("enter")
    assert "the master chooses" in player.screen
    player.do("nikita artur yuri")
    assert groups(ward) == [[["nikita"], ["artur", "yuri"]]]


def test_rule_20_the_untrained_are_refused_before_they_aim(ward):
    player = Visitor(ward)
    player.do("yuri pistol#1 enter")
    assert "A condition is not met" in player.screen


@pytest.mark.parametrize("obstacle", ["in another room", "wholly behind cover", "in a fight"])
def test_rule_20_what_the_players_see_can_refuse_a_shot(ward, obstacle):
    player = Visitor(ward)
    player.do("artur pistol#1 enter nikita")
    player.pick(f"The target is {obstacle}")
    assert f"No shot: the target is {obstacle}" in player.screen
    assert not ward.on_disk("shot")


def test_rule_20_the_kiosk_knows_who_is_in_its_own_fight(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter enter artur pistol#1")
    player.do("enter nikita")
    assert "No shot: the target is in a fight" in player.screen


def test_rule_21_a_stray_shot_wounds_whoever_was_hit(ward):
    player = Visitor(ward)
    player.do("artur pistol#1 enter nikita")
    player.pick("Someone else was hit")
    player.do("yuri enter")
    assert "Yuri takes 2 damage" in player.screen
    assert (ward.health("nikita"), ward.health("yuri")) == (3, 1)


def test_rule_22_a_capable_target_closes_in_straight_into_a_round(ward):
    player = Visitor(ward)
    player.do("artur pistol#1 enter nikita down enter")
    player.pick("Nikita closes in")
    player.do("nikita/wrestling enter enter")
    assert "Nikita wins" in player.screen
    player.do("enter enter artur pistol#1 enter nikita down enter")
    assert "is down" in player.screen
    assert "closes in" not in player.screen


def test_rule_23_the_target_may_close_in_after_a_miss(ward):
    player = Visitor(ward)
    player.do("artur pistol#1 enter nikita")
    player.pick("Miss")
    assert "Nikita closes in" in player.screen
    assert (ward.on_disk("shot")[0].result, ward.health("nikita")) == ("miss", 3)
