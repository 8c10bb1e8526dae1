import pytest

from tests.kiosk.visiting import Visitor, lineups

DUEL = "artem/sambo evgeny/brawl enter enter"
FULL_SIDE = "evgeny/brawl nikita artur yuri down enter enter"


def last_lineup(ward):
    sides = ward.on_disk("round")[-1].sides
    return " vs ".join(" ".join(f.character for f in side.fighters) for side in sides)


def test_the_same_cards_fight_again_in_one_key_until_someone_falls(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter enter f5 enter f5 enter")
    assert "Nikita takes 1 damage and is down" in player.screen
    player.do("f5")
    assert (len(ward.on_disk("round")), ward.health("nikita")) == (3, 0)


def test_a_card_or_a_weapon_can_be_changed_between_rounds(ward):
    player = Visitor(ward)
    player.do(f"{DUEL} artem/sambo evgeny ambush#1 knife#1").pick(
        "changes to", "Fight", "Fight", "Yes"
    )
    assert "Ambush 6, Knife +1 = 7" in player.screen
    player.do("enter")
    player.pick("Change the line-up", "More", "Evgeny puts the weapon away")
    player.do("artem/sambo evgeny enter enter").pick("Yes")
    assert "Evgeny wins: 6 against 5" in player.screen


def test_rule_24_people_join_and_leave_between_rounds_and_never_during_one(ward):
    player = Visitor(ward)
    player.do("artem/sambo evgeny/brawl enter nikita/wrestling")
    assert "This round is not over" in player.screen
    player.do("enter nikita/wrestling")
    player.pick("Join: Evgeny")
    player.do("artem/sambo evgeny/brawl enter enter")
    assert last_lineup(ward) == "artem vs evgeny nikita"
    player.pick("Change the line-up", "More", "Evgeny leaves")
    player.do("artem nikita enter")
    assert last_lineup(ward) == "artem vs nikita"


def test_the_next_pair_in_the_queue_just_scans_in(ward):
    player = Visitor(ward)
    player.do(f"{DUEL} nikita/wrestling knife#1 artur enter enter")
    assert "Nikita wins: 4+ against 0" in player.screen
    assert last_lineup(ward) == "nikita vs artur"


def test_rule_25_noncombat_skills_wait_until_the_fight_is_over(ward):
    player = Visitor(ward)
    player.do("artem/sambo nikita enter enter nikita/search")
    assert "Nikita is in a fight" in player.screen
    player.do("enter nikita/search")
    assert "Search: a non-combat skill It may be used now" in player.screen


def test_rule_25_only_a_combat_drug_works_in_a_fight(ward):
    player = Visitor(ward)
    player.do(f"{DUEL} stimulant#1 evgeny")
    assert "Evgeny is in a fight" in player.screen
    player.do("rush#1 evgeny enter enter artem evgeny enter")
    assert "Street brawl 2+, Adrenaline +2 = 4+" in player.screen
    assert ward.status("stimulant#1") == "valid"


def test_a_weapon_on_its_own_says_what_it_is(ward):
    player = Visitor(ward)
    player.do("crowbar#1")
    assert "Weapon: Crowbar power (wins ties), club, damage 3" in player.screen


def test_rule_26_an_interruption_cannot_be_interrupted_but_can_be_joined(ward):
    player = Visitor(ward)
    player.do("artem/sambo evgeny/brawl")
    player.pick("More", "interrupt an action: Artem")
    assert "The action is interrupted." in player.screen
    player.do("enter nikita")
    assert "Join: Artem" in player.screen
    player.do("artem")
    player.pick("More", "interrupt an action: Nikita")
    assert "An interruption cannot be interrupted" in player.screen
    assert len(ward.on_disk("round")) == 1


@pytest.mark.parametrize(
    ("fight", "ally", "answer", "lineup"),
    [
        (DUEL, "Evgeny", "Yes: Evgeny leaves", "artem vs varvara"),
        (DUEL, "Evgeny", "side by side", "artem vs evgeny varvara"),
        (FULL_SIDE, "Nikita", "Artur leaves instead", "evgeny vs nikita yuri varvara"),
        (FULL_SIDE, "Nikita", "stays out", "evgeny vs nikita artur yuri"),
    ],
)
def test_rule_27_defending_an_ally(ward, fight, ally, answer, lineup):
    player = Visitor(ward)
    player.do(f"{fight} varvara/wrestling")
    player.pick("Defend an ally")
    player.pick(ally)
    assert ("side by side" in player.screen) == (fight == DUEL)
    player.pick(answer)
    player.do(lineup.replace("vs", "") + " enter" * (1 + (len(lineup.split()) > 3)))
    assert (len(ward.on_disk("round")), last_lineup(ward)) == (2, lineup)


def test_rule_28_whoever_wants_to_stop_gets_the_head_start(ward):
    player = Visitor(ward)
    player.do(FULL_SIDE)
    player.pick("Run away: Evgeny")
    assert "will most likely be caught" in player.screen
    player.wait(3)
    assert "Run: Evgeny! Head start: 1 s" in player.screen
    player.wait(1)
    assert "The head start is over" in player.screen
    player.pick("Caught")
    assert "Fight!" in player.screen


def test_rule_29_an_interruption_a_defence_and_a_surround_apply_at_once(ward):
    player = Visitor(ward)
    player.do("artem/sambo evgeny/brawl nikita/wrestling knife#1")
    player.pick("Several against several", "Nikita", "More", "Nikita defends an ally")
    player.pick("Evgeny")
    player.pick("side by side")
    player.pick("More", "interrupt an action: Artem")
    assert "(4+) + 1 ally = 5+ against 5" in player.screen
    assert "The action is interrupted." in player.screen


def test_rule_30_a_fight_ends_by_itself_even_while_others_use_the_kiosk(ward):
    player = Visitor(ward)
    player.do(f"{DUEL} artur/search escape stimulant#1 evgeny")
    assert "Evgeny is in a fight" in player.screen
    player.wait(21)
    player.do("stimulant#1 evgeny enter")
    assert ward.effects("evgeny") == ["stimulant"]


def test_a_badge_and_enter_between_rounds_shows_health_and_fights_nobody(ward):
    player = Visitor(ward)
    player.do(f"{DUEL} evgeny enter")
    assert "health 4 of 5" in player.screen
    player.do("enter yuri enter")
    assert "Yuri health 3 of 3" in player.screen
    assert len(ward.on_disk("round")) == 1


@pytest.mark.parametrize(
    ("answer", "lineup"), [("A new fight", "artem vs nikita"), ("joins", "artem vs evgeny nikita")]
)
def test_an_outsider_after_one_of_the_fighters_is_asked_about(ward, answer, lineup):
    player = Visitor(ward)
    player.do(f"{DUEL} artem/sambo nikita/wrestling")
    player.pick(answer)
    player.do("enter" if answer == "A new fight" else "evgeny enter enter")
    assert last_lineup(ward) == lineup


def test_an_anonymous_fighter_changes_cards_by_showing_the_old_one_first(ward):
    player = Visitor(ward)
    player.do("brawl#1 brawl#2 enter brawl#1 sambo#1 down enter enter")
    assert "Fighter 1 wins: 5 against 2+" in player.screen


def test_rule_25_a_badge_after_a_noncombat_card_asks_about_its_target(ward):
    player = Visitor(ward)
    player.do(f"{DUEL} artur/search evgeny")
    assert "Evgeny is in a fight" in player.screen
    player.do("yuri")
    assert "Yuri is not in a fight" in player.screen
    player.do("nikita/wrestling enter")
    assert "Artur: Search does not work" in player.screen


def test_a_weapon_shown_first_is_kept_and_asked_about(ward):
    player = Visitor(ward).do("knife#1 artur nikita/knifework")
    assert ("Knife: whose is it?" in player.screen, player.marked) == (True, None)
    player.pick("Nikita")
    assert lineups(ward) == ["artur vs nikita+knife"]
