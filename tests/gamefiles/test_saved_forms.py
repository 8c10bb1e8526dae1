"""One game, saved in every way that people save it."""

import shutil
from datetime import datetime
from pathlib import Path

import pytest

from terminal.gamefiles import game_files, load_game
from terminal.rules.game import Skill
from terminal.rules.power import Power
from tests.gamefiles.folders import xlsx

LIBREOFFICE = Path(__file__).parent / "saved-by-libreoffice"
CLEAN = "name,type,power,weapon\nПриём,combat,3+,unarmed\nОбыск,noncombat,,\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
SKILLS = {
    "Приём": Skill("Приём", "Приём", power=Power(3, True), weapon=("unarmed",)),
    "Обыск": Skill("Обыск", "Обыск", combat=False),
}
FORMS = {
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")
    },
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " ,\u00a0"),
    "padded quotes": CLEAN.replace("Приём,", ' "Приём" ,'),
    "decomposed": CLEAN.replace("ё", "е\u0308"),
    "titles": "Skills; draft, 2\nНазвание,Ночная смена\n\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,\n\n" for line in CLEAN.splitlines()),
    "repeated header": CLEAN.replace("Обыск", "name,type,power,weapon\nОбыск"),
    "dashes": CLEAN.replace(",,", ",—,-"),
    "private column": "# who,name,type,power,weapon\nx,Приём,,3+,unarmed\ny,Обыск,noncombat",
    "russian": "УСЛОВИЯ;базовая  сила;Тип:;Название\nБез оружия;3 +;БОЕВОЙ;Приём\n;;небоевой;Обыск",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_csv_gives_the_same_game(folder, form):
    folder.tables(skills=FORMS[form])
    assert (folder.problems, folder.game.skills) == ([], SKILLS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("skills.\u0441sv", CLEAN),
        ("Навыки.TSV", CLEAN.replace(",", "\t")),
        ("skills.xlsx", xlsx(Sheet1=ROWS, Sheet2=[])),
        ("game.xlsx", xlsx(**{" НАВЫКИ": [[], ["Title"], *ROWS], "#plot": [["spoilers"]]})),
    ],
    ids=lambda value: value if value[-4:] in (".TSV", "xlsx") else "",
)
def test_every_kind_of_file_gives_the_same_game(folder, name, content):
    folder.write(name, content)
    assert (folder.problems, folder.game.skills) == ([], SKILLS)


def test_a_table_of_one_column_keeps_its_commas(folder):
    assert list(folder.tables(drugs="name\nTea, strong\n").game.drugs) == ["Tea, strong"]


def test_unquoted_tsv_keeps_its_quotation_marks(folder):
    folder.write("drugs.tsv", 'name\ttext\n"Red" pill\t"Eat me\n')
    assert folder.game.drugs['"Red" pill'].text == '"Eat me'


@pytest.mark.parametrize("suffix", ["ods", "xlsx"])
def test_libreoffice_dates_formulas_notes_and_merged_cells_read_as_shown(folder, suffix):
    shutil.copy(LIBREOFFICE / f"by-hand.{suffix}", folder.path / f"game.{suffix}")
    skills, drugs = folder.game.skills, folder.game.drugs
    assert folder.problems == []
    assert [(str(it.power), it.weapon, it.special) for it in skills.values()] == [
        ("3+", ("unarmed",), ""),
        ("5", ("unarmed",), "Первая строка вторая строка"),
        ("0", (), ""),
    ]
    assert [(it.expires, it.in_combat, it.delay, it.health) for it in drugs.values()] == [
        (datetime(2027, 3, 6, 23), True, 0.5, 1),
        (datetime(2027, 3, 7), False, 0, -2),
    ]


@pytest.mark.parametrize("suffix", ["ods", "xlsx"])
def test_a_failed_formula_is_not_read_as_an_empty_cell(folder, suffix):
    shutil.copy(LIBREOFFICE / f"failed-formula.{suffix}", folder.path / f"game.{suffix}")
    assert folder.places == [("error", f"game.{suffix}", 6, "Особое")]


def test_a_plus_that_libreoffice_s_number_format_shows_is_read(folder):
    shutil.copy(LIBREOFFICE / "formatted-plus.ods", folder.path / "skills.ods")
    assert [str(it.power) for it in folder.game.skills.values()] == ["3+", "3"]


def test_a_formula_that_was_never_worked_out_is_not_read_as_an_empty_cell(folder):
    folder.write("game.xlsx", xlsx(drugs=[["name", "copies"], ["Tea", "=1+1"]]))
    assert folder.places == [("error", "game.xlsx", 2, "copies")]


def test_a_joinrpg_export_is_read_and_its_contacts_go_nowhere(folder):
    folder.tables(
        skills="name,power\nБокс,3\nСамбо,5\n",
        characters=(
            "Персонаж,Персонаж,Занят?,Группы,Имя,Навыки,Игрок.Email,Игрок.Extra.PhoneNumber\n"
            'Артём,https://example.org/1,Да,Врачи,Player,"бокс, самбо",p@example.org,555-01\n'
        ),
    )
    assert folder.game.characters["Артём"].skills == ("Бокс", "Самбо")
    assert [place[0::3] for place in folder.places] == [("warning", "Занят?"), ("warning", "Имя")]
    assert "Игрок.Email" in folder.said()
    for private in ("example.org", "555", "Player"):
        assert private not in repr(folder.game) + folder.said()


def test_a_table_with_no_header_is_not_quoted(folder):
    folder.tables(skills=CLEAN, characters="Артём,p@example.org\n")
    assert folder.places == [("error", "characters.csv", 1, "name")]
    assert "example.org" not in folder.said()


def test_hidden_and_lock_files_are_not_tables(folder):
    for name in ("~$game.xlsx", ".~lock.skills.csv#", "._skills.csv", "#old skills.csv"):
        folder.write(name, b"\0junk")
    folder.tables(skills=CLEAN)
    assert folder.problems == []
    assert {path.name for path in game_files(folder.path)} == {
        "game.toml",
        "secret.key",
        "skills.csv",
    }


def test_the_fingerprint_follows_the_game_and_not_its_files(folder):
    def fingerprint(skills):
        return load_game(folder.tables(skills=skills).path).fingerprint

    reordered = "name,power,type,weapon\nОбыск,,noncombat\nПриём,3+,,unarmed"
    assert fingerprint(CLEAN) == fingerprint(FORMS["russian"]) == fingerprint(reordered)
    assert fingerprint(CLEAN) != fingerprint(CLEAN.replace("3+", "4"))
