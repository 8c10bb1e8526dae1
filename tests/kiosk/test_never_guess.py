"""The order of scans never decides a ruling unseen."""

from itertools import permutations

import pytest

from tests.kiosk.visiting import Visitor, lineups
from tests.ward import PROOF, Ward


def test_two_weapons_after_two_fighters_are_both_kept_and_asked_about(ward):
    player = Visitor(ward).do("nikita/knifework artur/brawl knife#1 crowbar#1 enter")
    assert ("Knife: whose is it?" in player.screen, player.marked) == (True, None)
    player.pick("Nikita")
    assert "Nikita (with Knife) against Artur (with Crowbar)" in player.screen
    assert lineups(player.do("enter").ward) == ["nikita+knife vs artur+crowbar"]


def test_the_summary_says_who_holds_the_weapon_and_one_touch_moves_it(ward):
    player = Visitor(ward).do("artem/sambo knife#1 nikita/knifework enter")
    assert ("Artem (with Knife) against Nikita" in player.screen, lineups(ward)) == (True, [])
    player.pick("Knife → Nikita", "Fight!")
    assert lineups(ward) == ["artem vs nikita+knife"]


@pytest.mark.parametrize(
    "order", list(permutations(["artur/brawl", "artem/sambo", "nikita/wrestling"]))
)
def test_who_is_alone_is_asked_with_no_default(ward, order):
    player = Visitor(ward).do(" ".join(order) + " enter enter")
    assert ("Who is alone?" in player.screen, lineups(ward)) == (True, [])
    player.pick("Nikita")
    assert lineups(ward)[0].startswith("nikita vs ")


def test_a_touched_answer_shows_the_summary_and_commits_nothing(ward):
    player = Visitor(ward).do("artur/brawl artem/sambo nikita/wrestling +1")
    player.station.choose(2)
    assert ("Nikita against Artur, Artem" in player.screen, lineups(ward)) == (True, [])


def test_a_firearm_and_a_second_badge_may_be_a_shot_or_a_melee(ward):
    player = Visitor(ward).do("artur pistol#1 yuri enter")
    assert (player.marked, lineups(ward)) == (None, [])
    player.pick("Artur shoots at Yuri", "Hit")
    assert (ward.health("yuri"), lineups(ward)) == (1, [])


def test_a_newcomer_is_offered_only_a_side_with_room(ward):
    player = Visitor(ward).do("evgeny/brawl nikita artur yuri down enter enter varvara/wrestling")
    assert [it for it in player.options if "Join" in it] == [player.marked] == ["Join: Evgeny"]


@pytest.mark.parametrize("rest", ["knife#1 enter", "yuri", "yuri down", "pistol#1", "shove"])
def test_nothing_before_the_commit_depends_on_the_secret_cards(ward, rest):
    rest = rest.replace("shove", "brawl#1 enter")
    cards = ("nikita/wrestling", "nikita/knifework", "nikita/search")
    assert len({Visitor(ward).do(f"arseny/boxing {it} {rest}").screen for it in cards}) == 1


def test_an_answer_after_a_correction_leads_back_to_the_summary(ward):
    player = Visitor(ward).do("artem/sambo knife#1 nikita/knifework artur/brawl yuri/pack")
    player.pick("Several against several", "Artur", "Knife → someone else", "Nikita")
    assert ("Is this right?" in player.screen, ward.journal.events) == (True, [])


def test_a_question_says_which_unnamed_card_it_is_about(tmp_path):
    player = Visitor(Ward(tmp_path, PROOF))
    player.do("private/nikita brawl#1 artem/sambo brawl#2 private/yuri")
    assert "Unnamed card 2 of 2, in the order shown: whose is it?" in player.screen
    player.pick("Yuri", "Artem", "Fight!")
    [round_] = player.ward.on_disk("round")
    assert [round_.fighter(who).card for who in ("nikita", "yuri")] == ["brawl#1", "brawl#2"]


def test_the_summary_tells_two_unnamed_cards_apart(ward):
    player = Visitor(ward).do("nikita yuri brawl#1 nikita brawl#2 enter")
    assert "Unnamed cards, in the order shown: Yuri, Nikita" in player.screen
