"""What `check` says of effects, and words that a game may use as its own."""

import pytest

from terminal.gamefiles import limits
from tests.tables import Table

PEOPLE = "name,traits\nann,medic"
LONG = "name,duration,then\n" + "".join(f"e{n},1,e{n + 1}\n" for n in range(3000)) + "e3000,,"
BRANCHING = "name,then\n" + "".join(
    f'a{n},"a{n + 1}, b{n + 1}"\nb{n},"a{n + 1}, b{n + 1}"\n' for n in range(40)
)


@pytest.mark.parametrize(
    ("tables", "level", "cell", "words"),
    [
        (
            {"effects": "name,then\nstun,dazd\ndazed,"},
            "error",
            ("effects.csv", 2, "then"),
            "“dazed”?",
        ),
        ({"effects": "name,then\na,b\nb,a"}, "error", ("effects.csv", 2, "then"), "a → b → a"),
        ({"drugs": "name,then\ntea,tea"}, "error", ("drugs.csv", 2, "then"), "tea → tea"),
        (
            {"effects": "name,power,then\na,1,b\nb,,"},
            "warning",
            ("effects.csv", 2, "then"),
            "a duration",
        ),
        ({"effects": "name,state\na,stable"}, "warning", ("effects.csv", 2, "state"), "bleed_out"),
        (
            {"effects": "name,target\nbandage,down\nrope,", "rules": "bleed_out = 10"},
            "warning",
            ("effects.csv", 2, "target"),
            "“stable”",
        ),
        (
            {"skills": "id,name,power\naid,First aid,1\n,first aid,2"},
            "warning",
            ("skills.csv", 3, "name"),
            "also the name in skills.csv, row 2, but a cell that says it means row 3",
        ),
        ({"effects": "name,blocks\na,dance"}, "error", ("effects.csv", 2, "blocks"), "shoot"),
        ({"effects": "name,when\na,medic"}, "error", ("effects.csv", 2, "when"), "unhurt"),
        ({"effects": "name,when\na,not down"}, "error", ("effects.csv", 2, "when"), "unhurt"),
        (
            {"effects": "name,target\na,not medik"},
            "warning",
            ("effects.csv", 2, "target"),
            "“medic”?",
        ),
        (
            {"effects": "name,target\na,wunded"},
            "warning",
            ("effects.csv", 2, "target"),
            "“wounded”?",
        ),
        ({"effects": "name\ntea"}, "error", ("effects.csv", 2, "name"), "duplicate"),
        ({"effects": "name,when\na,dead"}, "warning", ("effects.csv", 2, "when"), "never hold"),
        ({"effects": "name,target\na,dead"}, "warning", ("effects.csv", 2, "target"), "never hold"),
        (
            {"effects": "name,gives\na,helpless"},
            "warning",
            ("effects.csv", 2, "gives"),
            "own trait",
        ),
        (
            {"drugs": "name,blocks,duration\na,all,0"},
            "warning",
            ("drugs.csv", 2, "duration"),
            "at once",
        ),
        ({"drugs": "name,state\na,solid"}, "error", ("drugs.csv", 2, "state"), "heading with #"),
        (
            {"drugs": "name,feels,looks_like\na,Warm.,\nb,,a"},
            "warning",
            ("drugs.csv", 3, "feels"),
            "can tell",
        ),
        (
            {"skills": "name,power,actions\nbox,1,disram"},
            "warning",
            ("skills.csv", 2, "actions"),
            "“disarm”?",
        ),
        (
            {"skills": "name,power,actions\nbox,1,tea"},
            "warning",
            ("skills.csv", 2, "actions"),
            "For a drug",
        ),
        ({"effects": LONG}, "error", ("effects.csv", 3002 - limits.CHAIN, "then"), "too long"),
        ({"effects": BRANCHING + "a40,\nb40,"}, "error", ("effects.csv", 70, "then"), "too long"),
        (
            {"effects": "name\nknock out", "skills": "name,power,actions\nbox,1,knockout"},
            "warning",
            ("skills.csv", 2, "actions"),
            "“knock out”?",
        ),
        (
            {"effects": "name\nbandage", "skills": "name,type,effect\naid,noncombat,bandge"},
            "error",
            ("skills.csv", 2, "effect"),
            "“bandage”?",
        ),
        (
            {"skills": "name,power,Effect\nbox,1,Makes the loser dizzy."},
            "warning",
            ("skills.csv", 2, "Effect"),
            "start its heading with #",
        ),
        (
            {"skills": 'name,power,bonus,bonus_when\nbox,1,1,"armed, medic"'},
            "error",
            ("skills.csv", 2, "bonus_when"),
            "Weapons and traits",
        ),
    ],
)
def test_a_mistake_is_named_with_its_cell_and_a_fix(cli, tmp_path, tables, level, cell, words):
    table = Table(cli, tmp_path, **{"characters": PEOPLE, "drugs": "name\ntea"} | tables)
    [problem] = table.problems()
    assert (problem["level"], problem["file"], problem["row"], problem["column"]) == (level, *cell)
    assert words in problem["message"]


def test_a_games_own_words_stay_its_own(cli, tmp_path):
    table = Table(
        cli,
        tmp_path,
        characters='name,traits\nann,"wounded, not afraid"\nbob,\ndead,',
        weapons="name\nattacking",
        skills="""
            name,type,power,trait,bonus,bonus_when,effect
            limp,,1,"wounded, not afraid",1,attacking,
            identify,noncombat,,,,,identify
        """,
        effects="name,health\nidentify,-1",
    )
    assert [it["column"] for it in table.problems()] == ["traits"]
    table.at(0, "skill identify --by bob")
    assert table.status(0, "bob", "health") == 2
    sides = table.at(1, "fight ann limp vs bob limp attacking")["sides"]
    assert [side["power"] for side in sides] == ["2", None]
