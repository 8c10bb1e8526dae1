"""Exports pasted together."""

import pytest

from tests.gamefiles.folders import SKILL, xlsx

FIRST = "name,traits\nOrla,scout\n"
BOTH = {"Orla": ("scout",), "Petra": ("healer",)}


@pytest.fixture
def cast(folder):
    return lambda content: folder.tables(skills=SKILL, characters=content)


def traits(folder):
    return {it.id: it.traits for it in folder.game.characters.values()}


@pytest.mark.parametrize(
    ("content", "warned"),
    [
        (FIRST + "traits,name\nhealer,Petra\n", [3]),
        (FIRST + "Name ,TRAITS\nPetra,healer\n", []),
        (FIRST + "Имя,Черты\nPetra,healer\n", []),
        (FIRST + '\ufeff"name","traits"\nPetra,healer\n', []),
        (FIRST + "health,traits,name\n3,healer,Petra\n", [3]),
        ("health,name,traits\n3,Orla,scout\ntraits,name\nhealer,Petra\n", [3]),
        (FIRST + "\nCharacters\nname,traits\nPetra,healer\n", []),
        ("Table 1\n" + FIRST + "Table 1\nname,traits\nPetra,healer\n", []),
        ("sep=,\n" + FIRST + "sep=,\nname,traits\nPetra,healer\n", []),
        (FIRST + "traits,name\nname,traits\nPetra,healer\n", [3, 4]),
    ],
)
def test_each_export_is_read_by_its_own_header(cast, content, warned):
    folder = cast(content)
    assert traits(folder) == BOTH
    assert [it.row for it in folder.problems] == warned


@pytest.mark.parametrize("word", ["Total", "ИТОГО:", "Subtotal", "Total: 5", "Total drugs"])
def test_a_sum_under_the_table_is_an_error(folder, word):
    folder.tables(drugs=f"name,copies\nTea,2\nRum,3\n{word},5\n")
    assert folder.places == [("error", "drugs.csv", 4, "name")]


def test_a_drug_may_still_be_called_total(folder):
    folder.tables(drugs="id,name\nTotal,Total\n,Total recall\n")
    assert (folder.problems, list(folder.game.drugs)) == ([], ["Total", "Total recall"])


def test_a_title_that_reads_as_a_row_is_passed_over_if_it_starts_with_a_hash(cast):
    assert cast("North,draft\n" + FIRST).places == [("error", "characters.csv", 1, None)]
    assert cast("# North,draft\n" + FIRST).places == []


def test_a_sheet_may_be_pasted_together_too(folder):
    rows = [["name", "traits"], ["Orla", "scout"], [], ["traits", "name"], ["healer", "Petra"]]
    assert traits(folder.write("game.xlsx", xlsx(characters=rows))) == BOTH


def test_a_list_of_bare_names_above_a_fuller_export_is_kept(cast):
    assert list(traits(cast("name\nBram\nJoss\n" + FIRST))) == ["Bram", "Joss", "Orla"]


@pytest.mark.parametrize(("separator", "row"), [(";", 1), ("|", 3)])
def test_exports_with_different_separators_are_an_error(cast, separator, row):
    folder = cast(FIRST + "name,traits\nPetra,healer\n".replace(",", separator))
    assert folder.places == [("error", "characters.csv", row, None)]
    assert "separator" in folder.said()


def test_a_second_title_that_may_be_a_name_is_an_error(cast):
    folder = cast("North\n" + FIRST + "South\nname,traits\nPetra,healer\n")
    assert folder.places == [("error", "characters.csv", 4, None)]


def test_a_row_of_words_that_are_also_headings_is_still_a_row(folder):
    folder.tables(weapons="Оружие,Метки,Сила\nОружие,,\nСила,оружие,+1\n")
    assert list(folder.game.weapons) == ["Оружие", "Сила"]


def test_a_row_that_groups_the_columns_is_not_a_header(folder):
    folder.tables(skills="Skill,,Conditions\nname,power,weapon\nBrawl,2,unarmed\n")
    assert (folder.problems, list(folder.game.skills)) == ([], ["Brawl"])
