import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from terminal.codes import Deck
from terminal.gamefiles import declared_language, load_game
from terminal.gamefiles.parse.columns import COLUMNS
from terminal.wording import UserError
from tests.gamefiles.folders import SKILL, Folder, xlsx


def test_every_problem_is_listed_at_once_with_its_cell(cli, folder):
    folder.tables(
        skills='Title\nname,power,special\nA,1,"two\nlines"\n\nB,2.5\n,3\nC\n',
        drugs="name,form,expires\nTea,cup,03/06/2027\n",
    )
    answer = cli("check", "--game", folder.path, "--json")
    assert answer.status == 1
    assert [(it["level"], it["file"], it["row"], it["column"]) for it in answer.lines] == [
        ("error", "drugs.csv", 2, "form"),
        ("error", "drugs.csv", 2, "expires"),
        ("error", "skills.csv", 5, "power"),
        ("error", "skills.csv", 6, "name"),
        ("error", "skills.csv", 7, "power"),
    ]


def test_errors_stop_the_game_from_opening_and_are_named(folder):
    with pytest.raises(UserError, match=r"skills.csv, row 2, column “power”: “x” is not a power"):
        load_game(folder.tables(skills="name,power\nA,x\n").path)


def test_a_misspelt_column_is_an_error_with_the_nearest_one(cli, folder):
    answer = cli("check", "--game", folder.tables(drugs="name,duraton\nTea,5\n").path)
    assert answer.status == 1
    assert "“duraton” is not understood, and is not read. Did you mean “duration”?" in answer.out


def test_problems_are_told_in_the_game_s_language_even_if_its_settings_are_broken(cli, folder):
    folder.tables(skills=SKILL).write("game.toml", 'language = "ru"\ntitle = Ночь\n')
    assert "game.toml, строка 2: Эту строку" in cli("check", "--game", folder.path).out


def test_escape_bytes_in_a_cell_do_not_reach_the_terminal(cli, folder):
    answer = cli("check", "--game", folder.tables(skills="name,power\nA,\x1b[2J{x}\n").path)
    assert "“?[2J{x}” is not a power" in answer.out


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ("name,cures\nTea,Tea,Coffee\n", ("error", 2, None)),
        ('name,text\nA,x\nB,"open\nC,x\nD,"x"\n', ("error", 3, None)),
        ("name,copies,Копии\nTea,1,2\n", ("error", 1, "Копии")),
        ("name,,copies\nTea,,1\nRum,strong,1\n", ("warning", 3, "B")),
        ("Ale,2\nname,copies\nTea,1\n", ("error", 1, None)),
        ("", ("warning", None, None)),
        ("name\nМорфин\nЯд".encode()[:-1], ("error", None, None)),
        ("name\nTe\0a\n", ("error", None, None)),
    ],
)
def test_no_cell_is_dropped_in_silence(folder, content, place):
    level, *cell = place
    assert folder.tables(skills=SKILL, drugs=content).places == [(level, "drugs.csv", *cell)]


