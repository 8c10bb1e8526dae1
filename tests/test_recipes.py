"""The recipes of both guides, read from the page and played."""

import csv
import io
import re
from shlex import quote

import pytest

from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.keywords import TABLES
from tests.tables import Table, time_of

RECIPES = 20
PLAYS = []
EXTRAS = ("ann", "bob", "cid")


def recipe(play):
    PLAYS.append(play)
    return play


def recipes_in(guide):
    text = (DEMO_EDITIONS["en"] / guide).read_text(encoding="utf-8")
    chapter = re.search(r"(?ms)^## (Recipes|Рецепты)$(.*?)^## ", text)[2]
    return chapter.split("\n### ")[1:]


def tables_of(page):
    tables = {}
    for name, lines in re.findall(r"(?m)^`(\w+)`\n\n((?:\|.*\n)+)", page):
        header, _, *rows = (
            [it.strip() for it in line.split("|")[1:-1]] for line in lines.splitlines()
        )
        out = io.StringIO()
        csv.writer(out).writerows([header, *rows])
        tables[TABLES.meaning(name)] = out.getvalue()
    return tables


@pytest.mark.parametrize("guide", ["README.md", "README.ru.md"])
@pytest.mark.parametrize("number", range(RECIPES))
def test_a_recipe_does_what_it_says(cli, tmp_path, guide, number):
    pages = recipes_in(guide)
    assert len(pages) == len(PLAYS) == RECIPES
    rules = "".join(re.findall(r"(?s)```toml\n(.*?)```", pages[number]))
    tables = {"drugs": "name\nTea", "characters": "name\n"} | tables_of(pages[number])
    tables["characters"] += "\n".join(EXTRAS)
    table = Table(cli, tmp_path, rules, **tables)
    assert table.problems() == []
    game = table.game
    skills, drugs = ([quote(f"{id}#1") for id in it] for it in (game.skills, game.drugs))
    PLAYS[number](table, skills, drugs, list(game.effects))


def power(table, minute, who):
    return table.at(minute, f"fight {who} vs cid")["sides"][0]["power"]


@recipe
def knock_out(table, skills, _, effects):
    table.at(0, f"fight ann {skills[0]} vs bob --record --act {quote(effects[0])}")
    assert table.refusal(0.9, "fight bob vs cid") == "blocked"
    assert [power(table, minute, "bob") for minute in (1, 10.9, 11)] == ["-1", "-1", "0"]
    assert table.status(11, "bob", "health") == 3


@recipe
def handcuffs(table, skills, _, effects):
    table.at(0, f"fight ann {skills[0]} vs bob --record --act {quote(effects[0])}")
    assert table.refusal(600, f"skill {skills[1]} --by bob") == "blocked"
    assert table.refusal(600, f"skill {skills[1]} --by cid --to ann") == "target"
    assert table.at(600, f"skill {skills[1]} --by cid --to bob")["used"]
    assert power(table, 600, "bob") == "0"


@recipe
def vest(table, _, drugs, __):
    table.write(skills="name,power,damage\nhit,9,3")
    table.at(0, f"drug {drugs[0]} --use --to bob")
    assert table.status(500, "bob", "extra_health") == 2
    table.at(500, "fight ann hit vs bob --record")
    assert table.status(500, "bob", "health", "extra_health") == (2, 0)


@recipe
def penalty(table, *_):
    table.at(1, "health bob --wound 1")
    table.at(500, "health bob --heal 1")
    assert [power(table, minute, "bob") for minute in (0, 1, 499, 500)] == ["0", "-1", "-1", "0"]


@recipe
def first_aid(table, skills, *_):
    assert table.refusal(0, f"skill {skills[0]} --by ann --to bob") == "target"
    table.at(0, "health bob --wound 3")
    assert table.status(9, "bob", "dies_at") == time_of(10)
    table.at(9, f"skill {skills[0]} --by ann --to bob")
    assert table.status(38, "bob", "state", "dies_at") == ("down", None)
    assert [table.status(minute, "bob", "state") for minute in (48.9, 49)] == ["down", "dead"]


@recipe
def finishing_blow(table, skills, *_):
    assert table.refusal(0, f"skill {skills[0]} --by ann --to bob") == "target"
    table.at(0, "health bob --wound 3")
    table.at(1, f"skill {skills[0]} --by ann --to bob")
    assert table.status(1, "bob", "state") == "dead"


@recipe
def crash(table, _, drugs, __):
    table.at(0, f"drug {drugs[0]} --use --to bob")
    assert [power(table, minute, "bob") for minute in (14, 15, 24, 25)] == ["1", "-1", "-1", "0"]


@recipe
def poison(table, _, drugs, effects):
    table.at(0, f"drug {drugs[1]} --use --to bob")
    assert (power(table, 14, "bob"), table.status(14, "bob", "feels")) == ("1", [])
    assert table.status(15, "bob", "health", "effects") == (2, effects[:1])
    assert table.status(25, "bob", "state") == "down"
    table.at(20, f"drug {drugs[2]} --use --to bob")
    assert table.status(25, "bob", "health", "effects") == (2, [])


@recipe
def once_a_game(table, skills, *_):
    assert table.at(0, f"fight ann {skills[0]} vs bob --record")["damage"] == 2
    again = table.at(600, f"fight ann {skills[0]} vs bob")
    assert (again["result"], again["sides"][0]["fighters"][0]["illegal"]) == ("side_2", ["used_up"])


