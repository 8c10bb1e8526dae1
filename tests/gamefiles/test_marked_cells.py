"""Merged, struck and hidden cells, in xlsx and ods alike."""

import io
import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.gamefiles.folders import SKILL
from tests.gamefiles.workbooks import FILLS, Inked, Looks, Merged, Struck

HEADER = ["name", "health", "traits", "# player"]
MIRA, OSKAR, TOVA = ["Mira", 3, "medic", "x"], ["Oskar", 4, "cook", "y"], ["Tova", 2, "", "z"]


@pytest.fixture
def cast(save, folder):
    folder.tables(skills=SKILL)
    return lambda *rows, **looks: save("game", {"characters": rows}, looks=Looks(**looks))


def reported(folder):
    return [(it.level, it.row, it.column) for it in folder.problems]


@pytest.mark.parametrize(
    "section",
    [
        [Merged("The police", 4)],
        [Merged("The police", 3), "", "", "Ask Kim"],
        [Merged("The police", 9)],
        ["", Merged("The police", 3)],
    ],
)
def test_a_heading_merged_across_the_table_is_no_row(cast, section):
    folder = cast([Merged("Night shift", 4)], HEADER, section, MIRA, section, OSKAR)
    assert (folder.problems, list(folder.game.characters)) == ([], ["Mira", "Oskar"])


def test_a_section_of_a_narrow_table_is_no_row(cast):
    folder = cast(["name", "health"], [Merged("The police", 2)], ["Mira", 3])
    assert (folder.problems, list(folder.game.characters)) == ([], ["Mira"])


@pytest.mark.parametrize(
    ("row", "column", "cells"),
    [
        ([Merged("The police", 2)], "name", "A2:B2"),
        (["Mira", Merged(3, 2)], "health", "B2:C2"),
    ],
)
def test_a_merge_that_may_be_for_either_column_is_an_error(cast, row, column, cells):
    assert reported(folder := cast(HEADER, row)) == [("error", 2, column)]
    assert f"Cells {cells} are merged" in folder.said()


def test_a_cell_may_be_merged_into_the_masters_own_column_but_not_out_of_it(cast):
    assert cast(HEADER, ["Mira", 3, Merged("medic", 2)]).game.characters["Mira"].traits == (
        "medic",
    )
    folder = cast(["name", "# player", "traits"], ["Mira", Merged("Kim", 2)])
    assert reported(folder) == [("error", 2, "traits")]


def test_a_condition_merged_over_both_sides_holds_for_both_in_each_row(save):
    rows = [
        ["name", "power", "weapon", "opponent_weapon"],
        ["Boxing", 3, Merged("unarmed", 2, 2)],
        ["Judo", 2],
        ["Slash", 1],
    ]
    skills = save("skills", {"Sheet1": rows}).game.skills.values()
    both = (("unarmed",), ("unarmed",))
    assert [(it.weapon, it.opponent_weapon) for it in skills] == [both, both, ((), ())]


def test_a_value_that_a_merge_covers_is_not_read(cast):
    folder = cast(HEADER, ["Mira", 3, Merged("medic", down=3)], OSKAR, ["", "", "spy"])
    assert [it.traits for it in folder.game.characters.values()] == [("medic",), ("medic",)]


def test_a_name_merged_down_over_several_rows_is_an_error(cast):
    folder = cast(HEADER, [Merged("Mira", down=2), 3, "medic"], ["", "", "cook"])
    assert reported(folder) == [("error", 3, "traits")]
    assert "merged" in folder.said()


def test_a_column_may_be_two_columns_wide(cast):
    folder = cast([Merged("name", 2)], [Merged("Mira", 2)], ["Oskar"])
    assert (folder.problems, list(folder.game.characters)) == ([], ["Mira", "Oskar"])


def test_nothing_under_a_wide_heading_is_dropped(cast):
    folder = cast(["name", Merged("traits", 2)], ["Mira", "medic"], ["Oskar", "cook", "spy"])
    assert reported(folder) == [("error", 3, "traits")]


def test_a_header_may_have_two_rows(cast):
    upper = [Merged("name", down=2), Merged("In the game", 2)]
    folder = cast(upper, ["", "health", "traits"], MIRA[:3])
    assert (folder.problems, folder.game.characters["Mira"].health) == ([], 3)


@pytest.mark.parametrize(
    "header",
    [
        [[Merged("name", down=2), "duration"], ["", "sec"]],
        [["", Merged("Time, sec", 2)], ["name", "duration", "delay (sec)"]],
    ],
)
def test_a_unit_in_the_headers_other_row_is_never_passed_over(save, header):
    assert reported(save("drugs", {"Sheet1": [*header, ["Tea", 30]]})) == [("error", 2, "duration")]


