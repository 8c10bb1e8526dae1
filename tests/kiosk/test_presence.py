"""Rule 62: nobody is hurt in their absence."""

from dataclasses import replace

import pytest

from terminal.rules.game import Skill
from terminal.wording import say
from terminal.wording.events import describe_doubt
from tests.kiosk.driving import kiosk
from tests.kiosk.street import STREET
from tests.kiosk.visiting import Visitor, lineups
from tests.ward import P, Ward

DUEL = "yuri/pack artur/brawl enter enter"
AWAITED = "Show a card for this round"
LEFT = "This card was left on the tray"
GUARDING = Skill("pack", "Pack", power=P("1"), bonus=P("+5"), bonus_situation="defending")


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path, STREET)


@pytest.fixture
def guarded(tmp_path):
    """At a game in which it matters who attacked."""
    return Visitor(Ward(tmp_path, replace(STREET, skills=STREET.skills | {"pack": GUARDING})))


def leave_on_tray(player, *refs):
    player.station.left_cards.in_view = lambda: [player.ward.deck.code(it) for it in refs]
    return player.do("+0")


def test_the_honest_duel_is_two_scans_and_enter(ward, player):
    player.do("yuri/pack +9 artur/brawl +9 enter")
    assert lineups(ward) == ["yuri vs artur"]


def test_a_changed_card_waits_for_the_opponents(ward, player):
    player.do(f"{DUEL} yuri/ambush enter enter f5 enter")
    assert f"{AWAITED} first: Artur." in player.screen
    assert player.screen.count("show it again") == 1
    assert (lineups(ward), ward.health("artur")) == (["yuri vs artur"], 3)
    assert not [it for it in player.options if "does not resist" in it]


def test_the_opponent_may_change_their_card_too(ward, player):
    player.do("yuri/pack nikita/wrestling enter enter yuri/ambush nikita/knifework enter")
    player.pick("Yes")
    assert ward.on_disk("round")[1].fighter("nikita").skill == "knifework"


@pytest.mark.parametrize(
    "change", ["private/yuri knife#1 enter enter", "rush#1 private/yuri enter enter f5 enter"]
)
def test_a_weapon_or_a_dose_waits_for_the_opponent_too(ward, player, change):
    player.do(f"{DUEL} {change}")
    assert (len(lineups(ward)), AWAITED in player.screen) == (1, True)


@pytest.mark.parametrize(("silence", "rounds"), [(9, 2), (15, 1)])
def test_the_same_cards_fight_again_until_a_silence(ward, player, silence, rounds):
    player.do(f"{DUEL} +{silence} f5 enter")
    assert (len(lineups(ward)), ward.health("yuri")) == (rounds, 3 - rounds)


def test_after_a_silence_both_show_their_cards_again(ward, player):
    assert "Cards again, please" in player.do(f"{DUEL} +15 f5").screen
    player.do("artur/brawl enter")
    assert f"{AWAITED} first: Yuri." in player.screen
    player.do("yuri/pack enter")
    assert len(lineups(ward)) == 2


def test_the_summary_stays_up_while_the_awaited_cards_come(ward, player):
    player.do(f"{DUEL} artem/sambo").pick("Join: Yuri").do("yuri/pack artur/brawl enter")
    assert lineups(ward)[1:] == ["yuri artem vs artur"]


def test_a_private_card_and_enter_between_rounds_fights_nobody(ward, player):
    player.do("private/yuri artur/brawl enter enter private/yuri enter")
    assert (len(lineups(ward)), "health 2 of 3" in player.screen) == (1, True)


def test_a_silence_before_the_damage_is_not_made_good_by_it(ward, player):
    player.do("yuri/pack artur/brawl enter +15 enter f5 enter")
    assert (len(lineups(ward)), AWAITED in player.screen) == (1, True)


def test_a_card_from_before_a_silence_proves_nothing(ward, player):
    player.do("private/arseny +11 artem/sambo").pick("The same").do("enter")
    assert (lineups(ward), f"{AWAITED} first: Arseny." in player.screen) == ([], True)
    player.pick("Attack Arseny, who does not resist").do("enter enter")
    assert (ward.on_disk("round")[0].confirmed_by, ward.health("arseny")) == ("artem", 2)


