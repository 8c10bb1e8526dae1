"""The recipes of both guides, read from the page and played."""

import csv
import io
import re
from shlex import quote

import pytest

from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.keywords import TABLES
from tests.tables import Table, time_of

PLAYS = []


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
@pytest.mark.parametrize("number", range(10))
def test_a_recipe_does_what_it_says(cli, tmp_path, guide, number):
    pages = recipes_in(guide)
    assert len(pages) == len(PLAYS) == 10
    rules = "".join(re.findall(r"(?s)```toml\n(.*?)```", pages[number]))
    tables = {"drugs": "name\nTea", "characters": "name\nann\nbob\ncid"} | tables_of(pages[number])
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
