import pytest

from tests.kiosk.driving import kiosk

DUEL = "artem/sambo evgeny/brawl enter enter"
FULL_SIDE = "evgeny/brawl nikita artur yuri enter enter"


def last_lineup(ward):
    sides = ward.on_disk("round")[-1].sides
    return " vs ".join(" ".join(f.character for f in side.fighters) for side in sides)


async def test_the_same_cards_fight_again_in_one_key_until_someone_falls(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo nikita enter enter f5 enter f5 enter")
        assert "Nikita takes 1 damage and is incapacitated" in player.screen
        await player.do("f5")
    assert (len(ward.on_disk("round")), ward.health("nikita")) == (3, 0)


async def test_a_card_or_a_weapon_can_be_changed_between_rounds(ward):
    async with kiosk(ward) as player:
        await player.do(f"{DUEL} evgeny ambush#1 knife#1 enter enter")
        assert "Ambush 6, Knife +1 = 7" in player.screen
        await player.do("enter")
        await player.pick("Change cards")
        await player.pick("Evgeny puts the weapon away")
        await player.do("enter enter")
        assert "Evgeny wins: 6 against 5" in player.screen


async def test_rule_24_people_join_and_leave_between_rounds_and_never_during_one(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo evgeny/brawl enter nikita/wrestling")
        assert "Nobody joins until this round is over" in player.screen
        await player.do("enter nikita/wrestling")
        await player.pick("Join: Evgeny")
        await player.do("enter enter")
        assert last_lineup(ward) == "artem vs evgeny nikita"
        await player.pick("Change cards")
        await player.pick("Evgeny leaves")
        await player.do("enter")
        assert last_lineup(ward) == "artem vs nikita"


async def test_the_next_pair_in_the_queue_just_scans_in(ward):
    async with kiosk(ward) as player:
        await player.do(f"{DUEL} nikita/wrestling knife#1 artur enter")
        assert "Nikita wins: 4+ against 0" in player.screen
    assert last_lineup(ward) == "nikita vs artur"


async def test_rule_25_noncombat_skills_wait_until_the_fight_is_over(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo nikita enter enter nikita/search")
        assert "Nikita is in a fight" in player.screen
        await player.do("enter nikita/search")
        assert "Search: a non-combat skill It may be used now" in player.screen


async def test_rule_25_only_a_combat_drug_works_in_a_fight(ward):
    async with kiosk(ward) as player:
        await player.do(f"{DUEL} stimulant#1 evgeny")
        assert "Evgeny is in a fight" in player.screen
        await player.do("rush#1 evgeny enter enter f5")
        assert "Street brawl 2+, Adrenaline +2 = 4+" in player.screen
    assert ward.status("stimulant#1") == "valid"


async def test_a_weapon_on_its_own_says_what_it_is(ward):
    async with kiosk(ward) as player:
        await player.do("crowbar#1")
        assert "Weapon: Crowbar power +, club, damage 3 It may be used now" in player.screen


async def test_rule_26_an_interruption_cannot_be_interrupted_but_can_be_joined(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo evgeny/brawl")
        await player.pick("Artem interrupts")
        assert "The action is interrupted." in player.screen
        await player.do("enter nikita")
        assert "Join: Artem" in player.screen
        await player.do("artem")
        await player.pick("Nikita interrupts")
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
async def test_rule_27_defending_an_ally(ward, fight, ally, answer, lineup):
    async with kiosk(ward) as player:
        await player.do(f"{fight} varvara/wrestling")
        await player.pick("Defend an ally")
        await player.pick(ally)
        assert ("side by side" in player.screen) == (fight == DUEL)
        await player.pick(answer)
        await player.do("enter")
    assert (len(ward.on_disk("round")), last_lineup(ward)) == (2, lineup)


async def test_rule_28_whoever_wants_to_stop_gets_the_head_start(ward):
    async with kiosk(ward) as player:
        await player.do(FULL_SIDE)
        await player.pick("Run away: Evgeny")
        assert "will most likely be caught" in player.screen
        await player.wait(3)
        assert "Run: Evgeny! Head start: 1 s" in player.screen
        await player.wait(1)
        assert "The head start is over" in player.screen
        await player.pick("Caught")
        assert "Resolve the round" in player.screen


async def test_rule_29_an_interruption_a_defence_and_a_surround_apply_at_once(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo evgeny/brawl nikita/wrestling knife#1")
        await player.pick("Nikita defends an ally")
        await player.pick("Evgeny")
        await player.pick("side by side")
        await player.pick("Artem interrupts")
        assert "(4+) + 1 ally = 5+ against 5" in player.screen
        assert "The action is interrupted." in player.screen


async def test_rule_30_a_fight_ends_by_itself_even_while_others_use_the_kiosk(ward):
    async with kiosk(ward) as player:
        await player.do(f"{DUEL} artur/search escape stimulant#1 evgeny")
        assert "Evgeny is in a fight" in player.screen
        await player.wait(21)
        await player.do("stimulant#1 evgeny enter")
    assert ward.effects("evgeny") == ["stimulant"]


async def test_a_badge_and_enter_between_rounds_shows_health_and_fights_nobody(ward):
    async with kiosk(ward) as player:
        await player.do(f"{DUEL} evgeny enter")
        assert "health 4 of 5" in player.screen
        await player.do("enter yuri enter")
        assert "Yuri health 3 of 3" in player.screen
    assert len(ward.on_disk("round")) == 1


@pytest.mark.parametrize(
    ("answer", "lineup"), [("A new fight", "artem vs nikita"), ("joins", "artem vs evgeny nikita")]
)
async def test_an_outsider_after_one_of_the_fighters_is_asked_about(ward, answer, lineup):
    async with kiosk(ward) as player:
        await player.do(f"{DUEL} artem/sambo nikita/wrestling")
        await player.pick(answer)
        await player.do("enter")
    assert last_lineup(ward) == lineup


async def test_an_anonymous_fighter_changes_cards_by_showing_the_old_one_first(ward):
    async with kiosk(ward) as player:
        await player.do("brawl#1 brawl#2 enter brawl#1 sambo#1 enter enter")
        assert "Fighter 1 wins: 5 against 2+" in player.screen


async def test_rule_25_a_badge_after_a_noncombat_card_asks_about_its_target(ward):
    async with kiosk(ward) as player:
        await player.do(f"{DUEL} artur/search evgeny")
        assert "Evgeny is in a fight" in player.screen
        await player.do("yuri")
        assert "Yuri is not in a fight" in player.screen
        await player.do("nikita/wrestling enter")
        assert "Artur: illegal card, Search" in player.screen


async def test_a_weapon_shown_too_early_is_not_dropped_silently(ward):
    async with kiosk(ward) as player:
        await player.do("knife#1 nikita/knifework")
        assert "Knife is not counted" in player.screen
        assert player.sounds == [True, False]
