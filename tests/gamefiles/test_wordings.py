"""What masters are likely to write: it is understood, or the advice is exact."""

import io

import openpyxl
import pytest

from terminal.gamefiles.folder import DEMO_EDITIONS
from tests.gamefiles.folders import SKILL


@pytest.mark.parametrize(
    ("cell", "combat"),
    [
        ("Боевой навык", True),
        ("Combat skill", True),
        ("Небоевой навык", False),
        ("Non-combat skill", False),
    ],
)
def test_a_type_may_be_written_as_the_card_prints_it(folder, cell, combat):
    assert folder.tables(skills=f"name,power,Тип\nA,1,{cell}\n").game.skills["A"].combat is combat


@pytest.mark.parametrize("cell", ["—", "без условий", "Неважно", "anything"])
def test_words_for_no_condition_are_an_empty_cell(folder, cell):
    folder.tables(skills=f"name,power,Условия,Черта\nA,1,{cell},{cell}\n")
    assert (folder.problems, folder.game.skills["A"].weapon) == ([], ())


@pytest.mark.parametrize("cell", ["нет", "Любое", "none", "any"])
def test_none_and_any_are_ambiguous_as_a_weapon_condition(folder, cell):
    folder.tables(skills=f"name,power,Условия\nA,1,{cell}\n")
    assert folder.places == [("error", "skills.csv", 2, "Условия")]
    assert all(advice in folder.said("ru") for advice in ("пустой", "«без оружия»", "«с оружием»"))


def test_none_in_any_other_list_is_an_empty_list(folder):
    folder.tables(skills=SKILL, characters="Имя,Черты,Стреляет из,Навыки\nАнна,нет,Нет,none\n")
    anna = folder.game.characters["Анна"]
    assert (anna.traits, anna.firearms, anna.skills) == ((), (), ())


@pytest.mark.parametrize(
    ("table", "header"),
    [
        ("skills", "Навык;Сила"),
        ("skills", "Skill;Power"),
        ("weapons", "Оружие;Сила"),
        ("weapons", "Weapon;Qty"),
        ("drugs", "Препарат;Кол-во"),
        ("drugs", "Drug;Quantity"),
        ("characters", "Character;Health"),
    ],
)
def test_the_names_may_be_headed_by_what_they_name(folder, table, header):
    folder.tables(**{"skills": SKILL, table: f"{header}\nA;2\n"})
    assert (folder.problems, list(getattr(folder.game, table))) == ([], ["A"])


def test_a_title_that_could_head_the_names_is_still_a_title(folder):
    assert list(folder.tables(weapons="Оружие\nНазвание\nНож\n").game.weapons) == ["Нож"]


def test_the_separator_is_blamed_only_when_splitting_would_help(folder):
    assert "separator" not in folder.tables(drugs="Зелье;Штук\nЯд;2\n").said()
    assert "separator" in folder.write("drugs.csv", '"Название;Штук"\n"Яд;2"\n').said()


def test_a_drug_names_one_terminal_at_most(folder):
    folder.tables(drugs='name,terminal\nTea,"bar, gate"\nRum,bar\n')
    assert folder.places == [("error", "drugs.csv", 2, "terminal")]
    assert "one terminal only" in folder.said()
    assert folder.tables(drugs="name,terminal\nTea,любой\n").game.drugs["Tea"].terminal == ""


@pytest.mark.parametrize(
    ("value", "code", "power"),
    [
        (3, '0"+"', "3+"),
        (3, "0\\+", "3+"),
        (-1, '0"+";-0', "-1"),
        (1, "+0;-0", "1"),
        ("3", '0"+"', "3"),
    ],
)
def test_a_plus_that_a_number_format_shows_is_read(folder, value, code, power):
    book = openpyxl.Workbook()
    book.active.append(["name", "power"])
    book.active.append(["A", value])
    book.active["B2"].number_format = code
    book.save(content := io.BytesIO())
    assert str(folder.write("skills.xlsx", content.getvalue()).game.skills["A"].power) == power


def test_a_russian_game_s_table_is_never_taken_for_a_western_one(folder):
    folder.write("game.toml", 'language = "ru"').tables(drugs="name\nЯndex\n".encode("cp1251"))
    assert list(folder.game.drugs) == ["Яndex"]


def export(*characters):
    rows = (f"{name},https://example.org/7/character/{n}/,555-0{n}\n" for n, name in characters)
    return "Персонаж,Персонаж,Код\n" + "".join(rows)


def test_joinrpg_s_number_stands_in_where_a_name_cannot_be_an_id(folder):
    rows = (12, "Стражник"), (9, "Стражник"), (3, "Иван / Ваня"), (4, "Brawl"), (5, "Анна")
    folder.tables(skills=SKILL, characters=export(*rows))
    assert {it.id: it.name for it in folder.game.characters.values()} == {
        "Стражник-12": "Стражник",
        "Стражник": "Стражник",
        "Иван-Ваня-3": "Иван / Ваня",
        "Brawl-4": "Brawl",
        "Анна": "Анна",
    }
    assert [(it.row, it.column) for it in folder.problems] == [
        (1, "Код"),
        *((row, "Персонаж") for row in (2, 4, 5)),
    ]
    assert "“Стражник-12”" in folder.said()
    assert "555" not in repr(folder.game) + folder.said()


@pytest.mark.parametrize("table", ["characters", "drugs", "skills"])
def test_the_russian_demo_refers_to_rows_by_their_russian_names(table):
    lines = (DEMO_EDITIONS["ru"] / f"{table}.csv").read_text(encoding="utf-8").splitlines()
    cells = {cell for line in lines for cell in line.split(";")[1:]}
    assert {it for it in cells if it.isascii() and it.islower()} <= {"infirmary"}  # a terminal