@recipe
def chemist(table, skills, drugs, _):
    real, fake = table.game.drugs
    assert table.at(0, f"skill {skills[0]} --by ann --to {drugs[1]}")["reveals"] == {"drug": fake}
    assert table.refusal(9, f"skill {skills[0]} --by ann --to {drugs[0]}") == "resting"
    assert table.at(10, f"skill {skills[0]} --by ann --to {drugs[0]}")["reveals"] == {"drug": real}


def first(rows):
    return quote(next(iter(rows)))


def armed(table):
    """Trains Ann with the recipe's firearm, and gives its id."""
    gun = next(iter(table.game.weapons))
    table.write(characters=f"name,firearms\nann,{gun}\nbob\ncid")
    return quote(gun)


@recipe
def stunner(table, *_):
    gun = armed(table)
    table.at(0, f"shoot ann {gun}#1 cid --miss")
    assert table.at(0, f"shoot ann {gun}#1 bob --hit bob")["damage"] == 0
    assert table.refusal(1.9, "fight bob vs cid") == "blocked"
    assert table.status(1, "cid", "effects") == []
    assert table.status(2, "bob", "health", "effects") == (3, [])


@recipe
def poisoned_blade(table, *_):
    table.write(skills="name,power\nstab,9")
    table.at(0, f"fight ann stab {first(table.game.weapons)} vs bob --record")
    table.at(0, "fight ann stab vs cid --record")
    assert [table.status(minute, "bob", "health") for minute in (4.9, 5)] == [2, 0]
    assert table.status(5, "cid", "health") == 2


@recipe
def spell(table, skills, *_):
    table.write(weapons="name,power\naxe,9")
    for who in ("ann", "bob"):
        table.at(0, f"skill {skills[0]} --by cid --to {who}")
    table.at(5, "fight ann axe vs bob --record")
    assert [power(table, minute, "bob") for minute in (4, 5)] == ["2", "0"]
    assert [power(table, minute, "ann") for minute in (29, 30)] == ["2", "0"]


@recipe
def implant(table, *_):
    owner = first(table.game.characters)
    for minute, who in ((0, owner), (0, "bob"), (20, owner)):
        table.at(minute, f"health {who} --wound 3")
    assert [table.status(minute, owner, "health") for minute in (4.9, 5, 24.9, 25)] == [0, 1, 0, 1]
    assert table.status(25, "bob", "state") == "down"


@recipe
def tourniquet(table, _, drugs, __):
    use = f"drug {drugs[0]} --use --by ann --to bob"
    assert table.refusal(0, use) == "target"
    table.at(0, "health bob --wound 3")
    table.at(9, use)
    assert table.status(9, "bob", "dies_at") == time_of(30)
    table.at(20, "health bob --heal 1")
    table.at(21, "health bob --wound 1")
    assert table.status(21, "bob", "dies_at", "effects") == (time_of(31), [])


@recipe
def only_on_some(table, _, drugs, __):
    mutant = first(table.game.characters)
    table.at(0, f"drug {drugs[0]} --use --to {mutant}")
    assert table.status(500, mutant, "health", "full_health") == (5, 5)
    table.at(500, "start")
    assert table.at(501, f"drug {drugs[0]} --use --to bob")["used"]
    assert table.status(501, "bob", "health", "full_health") == (2, 3)


@recipe
def ingredients(table, _, drugs, __):
    for minute, drug in ((0, 0), (30, 1), (61, 0)):
        table.at(minute, f"drug {drugs[drug]} --use --to bob")
    assert table.status(61, "bob", "health") == 3
    table.at(62, f"drug {drugs[1]} --use --to bob")
    assert table.status(62, "bob", "health", "effects") == (1, [])
    assert table.status(70, "bob", "health") == 1


@recipe
def ammunition(table, *_):
    gun = armed(table)
    for minute in range(6):
        assert table.at(minute, f"shoot ann {gun}#1 bob --miss")["result"] == "miss"
    assert table.refusal(6, f"shoot ann {gun}#1 bob --hit bob") == "used_up"
    assert table.at(6, f"shoot ann {gun}#2 bob --hit bob")["damage"] == 2


@recipe
def illness(table, _, drugs, effects):
    patient = first(table.game.characters)
    table.at(0, "start")
    assert [table.status(0, who, "effects") for who in (patient, "bob")] == [effects[:1], []]
    assert [table.status(minute, patient, "state") for minute in (119, 120)] == ["up", "down"]
    table.at(100, f"drug {drugs[0]} --use --to {patient}")
    assert [table.status(minute, patient, "state") for minute in (179, 180)] == ["up", "down"]


@recipe
def die_roll(table, skills, *_):
    """Forty rolls all come out alike once in 500,000 million times."""
    table.settings("health = 200")
    table.at(0, "health bob --wound 100")
    healths, gains = [100], set()
    while len(gains) < 2 and len(healths) <= 40:
        assert table.at(len(healths), f"skill {skills[0]} --by ann --to bob")["used"]
        healths.append(table.status(len(healths), "bob", "health"))
        gains.add(healths[-1] - healths[-2])
    assert gains == {2, -1}
    assert [table.status(minute, "bob", "health") for minute in range(len(healths))] == healths
