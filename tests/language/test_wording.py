"""What a master and the players read of conditions, effects and doses."""

import shlex

import pytest

from terminal.wording import say
from terminal.wording.effects import on_card
from tests.tables import time_of

EFFECTS = """
    name,duration,target,then,cures,otherwise,when
    Gagged,2,,,,,
    Dying,15,,,,,
    Plague,15,,,,,
    Cut,15,,,,,hit
    Killed,,Dying,,,,
    Struck,,,"Dying, fake, Gamble",,,
    Gamble,,chance 50%,Plague,,nothing,
    Repaired,,"medic, armour = 0",,"tea, fake, Plague, Dying",,
    Stitched,,Cut,,Cut,,
    Odd,,not armour = 0 or not health < 2,,,,
"""
SKILLS = """
    name,type,effect,trait,weapon
    kill,noncombat,Killed,,
    strike,noncombat,Struck,,k1 or club
    bet,noncombat,Gamble,,unarmed
    repair,noncombat,Repaired,,
    stitch,noncombat,Stitched,Gagged,
"""


@pytest.fixture
def game(table):
    table.write(
        effects=EFFECTS,
        skills=SKILLS,
        weapons="id,name,tags,firearm\nk1,Knife,,\nbat,Bat,club,\npistol,Pistol,,yes",
        drugs="name,duration,copies,looks_like,extra_health\ntea,10,5,,\nfake,10,1,tea,\nmail,,1,,5",
    )
    return table


def said(table, line):
    answer = table.run(*shlex.split(line), "--at", time_of(0))
    return (answer.out + answer.err).strip()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "kill",
            "“Killed” cannot be given. Whoever gets it must meet this condition: under “Dying”.",
        ),
        ("stitch", "“stitch” cannot be used. Its user must meet this condition: under “Gagged”."),
        ("strike", "“strike” cannot be used. Its user must be holding: Knife or club."),
        ("bet --with bat", "“bet” cannot be used with a weapon."),
        ("repair --lang ru", "Не выполнено условие для получателя: medic, брони не осталось."),
        ("kill --to cid", "--to can be given only once."),
        ("kill --by cid --lang ru", "--by можно указать только один раз."),
    ],
)
def test_a_refusal_says_what_is_needed(game, line, words):
    assert words in said(game, f"skill {line} --by ann --to bob")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Struck", "Struck (then: Dying)"),
        ("Gamble", "Gamble; works only if: a 50% chance comes up"),
        ("Repaired", "Repaired (cures: tea, Dying); only if: medic, no armour left"),
        ("Stitched", "Stitched (cures: Cut); only for: under “Cut”"),
        ("Odd", "Odd; only if: some armour left or health 2 or more"),
    ],
)
def test_a_card_names_what_it_cures_and_starts_but_no_secret(game, row, words):
    assert say(on_card(game.game, game.game.effects[row]), "en") == words


def test_a_shot_tells_the_damage_dealt_and_not_what_got_through(game):
    game.at(0, "effect bob --give mail")
    assert "(damage dealt: bob 2)" in said(game, "shoot ann pistol bob")
    assert game.status(0, "bob", "health") == 3
    game.at(0, "health bob --wound 1")
    assert "(health: bob -1)" in game.run("log").out


@pytest.mark.parametrize("cell", ["tea x3", "tea, Tea, tea", "tea, tea х2"])
def test_a_character_may_start_with_several_doses(table, cell):
    table.write(characters=f'name,effects\nann,"{cell}"')
    table.at(0, "start")
    assert said(table, "status ann").splitlines()[1:] == ["tea: 10 min more (×3)"]


@pytest.mark.parametrize(("cell", "is_error"), [("tea x99", False), ("tea x99, tea", True)])
def test_the_starting_doses_have_a_limit(table, cell, is_error):
    table.write(characters=f'name,effects\nann,"{cell}"')
    assert ("at most 99 doses" in table.run("check").out) == is_error


def test_a_misspelt_count_gives_nothing_to_everyone(game):
    assert "has the trait “tyop”" in said(game, "effect --all --give tea --where 'not tyop x1'")
    assert game.at(0, "effect --all --give tea --where 'not tea x1'")["everyone"]


def test_a_drug_with_one_label_needs_no_number(game):
    assert game.at(0, "drug mail --use --to bob")["used"]
    assert said(game, "drug tea --use --to bob") == "Which “tea”? Name one card, such as tea#1."
