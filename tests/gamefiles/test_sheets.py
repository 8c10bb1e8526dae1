"""Which file or sheet is the table."""

import pytest

from terminal.gamefiles import game_files

OLD = [["name", "power"], ["Fencing", 1]]
NEW = [["name", "power"], ["Fencing", 4]]
CSV = "name,power\nFencing,4\n"


def power(folder):
    return str(folder.game.skills["Fencing"].power)


@pytest.mark.parametrize(
    ("stem", "old", "new"),
    [
        ("skills", "Last year", "This year"),
        ("skills", "skills", "This year"),
        ("game", "skills", "Навыки"),
        ("game", "skills", "skills - Table 1"),
    ],
)
def test_a_hidden_sheet_gives_way_to_a_visible_one(save, stem, old, new):
    folder = save(stem, {old: OLD, new: NEW}, [old])
    assert power(folder) == "4"
    assert [it.sheet for it in folder.problems] == [old]
    assert "hidden, and is not read" in folder.said()


@pytest.mark.parametrize(("stem", "sheet"), [("game", "skills"), ("skills", "Spoilers")])
def test_a_hidden_sheet_with_no_rival_is_read_with_a_warning(save, stem, sheet):
    folder = save(stem, {sheet: NEW, "Cover": [["Night shift"]]}, [sheet])
    assert power(folder) == "4"
    assert "hidden, and is read" in folder.said()


@pytest.mark.parametrize(
    "first", [{"Cover": [["Навыки"], ["Ask before editing"]]}, {"weapons": OLD}], ids=min
)
def test_a_cover_or_another_table_is_not_taken_for_the_table(save, folder, first):
    folder.tables(weapons="name\nKnife\n")
    assert power(save("skills", {**first, "Sheet2": NEW, "Sheet3": OLD})) == "4"


@pytest.mark.parametrize(
    "sheet", ["skills - Table 1", "Навыки - Tаблица 1", "Sheet 1 - Skills", "Skills - Skills"]
)
def test_a_workbook_from_numbers_is_read(save, sheet):
    drugs = [["Table 1"], ["name"], ["Tea"]]
    folder = save("game", {"Export Summary": [["x"]], sheet: NEW, "drugs - Table 1": drugs})
    assert (folder.problems, power(folder), list(folder.game.drugs)) == ([], "4", ["Tea"])


@pytest.mark.parametrize(
    "name", ["skills-Table 1.csv", "Навыки-Таблица 1.csv", "skills - Sheet1.csv"]
)
def test_an_exported_csv_is_read_and_travels_with_the_game(folder, name):
    folder.write(name, CSV)
    assert (folder.problems, power(folder)) == ([], "4")
    assert folder.path / name in game_files(folder.path)


@pytest.mark.parametrize("name", ["skills-Table 1.csv", "skills - Copy.csv", "skills-2026.csv"])
def test_a_leftover_beside_the_table_is_only_a_warning(folder, name):
    folder.write(name, CSV.replace("4", "1")).write("навыки.csv", CSV)
    assert (folder.places, power(folder)) == ([("warning", name, None, None)], "4")


def test_two_exports_of_one_table_are_an_error(save):
    folder = save("game", {"skills - Table 1": OLD, "skills - Table 2": NEW})
    assert [(it.level, it.sheet) for it in folder.problems] == [("error", "skills - Table 2")]


def test_a_workbook_that_lost_its_cells_is_reported(save):
    assert "This table is empty" in save("drugs", {"Sheet1": []}).tables(skills=CSV).said()
