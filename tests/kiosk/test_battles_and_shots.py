import pytest

from tests.kiosk.driving import kiosk


def groups(ward):
    return [
        [[fighter.character for fighter in side.fighters] for side in round_.sides]
        for round_ in ward.on_disk("round")
    ]


async def test_rule_17_the_kiosk_offers_the_splits_and_resolves_each_group(ward):
    async with kiosk(ward) as player:
        await player.do("evgeny/brawl yuri/pack tab varvara/wrestling anastasia/stumble enter")
        assert "this side chooses: Varvara, Anastasia" in player.screen
        assert "3+" not in player.screen
        await player.do("escape backspace")
        await player.pick("Evgeny vs Anastasia; Yuri vs Varvara")
        assert "Evgeny wins" in player.screen
        await player.do("enter enter")
        assert "Varvara wins" in player.screen
        await player.do("enter f5")
        assert "who fights whom" in player.screen
    assert groups(ward) == [[["evgeny"], ["anastasia"]], [["yuri"], ["varvara"]]]
    assert (ward.health("anastasia"), ward.health("yuri")) == (2, 2)


async def test_rule_17_walking_away_does_not_cancel_the_other_groups(ward):
    async with kiosk(ward) as player:
        await player.do("evgeny/brawl yuri/pack tab varvara anastasia enter enter")
        await player.wait(21)
        await player.wait(21)
    assert (ward.health("varvara"), ward.health("anastasia")) == (2, 2)


async def test_rule_19_a_larger_crowd_forms_groups_that_leave_nobody_out(ward):
    async with kiosk(ward) as player:
        await player.do("nikita varvara tab artur artem arseny yuri evgeny enter artur")
        assert "cannot go into this group" in player.screen
        await player.do("nikita artur")
        assert "The group is complete" not in player.screen
        await player.do("artem")
        await player.pick("The group is complete")
        await player.do("varvara arseny yuri evgeny enter enter")
    assert groups(ward) == [
        [["nikita"], ["artur", "artem"]],
        [["varvara"], ["arseny", "yuri", "evgeny"]],
    ]


async def test_rule_17_of_three_lone_sides_two_gang_up_on_the_third(ward):
    async with kiosk(ward) as player:
        await player.do("nikita artur yuri")
        await player.pick("Yuri is a side of their own")
        await player.do("enter")
        assert "the master chooses" in player.screen
        await player.do("nikita artur yuri")
    assert groups(ward) == [[["nikita"], ["artur", "yuri"]]]


async def test_rule_20_the_untrained_are_refused_before_they_aim(ward):
    async with kiosk(ward) as player:
        await player.do("yuri pistol#1 enter")
        assert "Yuri cannot shoot this weapon: Pistol" in player.screen


@pytest.mark.parametrize("obstacle", ["in another room", "wholly behind cover", "in a fight"])
async def test_rule_20_what_the_players_see_can_refuse_a_shot(ward, obstacle):
    async with kiosk(ward) as player:
        await player.do("artur pistol#1 enter nikita")
        await player.pick(f"The target is {obstacle}")
        assert f"No shot: the target is {obstacle}" in player.screen
    assert not ward.on_disk("shot")


async def test_rule_20_the_kiosk_knows_who_is_in_its_own_fight(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo nikita enter enter artur pistol#1")
        await player.do("enter nikita")
        assert "No shot: the target is in a fight" in player.screen


async def test_rule_21_a_stray_shot_wounds_whoever_was_hit(ward):
    async with kiosk(ward) as player:
        await player.do("artur pistol#1 enter nikita")
        await player.pick("Someone else was hit")
        await player.do("yuri")
        assert "Yuri takes 2 damage" in player.screen
    assert (ward.health("nikita"), ward.health("yuri")) == (3, 1)


async def test_rule_22_a_capable_target_closes_in_straight_into_a_round(ward):
    async with kiosk(ward) as player:
        await player.do("artur pistol#1 enter nikita enter")
        await player.pick("Nikita closes in")
        await player.do("nikita/wrestling enter")
        assert "Nikita wins" in player.screen
        await player.do("escape artur pistol#1 enter nikita enter")
        assert "incapacitated" in player.screen
        assert "closes in" not in player.screen


async def test_rule_23_the_target_may_close_in_after_a_miss(ward):
    async with kiosk(ward) as player:
        await player.do("artur pistol#1 enter nikita")
        await player.pick("Miss")
        assert "Nikita closes in" in player.screen
    assert (ward.on_disk("shot")[0].result, ward.health("nikita")) == ("miss", 3)
