"""Files that are not in Unicode, and files that lost their letters or their contents."""

import pytest

from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.read.text import read_text
from tests.gamefiles.folders import SKILL, xlsx

RUSSIAN = ["Морфин", "Сыворотка правды", "Зелёный чай"]
WESTERN = ["Renée’s tonic", "Jürgen’s schnapps", "Café crème"]


def drugs(names, heading="name"):
    return "\r\n".join([heading, *names])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(RUSSIAN, "cp1251"), (RUSSIAN, "cp866"), (RUSSIAN, "mac_cyrillic"), (WESTERN, "cp1252")],
)
@pytest.mark.parametrize("english_rows", [0, 600])
def test_a_code_page_is_read_with_a_warning_that_shows_a_name(
    folder, names, encoding, english_rows
):
    names = [*(f"The usual bitter medicine number {n}" for n in range(english_rows)), *names]
    folder.tables(drugs=drugs(names).encode(encoding))
    assert list(folder.game.drugs) == names
    assert folder.places == [("warning", "drugs.csv", None, None)]
    assert f"“{names[english_rows]}”. Save the table as CSV UTF-8." in folder.said()


@pytest.mark.parametrize("name", ["Бинт", "Морфин"])
def test_one_russian_name_in_an_english_table_is_read_rightly(folder, name):
    demo = (DEMO_EDITIONS["en"] / "drugs.csv").read_text("utf-8")
    folder.write("effects.csv", (DEMO_EDITIONS["en"] / "effects.csv").read_bytes())
    folder.tables(drugs=f"{demo}ours,{name}\n".encode("cp1251", "ignore"))
    assert folder.game.drugs["ours"].name == name


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "mac_cyrillic"])
def test_the_russian_demo_is_the_same_in_every_code_page(folder, encoding):
    texts = {
        path.name: path.read_text("utf-8").encode(encoding, "ignore")
        for path in DEMO_EDITIONS["ru"].iterdir()
    }
    for name, content in texts.items():
        folder.write(name, content.decode(encoding))
    clean = folder.game
    for name, content in texts.items():
        folder.write(name, content)
    assert folder.game == clean
    assert folder.said().count("not in Unicode") == len(texts) - 1  # the key is ASCII


@pytest.mark.parametrize(
    "content", [drugs(["Renée", "Jürgen", "Björn"]).encode("mac_roman"), "name\nЯ".encode("cp1251")]
)
def test_what_may_be_misread_is_shown_as_it_was_read(folder, content):
    name = next(iter(folder.tables(drugs=content).game.drugs))
    assert f"“{name}”. Save the table as CSV UTF-8." in folder.said()


def test_the_warning_does_not_quote_a_column_that_is_not_read(folder):
    folder.tables(drugs="name,# player\nTea,Мария Петровна\n".encode("cp1251"))
    assert "was read as “Tea”" in folder.said()


@pytest.mark.parametrize("separator", ",;")
def test_a_header_that_lost_its_letters_is_an_error_with_that_cause(folder, separator):
    text = f"Название{separator}Базовая сила\r\nСамбо{separator}4\r\n"
    assert folder.tables(skills=text.encode("cp1252", "replace")).places == [
        ("error", "skills.csv", 1, None)
    ]
    assert "Letters were lost" in folder.said()
    assert "CSV UTF-8 or xlsx" in folder.said()


@pytest.mark.parametrize(
    "name",
    [
        "?????",
        "??",
        "Ren?e",
        "Морфин".encode("cp1251").decode("utf-8", "replace"),
        "Морфин".encode("cp1251").decode("cp1252"),
        "Морфин".encode().decode("cp1251"),
        "Морфин".encode().decode("cp1252"),
        "Renée".encode().decode("cp1252"),
    ],
)
@pytest.mark.parametrize("file", ["drugs.csv", "drugs.xlsx"])
def test_a_name_that_lost_its_letters_is_a_warning(folder, file, name):
    rows = [["name"], ["Tea"], [name]]
    folder.write(file, xlsx(Sheet1=rows) if "xlsx" in file else drugs(["Tea", name]))
    assert folder.places == [("warning", file, 3, "name")]
    assert "Letters were lost" in folder.said()


@pytest.mark.parametrize(
    "names", [["???"], ["What???", "Why?!??"], ["?????", "Морфин"], ["РСФСР", "Сёстры"], WESTERN]
)
def test_the_masters_own_question_marks_and_letters_pass(folder, names):
    assert folder.tables(drugs=drugs(names)).problems == []


@pytest.mark.parametrize(
    ("content", "level", "said"),
    [
        ("", "warning", "every setting has its default"),
        ("\ufeff \r\n", "warning", "every setting has its default"),
        ("".encode("utf-16"), "warning", "every setting has its default"),
        ("# Night shift\n", "warning", "every setting has its default"),
        ("\0" * 300, "error", "damaged"),
        ('title = "?????? ?????"', "warning", "Letters were lost"),
        ('language = "ru"\ntitle = "Ночная смена"'.encode("cp1251"), "warning", "“Ночная смена”"),
    ],
)
def test_settings_that_lost_their_contents_or_letters_are_reported(folder, content, level, said):
    folder.tables(skills=SKILL).write("game.toml", content)
    assert folder.places == [(level, "game.toml", None, None)]
    assert said in folder.said()


@pytest.mark.parametrize("name", ["René", "Zoë", "Müller"])
def test_one_accented_name_in_an_english_table_is_read_rightly(tmp_path, name):
    (tmp_path / "characters.csv").write_bytes(f"name\nAnn\n{name}\n".encode("cp1252"))
    assert read_text(tmp_path / "characters.csv").content.split()[-1] == name