def test_nor_does_it_take_a_dose(ward, player):
    player.do("brew#1 private/arseny +11 enter")
    assert ("Arseny: show your own card" in player.screen, ward.on_disk("dose")) == (True, [])


def test_an_opponent_who_leaves_the_line_up_does_not_get_the_others_screen(player):
    player.do("nikita/wrestling private/artem").pick("More", "Artem leaves")
    assert "health 3" not in player.do("down enter").screen


def test_the_kiosk_calls_after_a_card_for_as_long_as_it_sees_it(player):
    leave_on_tray(player.do("artem/sambo"), "artem/sambo")
    assert "Take your card" not in player.do("+3").screen
    assert "Take your card" in player.do("+1").screen
    assert "Take your card" not in leave_on_tray(player).screen


@pytest.mark.parametrize("ref", ["artem", "tea#1", "knife#1"])
def test_it_does_not_call_after_what_proves_nothing(player, ref):
    assert "Take your card" not in leave_on_tray(player, ref).do("+5").screen


@pytest.mark.parametrize("ref", ["private/artem", "artem/sambo"])
@pytest.mark.parametrize("ending", ["+21 +50 +50", "escape +5 +50 +50", "+5 escape +1"])
def test_a_card_left_on_the_tray_proves_nothing_once_its_turn_has_ended(player, ref, ending):
    leave_on_tray(player.do(ref), ref).do(ending)
    assert LEFT in leave_on_tray(player).do(ref).screen
    assert player.station.flow.is_home


@pytest.mark.parametrize(
    "next_turn", ["+11 yuri/pack down enter", "enter enter artur/brawl yuri/pack +5"]
)
def test_nor_once_the_next_turn_has_begun_with_no_home_screen_between(player, next_turn):
    player.do("artem/sambo nikita/wrestling")
    leave_on_tray(player, "nikita/wrestling").do(next_turn)
    assert LEFT in leave_on_tray(player).do("escape nikita/wrestling").screen


def test_whoever_takes_their_card_as_their_turn_ends_is_not_locked_out(player):
    leave_on_tray(player.do("private/artem"), "private/artem").do("enter +5 enter +2")
    assert "health 3 of 3" in leave_on_tray(player).do("+5 private/artem enter").screen


def test_an_answer_between_rounds_leads_on_to_whose_card_is_awaited(player):
    player.do(f"{DUEL} artur/brawl knife#1 crowbar#1").pick("Artur", "Artur")
    assert ("whose is it?" in player.screen, f"{AWAITED}, the" in player.screen) == (False, True)


@pytest.mark.parametrize("back", ["artem/sambo escape", "+61"])
def test_its_owner_can_use_it_again(player, back):
    leave_on_tray(player.do("private/artem"), "private/artem").do("+21")
    assert "health 3 of 3" in leave_on_tray(player).do(f"{back} private/artem enter").screen


def test_a_left_card_is_not_carried_into_the_next_turn(ward, player):
    leave_on_tray(player.do("yuri/pack artur/brawl"), "artur/brawl").do("+11")
    player.do("artem/sambo artur/brawl").pick("New: clear what was here").do("+1 enter")
    assert (lineups(ward), "Artur" in player.screen) == ([], True)


async def test_the_kiosk_learns_what_is_on_the_tray_from_its_scanner(ward):
    async with kiosk(ward) as player:
        assert player.app.station.left_cards.in_view == player.app.scanner.in_view


@pytest.mark.parametrize(
    ("end", "health"), [("private/artem", 2), ("+21", 2), ("private/nikita enter", 3)]
)
def test_a_loser_cannot_turn_the_handcuffs_into_damage(ward, player, end, health):
    player.do("artem/sambo nikita/wrestling enter").pick("Cuffs").do("escape up enter")
    assert "Artem: show your own card" in player.screen
    player.do(end)
    assert (ward.health("nikita"), ward.effects("nikita")) == (health, [])


