"""Rule 56: the language, and what it refuses."""

import pytest


def who_meets(table, condition):
    table.write(effects="name,duration\nmark,0")
    return table.at(1, f"effect --all --give mark --where '{condition}'").get("everyone")


@pytest.mark.parametrize(
    ("condition", "who"),
    [
        ("medic or nurse", ["ann", "bob"]),
        ("medic or nurse, not wounded", ["ann"]),
        ("not medic or wounded", ["bob", "cid"]),
        ("Medic ИЛИ android, не ранен", ["ann", "cid"]),
        ("hit or miss or android", ["ann", "cid"]),
        ("health<3", ["bob"]),
        ("здоровье ≥ 3, броня = 0", ["ann", "cid"]),
        ("Tea", ["cid"]),
        ("tea x2", ["cid"]),
        ("tea х3", None),
        ("at nowhere", None),
    ],
)
def test_rule_56_terms(table, condition, who):
    for line in ("health bob --wound 1", "effect cid --give tea", "effect cid --give tea"):
        table.at(0, line)
    assert who_meets(table, condition) == who


@pytest.mark.parametrize(
    ("column", "cell", "mend"),
    [
        ("target", "medic or", "on each side"),
        ("target", "(medic or nurse)", "Brackets"),
        ("target", "medic and nurse", "write a comma"),
        ("target", "health < many", "whole number"),
        ("target", "power > 2", "health or armour"),
        ("target", "chance 30%", "otherwise"),
        ("target", "hit", "only in “when” and “until”"),
        ("target", "tea x0", "Count from 1"),
        ("target", " or ".join(["medic"] * 101), "limit is 100"),
        ("when", "not hit", "cannot follow"),
        ("when", "hit by blades", "Did you mean “blade”?"),
        ("when", "hit with blade", "hit by blade"),
        ("target", "30%", "chance 30%"),
        ("until", "at bar", "no terminal"),
        ("until", "self", "giver_trait"),
        ("otherwise", "row", "lead back"),
        ("changes", "health +2", "full health +2"),
        ("changes", "damage +1.5", "whole number"),
    ],
)
def test_rule_56_a_fault_is_an_error_with_its_cell_and_a_mend(table, column, cell, mend):
    table.write(effects=f"name,{column}\nrow,{cell}")
    [error] = [it for it in table.problems() if it["level"] == "error"]
    assert (error["file"], error["row"], error["column"]) == ("effects.csv", 2, column)
    assert mend in error["message"]


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("drugs", "name,target\nrow,medic or medik", "target"),
        ("drugs", "name,duration,until\nrow,5,medik", "until"),
        ("drugs", "name,state,gives\nrow,dead,ghost", "gives"),
        ("drugs", "name,otherwise\nrow,nothing", "otherwise"),
        ("drugs", "name,feels,until\nrow,Odd.,hit", "until"),
        ("effects", "name,when,target\nrow,wounded,medic", "target"),
        ("skills", "name,type,opponent_trait\nrow,noncombat,medic", "opponent_trait"),
        ("skills", "name,type,actions\nrow,noncombat,disarm", "actions"),
        ("weapons", "name,uses,firearm\nrow,3,\npistol,,yes", "uses"),
    ],
)
def test_a_cell_that_would_be_ignored_is_a_warning(table, name, text, column):
    table.write(**{name: text})
    assert [(it["level"], it["column"]) for it in table.problems()] == [("warning", column)]


def test_rule_56_self_and_at(table):
    table.write(drugs="name,copies,giver_trait,target\npill,9,self or medic,at ward")
    doses = (
        "--to bob --name ward",
        "--to bob --by ann --name ward",
        "--to bob --by cid --name ward",
        "--to bob",
    )
    refusals = [table.refusal(0, f"drug pill#{n} --use {it}") for n, it in enumerate(doses, 1)]
    assert refusals == [None, None, "giver_trait", "target"]


def test_rule_56_in_a_refusal_a_fake_counts_as_what_it_looks_like(table):
    table.write(
        drugs="name,duration,delay,looks_like\ntea,10,,\nfake,,30,tea",
        skills="name,power,trait\ncalm,5,tea",
    )
    table.at(0, "drug fake#1 --use --to bob")
    assert [table.at(it, "fight bob calm vs cid --record")["result"] for it in (9, 10)] == [
        "side_1",
        "side_2",
    ]
    assert table.sync(table.other("gate"))["doubts"] == []


def test_rule_56_a_skill_works_in_the_state_that_it_asks_for(table):
    table.write(
        effects="name,blocks,cures,health\ncuffs,all,,\nfree,,cuffs,\nrally,,,+1",
        skills="name,type,trait,effect\nslip,noncombat,cuffs,free\nrally,noncombat,down,rally",
    )
    table.at(0, "effect bob --give cuffs")
    table.at(0, "health bob --wound 3")
    assert [table.refusal(0, f"skill {it} --by bob") for it in ("slip", "rally")] == [
        "incapacitated",
        "blocked",
    ]
    table.at(1, "health bob --heal 1")
    table.at(1, "skill slip --by bob")
    table.at(2, "health bob --wound 1")
    table.at(2, "skill rally --by bob")
    assert table.status(2, "bob", "health", "effects") == (1, [])


def test_rule_56_a_non_combat_cards_weapon_and_question_bind(table):
    table.write(skills="name,type,weapon,question\ncut,noncombat,blade,Is there light?")
    tries = ("", "--with pistol", "--with knife --no", "--with knife")
    assert [table.refusal(0, f"skill cut --by ann {it}") for it in tries] == [
        "weapon",
        "weapon",
        "question",
        None,
    ]