def test_two_sources_for_one_table_are_an_error(folder):
    folder.tables(skills=SKILL).write("game.xlsx", xlsx(Навыки=[["name", "power"], ["A", 1]]))
    assert folder.places == [("error", "skills.csv", None, None)]
    assert "game.xlsx, sheet “Навыки”" in folder.said()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("Night shift - drugs.csv", "", "Did you mean “drugs”?"),
        ("drugs.xls", "", "Save it as .xlsx"),
        ("Night shift.xlsx", "", "game.xlsx"),
        ("game.xlsx", xlsx(Drug=[["name"]]), "Did you mean “drugs”?"),
    ],
    ids=["download", "old format", "workbook", "sheet"],
)
def test_a_table_under_the_wrong_name_is_noticed(folder, name, content, advice):
    folder.tables(skills=SKILL).write(name, content)
    assert folder.places == [
        ("warning" if name == "Night shift.xlsx" else "error", name, None, None)
    ]
    assert advice in folder.said()
    assert folder.tables(drugs="name\nTea\n").places == [("warning", name, None, None)]


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("[rules]\nmele_damage = 2", "Did you mean “melee_damage”?"),
        ("\n[rule]", "Did you mean “rules”?"),
        ('\ntie = "draw"', "below the line [rules]"),
        ('[rules]\nmaster_pin = "1"', "above the line [rules]"),
        ('[rules]\ntie = "coin"', "both_hit"),
        ("[rules]\nhealth = 0", "from 1 to"),
        ("[rules]\nhead_start = nan", "seconds"),
        ("\nblanks = [1]", "one value"),
        ("\nblanks = true", "whole number"),
        ('\nmaster_pin = "abc"', "digits"),
        ("\ntitle = Night", "straight quotes"),
    ],
)
def test_a_bad_setting_is_named_with_its_line_and_a_fix(folder, setting, advice):
    folder.tables(skills=SKILL).write("game.toml", setting)
    assert [place[:3] for place in folder.places] == [("error", "game.toml", 2)]
    assert advice in folder.said()


def test_settings_saved_by_notepad_are_read(folder):
    (folder.path / "game.toml").unlink()
    folder.write("Game.toml", 'title = "Ночь"\r\nLanguage = "RU"\r\n'.encode("utf-16"))
    assert (folder.game.title, declared_language(folder.path)) == ("Ночь", "ru")


def test_a_key_may_have_passed_through_notepad(folder):
    folder.write("secret.key", "\ufeff" + "5A" * 32 + "\r\n")
    assert load_game(folder.path).key == b"\x5a" * 32


@pytest.mark.parametrize("key", [None, "", "5a" * 31, "\0" * 65])
def test_a_lost_key_is_explained_and_never_replaced(folder, key):
    path = folder.tables(skills=SKILL).path / "secret.key"
    path.unlink() if key is None else path.write_text(key)
    assert folder.places == [("error", "secret.key", None, None)]
    assert "Every printed code derives from it" in folder.said()
    assert (path.read_text() if path.exists() else None) == key


def test_cards_that_share_a_code_are_an_error(folder, monkeypatch):
    monkeypatch.setattr(Deck, "collisions", lambda deck: [["Brawl#1", "blank#2"]])
    assert "share a code: Brawl#1, blank#2" in folder.tables(skills=SKILL).said()


@pytest.mark.parametrize("name", ["absent", "game/game.toml", "."])
def test_a_path_with_no_game_gets_one_error(cli, folder, name):
    answer = cli("check", "--game", folder.path.parent / name, "--json")
    assert (answer.status, answer.json["level"]) == (1, "error")


def test_a_pipe_in_place_of_a_table_is_not_waited_for(folder):
    os.mkfifo(folder.path / "skills.csv")
    assert folder.places == [("error", "skills.csv", None, None)]


CELLS = st.sampled_from(
    ["", "a", "b", "A", "a; b", "1", "0", "+", "-", "yes", "armed", "a;#N/A", '"', "|", "окружён"]
)


@settings(max_examples=60)
@given(st.data())
def test_a_game_opens_exactly_when_check_finds_no_error(tmp_path_factory, data):
    folder = Folder(tmp_path_factory.mktemp("random") / "game")
    for table in data.draw(st.sets(st.sampled_from(list(COLUMNS)))):
        others = st.sampled_from([column for column in COLUMNS[table] if column != "name"])
        header = ["name", *data.draw(st.lists(others, max_size=3, unique=True))]
        rows = data.draw(st.lists(st.tuples(*[CELLS] * len(header)), max_size=3))
        folder.tables(**{table: "\n".join(map(",".join, [header, *rows]))})
    try:
        opened = bool(load_game(folder.path))
    except UserError:
        opened = False
    assert opened == all(level == "warning" for level, *_ in folder.places)
