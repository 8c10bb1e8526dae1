"""Headers of two rows or two languages, raised digits, and headings and notes among the rows."""

import io

import openpyxl
import pytest

from terminal.gamefiles import check_game
from terminal.wording import say
from tests.gamefiles.folders import SKILL
from tests.gamefiles.workbooks import (
    FILLS,
    Dressed,
    Formatted,
    Merged,
    Scripted,
    Shown,
    written_ods,
    written_xlsx,
)

_, GOLD, BLUE = FILLS
NAME, POWER = Merged("name", down=2), Merged("power", down=2)
HEADER, MIRA, OSKAR = ["name", "health", "id"], ["Mira", 3], ["Oskar", 4]


@pytest.fixture
def cast(save, folder):
    folder.tables(skills=SKILL)
    return lambda *rows: save("characters", {"Sheet1": [HEADER, *rows]})


def errors(folder):
    return [(it.row, it.column) for it in folder.problems if it.level == "error"]


@pytest.mark.parametrize(
    ("upper", "lower", "mend"),
    [
        ([NAME, POWER, Merged("Opponent", 2)], ["", "", "weapon", "trait"], "opponent_weapon"),
        (["", "", "The enemy's"], ["name", "power", "weapon", "trait"], "opponent_trait"),
        ([NAME, POWER, Merged("У врага", 2)], ["", "", "Условия", "Черты"], "оружие противника"),
    ],
)
def test_the_opponents_columns_are_never_taken_for_the_players(save, upper, lower, mend):
    folder = save("skills", {"Sheet1": [upper, lower, ["Sambo", 5, "unarmed"]]})
    assert errors(folder) == [(2, lower[2]), (2, lower[3])]
    assert f"“{mend}”" in folder.said().lower()
    lower = [*lower[:2], "opponent_weapon", "opponent_trait"]
    folder = save("skills", {"Sheet1": [upper, lower, ["Sambo", 5, "unarmed"]]})
    assert folder.game.skills["Sambo"].opponent_weapon == ("unarmed",)


@pytest.mark.parametrize(
    ("table", "upper", "lower", "place"),
    [
        ("weapons", [NAME, POWER, "Выстрел"], ["", "", "Урон"], (2, "Урон")),
        ("drugs", [NAME, POWER, "duration"], ["", "", "hours"], (2, "duration")),
        ("drugs", [NAME, "duration", Merged("Does", 2)], ["", "h", "health", "power"], (1, "B")),
        ("skills", ["name", "power", "Opponent", ""], ["", "", "weapon", ""], (2, "C")),
    ],
)
def test_half_of_a_heading_is_never_dropped(save, folder, table, upper, lower, place):
    if table != "skills":
        folder.tables(skills=SKILL)
    assert errors(save(table, {"Sheet1": [upper, lower, ["Tea", 1, 2]]})) == [place]


@pytest.mark.parametrize(
    "top",
    [
        [[NAME, POWER, Merged("Needs", 2)], ["", "", "weapon", "trait"]],
        [["Skills against any opponent"], ["name", "power", "weapon"]],
        [[NAME, "power", "weapon"], ["", "Сила", "Оружие"]],
        [["Название / Name", "Сила (Power)", "Weapon - оружие"]],
    ],
)
def test_a_header_whose_meaning_is_plain_is_read(save, top):
    folder = save("skills", {"Sheet1": [*top, ["Sambo", 5, "unarmed"]]})
    assert (folder.problems, folder.game.skills["Sambo"].weapon) == ([], ("unarmed",))


@pytest.mark.parametrize(
    ("heading", "minutes"),
    [
        ("Длительность / Duration (h)", 120),
        ("Длительность, ч (Duration, hours)", 120),
        ("Длительность, ч / Duration (sec)", None),
        ("Длительность / Delay", None),
    ],
)
def test_a_headings_two_languages_must_agree(folder, heading, minutes):
    folder.tables(skills=SKILL, drugs=f"name;power;{heading}\nTea;1;2\n")
    assert errors(folder) == ([] if minutes else [(1, heading)])
    assert not minutes or folder.game.drugs["Tea"].duration == minutes


def test_damage_among_drugs_is_an_error_that_does_not_offer_armour(folder):
    folder.tables(skills=SKILL, drugs="name,Урон,Бронза,Дата\nArsenic,2,1,1\n")
    assert errors(folder) == [(1, "Урон")]
    assert "with a minus" in folder.said()
    assert "Did you mean" not in folder.said()


@pytest.mark.parametrize("script", [1, 2])
def test_a_raised_or_lowered_digit_never_joins_a_number(save, script):
    rows = [["name", "power"], ["Boxing", Scripted("3", "1", script)]]
    assert errors(save("skills", {"Sheet1": rows})) == [(2, "power")]


def test_other_raised_text_is_read_as_it_was(save):
    rows = [["name", "power"], [Scripted("O", "2", 2), Scripted("1", "2", 0)]]
    assert save("skills", {"Sheet1": rows}).game.skills["O2"].power.value == 12


