"""One group's turn does not run into the next, and nobody gains by a key."""

import pytest

from tests.kiosk.visiting import Visitor, lineups
from tests.ward import GAME, PROOF, Ward, with_rules

WON = "artem/sambo nikita/wrestling enter"


@pytest.fixture(params=[GAME, PROOF], ids=["badges", "proof"])
def ward(request, tmp_path):
    return Ward(tmp_path, request.param)


@pytest.mark.parametrize(
    ("answer", "fight"), [("New", "Artur against Yuri"), ("The same", "Who is alone?")]
)
def test_after_a_pause_a_scan_asks_whether_it_is_the_same_fight(ward, answer, fight):
    player = Visitor(ward).do("artem/sambo nikita/wrestling +10 artur/brawl yuri/pack enter")
    assert ("The same fight, or a new one?" in player.screen, player.marked) == (True, None)
    assert fight in player.pick(answer).screen


def test_a_new_fight_after_an_abandoned_verdict_first_deals_its_damage(ward):
    Visitor(ward).do(f"{WON} up +10 artur/brawl yuri/pack").pick("New").do("enter")
    assert (lineups(ward), ward.health("nikita")) == (["artem vs nikita", "artur vs yuri"], 2)


def test_a_label_left_on_screen_doses_nobody(ward):
    card = "private/nikita" if ward.deck.game is PROOF else "nikita"
    assert Visitor(ward).do(f"stimulant#1 {card}").marked == "Nikita takes Stimulant"
    player = Visitor(ward).do(f"stimulant#1 +10 {card} enter")
    assert "The same drug, or something new?" in player.screen
    assert "health 3 of 3" in player.pick("New").do("enter").screen
    assert ward.on_disk("dose") == []


@pytest.mark.parametrize("page", ["", "nikita", "down enter", "enter"])
def test_a_desk_that_is_left_shows_nothing_and_opens_to_no_player(ward, page):
    ward.use("poison#1", "nikita")
    player = Visitor(ward).do(f"master {page} +10")
    assert "The desk is locked" in player.screen
    assert "poison" not in player.do("enter down nikita enter").screen


def test_the_masters_card_brings_back_the_page_that_was_left(ward):
    assert "Nikita: health 3" in Visitor(ward).do("master nikita +15 master").screen


def test_a_page_with_no_secrets_stays_up_but_takes_no_input_after_a_pause(ward):
    player = Visitor(ward).do("master").pick("This terminal", "Doctor").do("+0 +30")
    assert "all well" in player.screen
    assert "The desk is locked" in player.do("down").screen


@pytest.mark.parametrize("steps", ["artem/sambo", WON, "stimulant#1", "master", "knife#1", "f1"])
def test_every_screen_that_times_out_shows_the_time_left(ward, steps):
    player = Visitor(ward)
    assert player.station.time_left is None
    assert player.do(steps).station.time_left == 1
    assert 0 < player.do("+5").station.time_left < 1


def test_a_refusal_between_rounds_leaves_a_way_to_end_the_fight(ward):
    player = Visitor(ward).do(f"{WON} enter artem/sambo")
    ward.change_health("nikita", -9)
    assert "Nikita is down, at zero health" in player.do("enter").screen
    assert "Drug label" in player.pick("End the fight").screen


@pytest.mark.parametrize("keys", ["up escape", "up control/back", "up", "down escape escape"])
def test_the_loser_gains_nothing_by_marking_mercy(ward, keys):
    player = Visitor(ward).do(f"{WON} {keys}")
    assert ward.on_disk("choice") == []
    player.wait(21)
    assert ward.health("nikita") == 2


def test_an_unanswered_question_helps_nobody(tmp_path):
    ward = Ward(tmp_path, with_rules(tie="attacker"))
    Visitor(ward).do("yuri/ambush nikita enter down +21 +21")
    Visitor(ward).do("nikita/wrestling varvara/wrestling enter down +21")
    assert [round_.result for round_ in ward.on_disk("round")] == ["side_2", "draw"]


@pytest.mark.parametrize("gap", [0, 0.1, 0.3])
def test_quick_enters_neither_answer_a_question_nor_skip_the_verdict(ward, gap):
    mashing = f"+{gap} mash " * 8
    player = Visitor(ward).do(f"yuri/ambush nikita/wrestling enter {mashing}")
    assert lineups(ward) == []
    player.do(f"down mash {mashing}")
    assert ("Yuri wins" in player.screen, ward.on_disk("choice")) == (True, [])


def test_the_home_screen_shows_the_last_result_until_it_is_old_or_undone(ward):
    result = "Last result: Artem vs Nikita. Artem wins. Nikita takes 1 damage."
    player = Visitor(ward).do(f"{WON} enter enter")
    assert result in player.screen
    undo = ward.undo(ward.on_disk("round")[0])
    assert "Last result" not in player.screen
    ward.undo(undo)
    assert (result in player.screen, result in player.do("+300").screen) == (True, False)


def test_a_mass_battle_that_is_abandoned_is_still_journalled(ward):
    Visitor(ward).do("evgeny/brawl yuri/pack tab varvara/wrestling artem/sambo enter +61")
    [battle] = ward.on_disk("battle")
    assert (battle.fighters, battle.chooser) == ((("evgeny", "yuri"), ("varvara", "artem")), 1)


def test_a_mashed_answer_does_not_commit_half_a_line_up(ward):
    player = Visitor(ward).do("artem/sambo +10 nikita/wrestling up enter +0.2 mash +0.3 mash")
    assert (player.marked, lineups(ward)) == ("Fight: Artem against Nikita", [])
    assert lineups(player.do("artem/sambo +0.4 mash").ward) == ["artem vs nikita"]


def test_explain_does_not_keep_an_own_screen_up(ward):
    card = "private/artem" if ward.deck.game.settings.proof == "private" else "artem"
    player = Visitor(ward).do(card).pick("my health").do("f1")
    assert "health 3 of 3" in player.screen
    assert "health 3 of 3" not in player.do("+8").screen
