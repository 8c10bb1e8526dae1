"""The tutorial's own rows and its duels, in each language."""

import csv

import openpyxl
import pytest

from terminal.gamefiles.keywords import TABLES
from tests.home.master import at_home
from tests.masters_pages import LANGUAGES, sections


def type_in(file, tables):
    """A row goes over the one of that name, or else at the end."""
    book = openpyxl.load_workbook(file)
    for sheet in (it for it in book if TABLES.meaning(it.title) in tables):
        headings, cells = csv.reader(tables[TABLES.meaning(sheet.title)].splitlines())
        columns = [[it.value for it in sheet[1]].index(it) for it in headings]
        names = [row[columns[0]].value for row in sheet]
        row = names.index(cells[0]) if cells[0] in names else len([*filter(None, names)])
        for column, cell in zip(columns, cells, strict=True):
            sheet.cell(row + 1, column + 1, cell)
    book.save(file)
    return tables["skills"].splitlines()[1].partition(",")[0]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_new_skill_passes_the_check_and_wins_as_it_says(cli, shelf, language):
    steps = sections("README", language)
    making, game = steps["2. Make a game"], shelf / "Harbour"
    async with at_home(lang=language) as master:
        await master.click(making.quotes[0])
        await master.type(game.name)
        skill = type_in(game / "game.xlsx", making.tables)
        await master.click(steps["3. Check it"].quotes[0])
        assert [it.level for it in master.app.findings] == ["ok"]
    figures = steps["4. Rehearse"].figures
    for winner, powers in (("artem/sambo", figures[:2]), (f"yuri/{skill}", figures[2:])):
        duel = cli("fight", winner, "vs", "nikita/wrestling", "--game", game, "--json").json
        assert duel["result"] == "side_1"
        assert [it["power"] for it in duel["sides"]] == [*map(str, powers)]
