"""Rules 56 to 61 at the kiosk, where none may give a secret away."""

import pytest

from terminal.gamefiles import load_game
from tests.kiosk.visiting import Visitor
from tests.tables import Table
from tests.ward import Ward

TABLES = {
    "skills": """
        name,type,power,weapon,question,effect
        jab,,3,,,
        hook,,1,,,
        sew,noncombat,,blade,Is there light?,stitched
    """,
    "weapons": "name,tags,firearm,effect,uses,shot_damage\nknife,blade,,,,\ntaser,,yes,stunned,1,0",
    "effects": "name,duration,blocks,power,health\nstunned,5,all,,\nstitched,,,,+1\nsick,30,,-1,",
    "drugs": """
        name,duration,power,changes,target,otherwise,looks_like,extra_health,until
        shield,,,,,,,2,fought
        rage,30,,damage +1,,,
        chalk,,,,,,rage
        serum,30,+1,,gene,sick,
        salts,,,,health < 2,,
    """,
}


@pytest.fixture
def kiosk(cli, tmp_path_factory):
    def open_with(traits="gene"):
        folder = tmp_path_factory.mktemp("kiosk")
        cast = f'name,traits,skills,firearms\nann,{traits},"jab, sew",taser\nbob,gene,hook,'
        table = Table(cli, folder, characters=cast, **TABLES)
        return Visitor(Ward(folder / "data", load_game(table.folder).game))

    return open_with


def screens_after(player, label):
    """All that players see of a dose, of its taker's own screen, and of a duel."""
    steps = (
        f"{label} private/ann",
        "enter",
        "esc private/ann enter",
        "esc +30 +30 ann/jab bob/hook enter",
        "enter",
    )
    return [player.do(it).screen for it in steps]


def test_rule_58_the_screens_are_the_same_whichever_way_a_branch_went(kiosk):
    lucky, unlucky = kiosk("gene"), kiosk("")
    assert screens_after(lucky, "serum#1") == screens_after(unlucky, "serum#1")
    assert [it.ward.effects("ann") for it in (lucky, unlucky)] == [["serum"], ["sick"]]


def test_rule_59_the_damage_shown_gives_no_fake_away(kiosk):
    real, fake = kiosk(), kiosk()
    assert screens_after(real, "rage#1") == screens_after(fake, "chalk#1")
    assert [it.ward.health("bob") for it in (real, fake)] == [1, 2]


def test_rule_56_a_public_refusal_tells_no_health(kiosk):
    player = kiosk().do("salts#1 private/ann bob").pick("does not resist")
    assert "A condition is not met" in player.screen


def test_rule_56_a_non_combat_card_asks_for_its_weapon_and_its_question(kiosk):
    player = kiosk()
    player.ward.change_health("bob", -1)
    assert "Show the weapon" in player.do("ann/sew bob").screen
    player.do("knife#1").pick("does not resist", "No")
    assert (player.ward.health("bob"), "only on a yes" in player.screen) == (2, True)
    player.pick("Yes")
    assert player.ward.health("bob") == 3


def test_rule_57_armour_for_one_round_takes_that_rounds_blow(kiosk):
    player = kiosk()
    player.ward.use("shield#1", "bob")
    player.do("ann/jab bob/hook enter +5 enter")
    assert (player.ward.health("bob"), player.ward.effects("bob")) == (3, [])


def test_rule_60_a_stunner_stuns_and_runs_out(kiosk):
    player = kiosk().do("private/ann taser#1 bob").pick("shoots")
    assert "1 shot left" in player.screen
    player.pick("Hit")
    assert "bob: stunned (cannot act, for 5 min)" in player.screen
    assert "no shots are left" in player.do("esc private/ann taser#1 bob").pick("shoots").screen


def test_rule_61_the_desk_gives_an_effect_to_many(kiosk):
    player = kiosk("").do("master").pick("Characters", "for many", "gene", "Give", "sick")
    assert [player.ward.effects(it) for it in ("ann", "bob")] == [[], ["sick"]]