def test_the_winner_can_still_choose_them_after_that(ward, player):
    player.do("artem/sambo nikita/wrestling enter").pick("Cuffs").do("escape up enter escape")
    player.pick("Cuffs").do("private/artem")
    assert (ward.health("nikita"), ward.effects("nikita")) == (3, ["cuffs"])


@pytest.mark.parametrize("settled_by", ["private/yuri", "+21"])
def test_a_no_takes_the_card_of_whoever_was_asked_or_the_time_out(ward, player, settled_by):
    player.do("yuri/ambush artur/brawl enter")
    assert "A question for Yuri: From behind?" in player.screen
    player.pick("No").do("artur/brawl enter")
    assert ("Yuri: show your own card" in player.screen, lineups(ward)) == (True, [])
    player.do(settled_by)
    assert ward.on_disk("round")[0].decider == "artur"


def test_escape_does_not_end_a_fight(player):
    player.do(f"{DUEL} escape")
    assert "To leave a fight, run away" in player.screen
    assert player.options[:3] == [
        "End the fight: both sides agree",
        "Same cards again",
        "Run away: Yuri",
    ]
    assert player.do("+21").station.flow.is_home


@pytest.mark.parametrize("card", ["nikita/wrestling", "yuri/pack"])
def test_the_first_card_attacks_whatever_the_cards(guarded, card):
    name = card.partition("/")[0].title()
    assert guarded.do(f"artem/sambo {card}").marked == f"Fight: Artem attacks {name}"
    assert ("Yuri" if name == "Yuri" else "Artem") + " wins" in guarded.do("enter").screen


def test_one_key_swaps_the_attacker(guarded):
    assert guarded.do("artem/sambo yuri/pack tab").marked == "Fight: Yuri attacks Artem"
    assert "Artem wins" in guarded.do("enter").screen
    assert "Artem wins" in guarded.do("enter f5").screen


def test_a_loser_cannot_swap_it_behind_the_winners_back(guarded):
    guarded.do("yuri/pack artem/sambo enter enter yuri/pack tab enter")
    assert (len(lineups(guarded.ward)), AWAITED in guarded.screen) == (1, True)


@pytest.mark.parametrize(
    ("cards", "picks", "deed"),
    [
        ("private/evgeny pistol#1 nikita", ("shoots at", "Hit: Nikita"), "Evgeny shot you"),
        ("brew#1 private/artem nikita", ("does not resist",), "Artem gave you: Brew"),
        ("hemlock#1 private/artem nikita", ("does not resist",), "Artem gave you: Tea"),
        ("artem/lull nikita", ("does not resist",), "Artem used on you: Lull"),
        ("artem/sambo nikita", ("Attack Nikita", "Attack:", "Deal"), "Artem attacked you"),
    ],
)
def test_a_victim_sees_who_did_it_and_objects(ward, player, cards, picks, deed):
    player.do(cards).pick(*picks).do("+60 private/nikita").pick("my health")
    assert f"19:00 {deed}" in player.screen
    health = ward.health("nikita")
    player.pick("Done to me", deed, "I was not there")
    [doubt] = ward.reopened().log.doubts()
    assert (doubt.reason, ward.health("nikita")) == ("objected", health)
    assert "they were not there" in say(describe_doubt(STREET, doubt), "en")
    player.do("+60 private/nikita").pick("my health", "Done to me", "(you have objected)")
    assert player.options == ["Leave it as it is"]


@pytest.mark.parametrize("undone", ["objection", "dose"])
def test_a_master_settles_an_objection_by_undoing_it_or_the_deed(ward, player, undone):
    player.do("brew#1 private/artem nikita").pick("does not resist").do("+60 private/nikita enter")
    player.pick("Done to me", "gave you", "I was not there")
    assert "were not there" in player.do("master").pick("This terminal", "conflicts").screen
    ward.undo(ward.on_disk(undone)[0])
    assert ward.referee.log.doubts() == []


def test_what_they_were_there_for_and_a_secret_dose_are_not_listed(ward, player):
    ward.use("hemlock#1", "yuri", "artem")
    player.do(f"{DUEL} +60 private/yuri enter")
    assert player.options == ["Done", "My traits and training"]
    assert not [it for it in ("Artem", "Hemlock") if it in player.screen]