@pytest.mark.parametrize(
    "name",
    [
        Dressed("Police", bold=True),
        Dressed("Police", fill=GOLD),
        *("——— POLICE ———", "Бандиты:", "* ask Masha about Bob", "[Police]"),
    ],
)
def test_a_lone_name_that_looks_like_a_heading_is_an_error_with_two_mends(cast, name):
    assert errors(cast([name], MIRA, OSKAR)) == [(2, "name")]
    text = getattr(name, "value", name)
    assert list(cast([name, "", text], MIRA).game.characters) == [text, "Mira"]
    assert list(cast([f"#{text}"], MIRA).game.characters) == ["Mira"]


def test_headings_are_doubted_among_bare_names_and_in_csv(cast, folder):
    police, bandits = [Dressed("Police", True)], [Dressed("Bandits", True)]
    rows = [police, ["Mira"], ["Tova"], bandits, ["Oskar"], ["Kim"]]
    folder.tables(drugs="#,name,health\n1,Poisons:,\n2,Arsenic,-2\n")
    assert errors(cast(*rows)) == [(2, "name"), (5, "name"), (2, "name")]


@pytest.mark.parametrize(
    "rows",
    [
        [MIRA, ["Tova"], ["«Волк»"], [Dressed("Kim")]],
        [[Dressed("Mira", True), 3], [Dressed("Tova", True)]],
        [[Dressed("Mira", True), 3], [Dressed("Kim", fill=GOLD), 3], [Dressed("Tova", True, GOLD)]],
        [MIRA, [Dressed("Tova", fill=BLUE)], [Dressed("Kim", fill=BLUE)]],
        [[Dressed("Tova", True, GOLD)]],
        [[Dressed(f"Guard {at}", True, FILLS[at % 2])] for at in range(5)],
    ],
)
def test_colours_bold_names_and_bare_names_are_harmless(cast, rows):
    folder = cast(*rows)
    assert (folder.problems, len(folder.game.characters)) == ([], len(rows))


def test_a_heading_centred_across_the_table_is_as_if_merged(folder):
    book = openpyxl.Workbook()
    for row in (["name", "health", "traits"], ["Police"], ["Mira", 3, "medic"]):
        book.active.append(row)
    for cell in (*book.active[2], *book.active[3]):
        cell.alignment = openpyxl.styles.Alignment(horizontal="centerContinuous")
    book.save(content := io.BytesIO())
    folder.tables(skills=SKILL).write("characters.xlsx", content.getvalue())
    assert (folder.problems, list(folder.game.characters)) == ([], ["Mira"])


def test_a_row_that_starts_with_a_hash_is_a_note(cast):
    folder = cast(["#Old Joe", 3], ["", "# ask Kim"], ["Tova", 2, "#tova"], ["#1st squad"], MIRA)
    assert (folder.problems, list(folder.game.characters)) == ([], ["Mira"])


def test_a_hash_drops_no_row_that_has_an_id_and_hides_no_fault(cast):
    folder = cast(["#1 Fan", 3, "fan"], ["#Old Joe", 3, "joe"])
    assert [(it.level, it.row) for it in folder.problems] == [("warning", 3)]
    assert list(folder.game.characters) == ["fan", "joe"]
    assert sorted(errors(cast(["#1 Fan", 3], ["#REF!", 3]))) == [(2, "name"), (3, "name")]


@pytest.mark.parametrize(
    ("suffix", "write", "cell"),
    [
        ("xlsx", written_xlsx, Formatted(26 / 24, "[h]:mm")),
        ("ods", written_ods, Shown("time", "PT26H00M00S", "26:00")),
    ],
)
def test_a_long_time_is_quoted_as_the_sheet_writes_it(folder, suffix, write, cell):
    folder.write(f"drugs.{suffix}", write({"Sheet1": [["name", "duration"], ["Tea", cell]]}))
    assert "“26:00” is not" in folder.said()


@pytest.mark.parametrize(
    ("title", "is_refused"),
    [
        ("Darkest Hour", False),
        ("Судный день", False),
        ("# Times in hours", False),
        ("All times are in hours", True),
        ("Время в часах", True),
    ],
)
def test_a_title_is_no_unit_unless_it_gives_one(save, folder, title, is_refused):
    folder.tables(skills=SKILL)
    rows = [[Merged(title, 3)], ["name", "power", "duration"], ["Tea", 1, 2]]
    assert errors(save("drugs", {"Sheet1": rows})) == [(2, "duration")] * is_refused


def test_a_column_of_notes_is_not_taken_for_one_that_the_table_has(folder):
    folder.tables(skills=SKILL, weapons="Название,Метки,Заметки\nНож,клинок,купить\n")
    [advice] = [say(it.message, "ru") for it in check_game(folder.path) if it.column == "Заметки"]
    assert ("#" in advice, "«Метки»" in advice) == (True, False)
