from dataclasses import replace

import pytest

from terminal.codes import Deck
from terminal.rules.secrets.proof import Dosing
from tests.kiosk.driving import kiosk, rows_of
from tests.kiosk.visiting import Visitor
from tests.ward import GAME, Ward


def test_rule_32_one_scan_shows_each_status_and_uses_nothing(ward):
    ward.use("rush#1")
    ward.wait(minutes=300)
    shown = {
        "a menu": "not one of this game's codes",
        Deck(GAME, b"other").code("rush#1"): "from another game",
        ward.deck.code("rush#7"): "never issued",
        ward.deck.code("blank#1"): "Not a drug",
        ward.deck.code("morphine#9"): "withdrawn",
        ward.deck.code("rush#1"): "Adrenaline: Spent",
        ward.deck.code("antidote#1"): "Antidote: Expired",
        ward.deck.code("plasma#1"): "Only at: infirmary",
        ward.deck.code("rush#2"): "Adrenaline: Valid",
    }
    player = Visitor(ward)
    for text, words in shown.items():
        player.show(text)
        assert words in player.screen
    player.do("enter")
    assert (player.sounds, len(ward.on_disk("dose"))) == ([False] * 8 + [True], 1)


def test_rule_33_using_a_dose_is_label_badge_enter(ward):
    player = Visitor(ward)
    player.do("stimulant#1 nikita enter")
    assert "Stimulant: Used For: Nikita" in player.screen
    player.do("enter stimulant#1")
    assert "Stimulant: Spent" in player.screen
    assert (ward.effects("nikita"), len(ward.on_disk("dose"))) == (["stimulant"], 1)


def test_rule_33_the_second_badge_is_the_giver(ward):
    ward.change_health("nikita", -3)
    player = Visitor(ward)
    player.do("morphine#1 nikita artur down enter")
    assert "Whoever gives Morphine needs this: medic." in player.screen
    player.do("backspace artem down enter")
    assert ward.health("nikita") == 1


def test_a_game_with_no_characters_uses_a_dose_with_enter(tmp_path):
    ward = Ward(tmp_path, replace(GAME, characters={}, skills={}, weapons={}))
    player = Visitor(ward)
    player.do("stimulant#1 enter")
    assert ward.status("stimulant#1") == "spent"


def test_a_dose_taken_by_another_process_meanwhile_is_not_given_again(ward):
    player = Visitor(ward)
    player.do("stimulant#1 nikita")
    ward.reopened().drugs.use(ward.card("stimulant#1"), Dosing())
    player.do("enter")
    assert "Stimulant: Spent" in player.screen
    assert ward.effects("nikita") == []


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_rule_36_no_screen_or_sound_tells_a_fake_from_the_real_thing(tmp_path, language):
    steps = (
        "{} f1 escape nikita enter enter nikita enter f1 escape escape "
        "nikita/wrestling artur/brawl yuri/ambush down enter down enter f1 down escape enter escape"
    )
    seen = []
    for label in ("stimulant#1", "poison#1"):
        screens = []
        async with kiosk(Ward(tmp_path / label, keeps_time=False), language=language) as player:
            for step in steps.format(label).split():
                await player.do(step)
                screens.append(rows_of(player.app))
        seen.append((screens, player.sounds))
    assert seen[0] == seen[1]


def test_rule_36_the_arithmetic_of_an_imitated_drug_is_veiled_while_it_lasts(ward):
    ward.use("stimulant#1", "nikita")
    player = Visitor(ward)
    player.do("nikita/wrestling varvara/wrestling enter")
    assert "Nikita wins: ? against 3+" in player.screen
    player.wait(15 * 60)
    player.do("nikita/wrestling varvara/wrestling enter")
    assert "Draw: 3+ against 3+" in player.screen


def test_a_badge_shows_its_owner_their_health_and_what_they_believe_they_took(ward):
    ward.use("poison#1", "nikita")
    ward.wait(minutes=11)
    player = Visitor(ward)
    player.do("nikita")
    assert "health 1" not in player.screen
    player.do("enter")
    assert "health 1 of 3 Stimulant: 4 min more" in player.screen
    assert "poison" not in player.screen
    player.wait(9)
    assert "health 1" not in player.screen


async def test_an_unconfirmed_clock_is_mentioned_only_where_the_time_matters(tmp_path):
    doubt = "the clock is unconfirmed"
    async with kiosk(Ward(tmp_path, keeps_time=False)) as player:
        assert "19:00? unconfirmed" in player.screen
        await player.do("antidote#1")
        assert doubt in player.screen
        await player.do("rush#1")
        assert doubt not in player.screen
        await player.do("nikita enter enter artem/sambo yuri enter")
        assert doubt not in player.screen
        await player.do("enter enter nikita yuri enter")
        assert doubt in player.screen