@pytest.mark.parametrize(
    ("rows", "looks", "places"),
    [
        ([HEADER, MIRA, [*map(Struck, OSKAR)]], {}, [(3, "name")]),
        ([HEADER, ["Mira", Struck(3)]], {}, [(2, "health")]),
        ([HEADER, ["Mira", 3, Struck("spy", kept="medic, ")]], {}, [(2, "traits")]),
        ([["name", Struck("health")], ["Mira", 3]], {}, [(1, "health")]),
        ([HEADER, MIRA, OSKAR], {"struck_rows": [1]}, [(2, "name")]),
        ([HEADER, MIRA, TOVA], {"struck_columns": [2]}, [(1, "traits"), (2, "traits")]),
        ([HEADER, MIRA, OSKAR], {"columns_with_a_rule": [1]}, [(2, "health")]),
    ],
)
def test_struck_text_is_an_error_once_in_each_row(cast, rows, looks, places):
    assert reported(cast(*rows, **looks)) == [("error", *place) for place in places]


def test_a_stroke_on_what_is_not_read_does_no_harm(cast):
    rows = [HEADER, ["Mira", 3, Struck(" ", kept="medic"), Struck("Kim")], ["Oskar", Struck("-")]]
    assert cast([Struck("Draft")], *rows, columns_with_a_rule=[3]).problems == []


def test_a_hidden_row_is_read_with_a_warning(cast):
    folder = cast(HEADER, MIRA, OSKAR, [], TOVA, hidden_rows=[2, 3])
    assert (reported(folder), len(folder.game.characters)) == ([("warning", 3, None)], 3)
    assert "This row is hidden, and is read" in folder.said()


@pytest.mark.parametrize("fill", ["", *FILLS])
@pytest.mark.parametrize("ink", FILLS)
def test_text_in_the_colour_of_its_background_is_read_with_a_warning(cast, ink, fill):
    spies = ([name, 3, Inked("spy", ink, fill), Inked("own", ink, fill)] for name in "AB")
    folder = cast(HEADER, MIRA, *spies)
    assert reported(folder) == [("warning", 3, "traits")] * (ink == (fill or "FFFFFF"))
    assert ("read: C3, C4." in folder.said()) == bool(folder.problems)
    assert folder.game.characters["B"].traits == ("spy",)


def test_a_cell_that_is_blacked_out_is_read_with_a_warning(folder):
    book = openpyxl.Workbook()
    for row in (["name", "gives"], ["Tea", "calm"]):
        book.active.append(row)
    book.active["B2"].fill = openpyxl.styles.PatternFill("solid", "FF000000")
    book.save(folder.path / "drugs.xlsx")
    assert reported(folder) == [("warning", 2, "gives")]


def test_the_rows_that_a_filter_hides_share_one_warning(cast):
    folder = cast(HEADER, MIRA, OSKAR, TOVA, hidden_rows=[1, 3])
    assert reported(folder) == [("warning", 2, None)]
    assert "2 rows are hidden, and are read: 2, 4." in folder.said()


def test_a_hidden_column_is_read_with_a_warning_unless_it_is_the_masters_own(cast):
    folder = cast(HEADER, MIRA, OSKAR, hidden_columns=[1, 3])
    assert reported(folder) == [("warning", 1, "health")]
    assert folder.game.characters["Oskar"].health == 4


def test_a_cell_with_no_style_in_a_styled_row_or_column_is_not_guessed_at(folder):
    book = openpyxl.Workbook()
    for row in (["name", "duration", "delay"], ["Tea", None, 1], ["Rum", 30, 2.5]):
        book.active.append(row)
    book.active.row_dimensions[2].font = openpyxl.styles.Font(strike=True)
    book.active.column_dimensions["B"].number_format = '0" sec"'
    book.active.column_dimensions["C"].number_format = "0.00"
    book.save(content := io.BytesIO())
    folder.write("drugs.xlsx", content.getvalue())
    assert reported(folder) == [("error", 2, "name"), ("error", 3, "duration")]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_libreoffice_s_own_merges_strokes_groups_and_filters_are_seen(folder, suffix):
    saved = Path(__file__).parent / "saved-by-libreoffice" / f"marks.{suffix}"
    shutil.copy(saved, folder.path / f"game.{suffix}")
    assert reported(folder) == [
        ("warning", 1, "text"),  # a closed group of columns
        ("error", 4, "duration"),  # rounded
        ("error", 5, "gives"),  # one word is struck out
        ("error", 6, "name"),  # struck out by a named style
        ("warning", 7, None),  # a closed group of rows, and a filter
        ("error", 10, "copies"),  # a conditional format
    ]
    assert "7, 8" in folder.said()
