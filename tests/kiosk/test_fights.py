from tests.kiosk.visiting import Visitor
from tests.ward import Ward, with_rules

BOOK = "nikita/wrestling artur/brawl arseny/boxing artem/sambo"


def test_rule_10_the_books_example_shows_its_arithmetic_and_f1_its_rules(ward):
    player = Visitor(ward)
    player.do(f"{BOOK} down enter")
    assert "Artem wins: 5 + 2 allies = 7 against 3+" in player.screen
    player.do("f1")
    assert "Rule 10 (book)" in player.screen
    assert "Rule 12 (house rule)" in player.screen


def test_a_duel_is_two_scans_and_enter_and_is_on_disk_when_it_shows(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita/wrestling")
    assert not ward.on_disk("round")
    player.do("enter")
    assert "Artem wins" in player.screen
    assert (len(ward.on_disk("round")), ward.health("nikita")) == (1, 3)
    player.do("enter")
    assert "Nikita takes 1 damage" in player.screen
    player.do("enter enter")
    assert (len(ward.on_disk("round")), ward.health("nikita")) == (1, 2)


def test_rule_5_an_illegal_card_looks_like_any_other_until_it_loses(ward):
    screens = []
    for card in ("nikita/wrestling", "nikita/search", "nikita/knifework"):
        player = Visitor(ward)
        player.do(f"arseny/boxing {card}")
        screens.append((player.screen, player.sounds))
    assert screens[0] == screens[1] == screens[2]
    assert "card accepted" in screens[0][0]
    player = Visitor(ward)
    player.do("arseny/boxing nikita/wrestling knife#1 enter enter")
    assert "Boxing does not work. It is no use against: Knife." in player.screen


def test_rule_5_a_bad_code_is_refused_and_the_lineup_goes_on(ward):
    player = Visitor(ward)
    player.do("artem/sambo knife#7")
    assert "never issued" in player.screen
    player.type("123")
    assert "16 digits, and this has 3" in player.screen
    player.do("nikita enter")
    assert "Artem wins" in player.screen
    assert player.sounds == [True, False, False, True, True]


def test_rule_6_special_text_is_shown_with_the_verdict(ward):
    player = Visitor(ward)
    player.do("nikita/knifework knife#1 artur enter enter")
    assert "Steel beats skin." in player.screen
    assert "Knife work 3, Knife +1, bonus +1 = 5" in player.screen


def test_tab_moves_the_last_fighter_and_backspace_takes_back_a_scan(ward):
    player = Visitor(ward)
    player.do("artur/brawl artem/sambo tab nikita/wrestling knife#1 backspace enter enter")
    assert "5 + 1 ally = 6 against 3+" in player.screen


def test_a_second_skill_card_replaces_the_first(ward):
    Visitor(ward).do("nikita/wrestling nikita/knifework artur enter")
    assert ward.on_disk("round")[0].sides[0].fighters[0].skill == "knifework"


def test_an_ownerless_card_shown_twice_does_not_fight_itself(ward):
    player = Visitor(ward)
    player.do("brawl#1 brawl#1 enter")
    assert "someone on each side" in player.screen
    player.do("sambo#1 enter")
    assert "Fighter 2 wins" in player.screen


def test_cards_in_one_frame_are_taken_only_if_they_are_one_fighters(ward):
    player = Visitor(ward)
    player.do("artem/sambo&nikita/wrestling")
    assert "Several cards at once" in player.screen
    player.do("knife#1&nikita/knifework&nikita artur enter enter")
    assert "Nikita wins: 5 against 0" in player.screen


def test_rule_4_a_question_comes_after_commitment_and_cannot_be_escaped(ward):
    player = Visitor(ward)
    player.do("yuri/ambush nikita")
    assert "From behind?" not in player.screen
    player.do("enter escape backspace")
    assert "Yuri: From behind?" in player.screen
    player.pick("No")
    assert "Nikita wins" in player.screen


def test_rule_13_who_attacked_is_asked_only_for_a_tie(tmp_path):
    player = Visitor(Ward(tmp_path, with_rules(tie="attacker")))
    player.do("nikita/wrestling varvara/wrestling enter")
    assert "Who attacked?" in player.screen
    player.pick("Varvara")
    assert "Varvara wins: 3+ against 3+: a tie goes to the attacker" in player.screen
    player.do("enter enter artem/sambo yuri enter")
    assert "Artem wins" in player.screen


def test_rule_14_the_winner_may_take_the_cards_action_or_show_mercy(ward):
    player = Visitor(ward)
    for choice in ("Disarm", "Show mercy"):
        player.do("artem/sambo nikita knife#1 enter enter")
        player.pick(choice)
        player.do("enter")
    choices = [(event.act, event.action) for event in ward.on_disk("choice")]
    assert (choices, ward.health("nikita")) == ([("action", "disarm"), ("mercy", None)], 3)


def test_rule_15_a_losers_badge_picks_the_target(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita artur down enter artur enter")
    assert (ward.health("nikita"), ward.health("artur")) == (3, 2)


def test_rule_15_allies_shoot_after_the_winners_choice(ward):
    player = Visitor(ward)
    player.do("nikita artem/sambo artur pistol#1 evgeny pistol#2 down enter enter")
    player.pick("Show mercy")
    assert "Artur may shoot at Nikita" in player.screen
    player.pick("Hit")
    player.pick("Someone else")
    player.do("artem enter")
    assert "Nikita takes 2 damage. Artem takes 2 damage." in player.screen
    assert (ward.health("nikita"), ward.health("artem")) == (1, 1)


def test_walking_away_deals_the_damage_and_clears_the_screen(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter")
    player.wait(21)
    player.wait(3)
    assert ("Drug label" in player.screen, ward.health("nikita")) == (True, 2)


def test_a_pulled_plug_does_not_escape_the_damage_nor_deal_it_twice(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter")
    for _ in range(2):
        ward.referee = ward.reopened()
        player = Visitor(ward)
        player.wait(0)
        assert ward.health("nikita") == 2


def test_a_game_may_reveal_only_the_outcome(tmp_path):
    player = Visitor(Ward(tmp_path, with_rules(reveal="outcome")))
    player.do("arseny/boxing nikita/wrestling knife#1 enter enter")
    seen = player.screen
    player.do("f1")
    seen += player.screen
    assert "Nikita wins" in seen
    assert not [secret for secret in ("Boxing", "Wrestling", "4+") if secret in seen]


def test_a_figure_that_the_game_changed_is_not_called_the_books(tmp_path):
    player = Visitor(Ward(tmp_path, with_rules(max_side=4)))
    player.do("nikita f1")
    assert "Rule 11 (house rule). A side has no more fighters than 4." in player.screen


def test_others_scans_do_not_keep_an_abandoned_verdict_up(ward):
    player = Visitor(ward).do("artem/sambo nikita enter +4 yuri +4 yuri +13")
    assert "Nikita takes 1 damage" in player.screen
