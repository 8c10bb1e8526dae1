"""What is marked, offered and shown first is what a stranger would want."""

from dataclasses import replace
from itertools import pairwise, permutations

import pytest

from terminal.referee.skills import Attempt
from terminal.rules.refusal import Refusal
from tests.kiosk.driving import kiosk, rows_of
from tests.kiosk.street import STREET
from tests.kiosk.visiting import Visitor, lineups
from tests.ward import GAME, Ward


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path, STREET)


def test_a_dose_meant_for_the_dead_is_not_taken_by_its_giver(ward, player):
    ward.change_health("artur", -3)
    player.do("+601 morphine#2 private/artem artur")
    assert (player.marked, player.options) == (None, ["Done"])
    assert "Artur is dead" in player.do("+7.5").screen
    player.do("down enter")
    assert ward.on_disk("dose") == []


@pytest.mark.parametrize(
    ("keys", "ally"), [("down", "artur"), ("down down", "yuri"), ("up", "nikita")]
)
def test_two_against_two_asks_who_is_with_the_first(ward, player, keys, ally):
    player.do("artem/sambo artur/brawl yuri/pack nikita/wrestling up enter")
    assert ("Who is with Artem?" in player.screen, player.marked) == (True, None)
    player.do(f"{keys} enter +61")
    assert ward.on_disk("battle")[0].fighters[0] == ("artem", ally)


@pytest.mark.parametrize(
    "cards", [*permutations(("pistol#1", "private/evgeny", "nikita"))], ids=" ".join
)
def test_a_shot_is_offered_in_any_order(ward, player, cards):
    assert player.do(" ".join(cards)).marked == "Evgeny shoots at Nikita"
    player.do("enter").pick("Hit: Nikita")
    assert [(it.shooter, it.hit) for it in ward.on_disk("shot")] == [("evgeny", "nikita")]


def test_with_badges_alone_it_is_offered_once_the_firearm_has_a_holder(tmp_path):
    player = Visitor(Ward(tmp_path, GAME)).do("pistol#1 evgeny nikita").pick("Evgeny")
    assert ("Evgeny shoots at Nikita" in player.options, lineups(player.ward)) == (True, [])


def test_only_confirm_is_guarded_against_mashing(ward, player):
    player.do("yuri/pack artur/brawl enter enter mash")
    player.station.press(player.station.frame().options[1][1])
    assert len(lineups(ward)) == 2


def test_a_card_with_no_owner_and_no_user_spends_nothing(ward, player):
    assert "show your private card" in player.do("rite#1").screen
    player.do("enter")
    with pytest.raises(Refusal) as refused:
        ward.referee.skills.use(Attempt(ward.card("rite#1")))
    assert (refused.value.code, ward.journal.events) == ("needs_user", [])


def test_a_failed_target_is_told_in_a_sentence(player):
    player.do("salts#1 private/artem nikita").pick("does not resist")
    assert "must meet this condition: down" in player.screen


async def test_the_russian_keys_are_told_apart_at_72_columns(ward):
    async with kiosk(ward, size=(72, 20), language="ru") as player:
        for step in ["artem/sambo", "artur/brawl", "yuri/pack", "escape", "tea#1", "private/yuri"]:
            await player.do(step)
            keys = sorted(
                (it for it in player.buttons if it.touch[0] != "option"), key=lambda it: it.region.x
            )
            names = [str(it.label).splitlines()[0] for it in keys]
            row = rows_of(player.app)[-2]
            gaps = [row.index(two) - row.index(one) - len(one) for one, two in pairwise(names)]
            assert min(gaps, default=2) >= 2, row


async def test_a_long_verdict_keeps_its_sum_and_loses_its_flavour(tmp_path):
    wordy = replace(STREET.skills["sambo"], special="A throw of great beauty. " * 12)
    ward = Ward(tmp_path, replace(STREET, skills=STREET.skills | {"sambo": wordy}))
    async with kiosk(ward, size=(72, 20)) as player:
        await player.do("artem/sambo nikita/knifework knife#1 enter enter")
        assert "Knife work 3, Knife +1" in player.screen
        assert player.screen.count("great beauty") < 12
