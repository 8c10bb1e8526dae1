"""Rule 37: a badge only names someone, and secrets go only to those who prove who they are."""

import pytest

from terminal.wording import say
from tests.kiosk.visiting import Visitor, lineups
from tests.ward import PROOF, Ward


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path, PROOF)


@pytest.mark.parametrize(
    "steps",
    [
        "artem/sambo nikita",
        "nikita artem/sambo",
        "nikita sambo#1 yuri/pack",
        "poison#1 nikita",
        "morphine#1 artem nikita",
        "artur pistol#1 nikita",
        "brawl#1 brawl#2",
        "nikita",
    ],
)
def test_a_badge_and_enter_harms_borrows_and_shows_nothing(ward, player, steps):
    player.do(steps + " enter" * 5)
    assert (ward.journal.events, "health 3" in player.screen) == ([], False)


def test_a_passing_badge_joins_nothing_and_does_not_end_a_pause(ward, player):
    player.do("artem/sambo yuri nikita/wrestling enter")
    assert "Only a badge, so not in the fight: Yuri" in player.screen
    player.do("+6 varvara +6 artur/brawl")
    assert "The same fight, or a new one?" in player.screen


def test_an_attack_by_badge_takes_the_attackers_word_for_each_round(ward, player):
    player.do("artem/sambo nikita").pick("Attack Nikita")
    assert player.marked == "Attack: Nikita is here and does not resist"
    player.do("enter enter f5")
    [round_] = ward.on_disk("round")
    assert (round_.confirmed_by, round_.result, ward.health("nikita")) == ("artem", "side_1", 2)
    assert player.marked == "Attack: Nikita is here and does not resist"


def test_the_victim_can_still_resist_by_showing_a_card(ward, player):
    player.do("artem/sambo nikita").pick("Attack Nikita").do("nikita/wrestling enter")
    assert (lineups(ward), ward.on_disk("round")[0].confirmed_by) == (["artem vs nikita"], None)


@pytest.mark.parametrize(("taker", "word"), [("nikita", "artem"), ("private/nikita", None)])
@pytest.mark.parametrize("giver", ["private/artem", "artem/sambo"])
def test_a_dose_on_a_badge_alone_takes_the_givers_word(ward, player, taker, word, giver):
    player.do(f"morphine#1 {giver} {taker}").pick("Artem gives Morphine to Nikita")
    [dose] = ward.on_disk("dose")
    assert (dose.to, dose.by, dose.confirmed_by) == ("nikita", "artem", word)


def test_anything_but_the_damage_takes_the_winners_card(ward, player):
    player.do("artem/sambo nikita/wrestling enter").pick("Show mercy")
    player.do("enter artem private/nikita")
    assert ward.on_disk("choice") == []
    player.do("private/artem")
    assert [choice.act for choice in ward.on_disk("choice")] == ["mercy"]


def test_closing_in_and_an_allys_shot_take_their_own_cards(ward, player):
    player.do("private/artur pistol#1 nikita enter").pick("Miss", "Nikita closes in")
    assert "Nikita: show your own card" in player.do("nikita enter").screen
    player.do("nikita/wrestling artem/sambo tab enter").pick("Artem → other side", "Fight!")
    player.do("enter").pick("Hit")
    assert len(ward.on_disk("shot")) == 1
    player.do("private/artur")
    assert (len(ward.on_disk("shot")), ward.health("nikita")) == (2, 0)


def test_a_private_card_shows_only_a_name_until_its_owner_asks(ward, player):
    ward.change_health("nikita", -1)
    assert "health 2" not in player.do("private/nikita").screen
    assert "health 2" not in player.do("+10 enter").screen
    assert "health 2 of 3" in player.do("private/nikita").screen


def test_a_lost_private_card_is_replaced_like_any_other(ward, player):
    player.do("master blank#1").pick("A replacement", "Private card", "Nikita").do("master")
    assert "withdrawn" in player.do("private/nikita").screen
    assert "health 3 of 3" in player.do("blank#1 enter").screen


def test_a_secret_trait_is_named_only_to_its_owner_and_a_master(ward, player):
    player.do("private/nikita frenzy#1 artur/brawl enter enter")
    assert "Frenzy does not work. One of its conditions is not met." in player.screen
    assert "fearless" not in player.do("f1").screen
    assert "fearless" in player.do("escape enter enter private/nikita enter").screen
    assert "fearless" in player.do("master enter enter").screen


def test_the_public_cannot_tell_which_armed_ally_is_trained(tmp_path):
    def offered(ally):
        steps = f"nikita/wrestling artem/sambo private/{ally} pistol#1 down enter enter enter"
        return Visitor(Ward(tmp_path / ally, PROOF)).do(steps).options

    assert offered("artur") == offered("yuri")


def test_an_overdose_is_told_beforehand_as_believed_and_afterwards(ward, player):
    ward.use("stimulant#1", "nikita"), ward.use("poison#1", "nikita")
    assert "overdose" not in player.do("stimulant#2 nikita private/artem").screen
    player.do("escape stimulant#2 private/nikita enter")
    assert ("would be an overdose" in player.screen, player.marked) == (True, None)
    assert "this is an overdose" in player.pick("Take it all the same").screen


@pytest.mark.parametrize("frame", ["stimulant#1&nikita", "yuri&stimulant#1&nikita"])
def test_a_worn_badge_does_not_block_the_label_beside_it(player, frame):
    assert "Stimulant: Valid" in player.do(frame).screen


def test_an_opponent_who_undoes_their_own_scan_does_not_get_the_others_screen(player):
    for first in ("nikita/wrestling", "private/nikita"):
        player.do(f"{first} artem/sambo backspace").pick("Nikita: my health")
        assert "Nikita: show your own card" in player.screen
        player.do("+60")


@pytest.mark.parametrize(
    "steps", ["enter stimulant#1 yuri knife#1", "up enter +11 private/artem yuri up enter"]
)
def test_a_badge_that_was_kept_waiting_is_refused_between_rounds(player, steps):
    player.do(f"artem/sambo arseny/boxing enter {steps}")
    assert "A badge only names you" in player.screen


def test_a_weapon_scanned_twice_does_not_clear_the_one_before(player):
    player.do("crowbar#1 knife#1 knife#1 artem/sambo nikita/knifework")
    assert "Crowbar: whose is it?" in player.screen


def test_a_label_that_takes_a_look_alikes_place_is_pointed_out(ward, player):
    player.do("stimulant#1 poison#1 private/yuri enter")
    assert ("not the label that was shown before" in player.screen, ward.on_disk("dose")) == (
        True,
        [],
    )


def test_a_private_card_alone_is_no_round_yet(player):
    assert say(player.do("private/artem").station.frame().view.title, "en") == "Artem"
    assert say(player.do("nikita/wrestling").station.frame().view.title, "en") == "Round 1"
