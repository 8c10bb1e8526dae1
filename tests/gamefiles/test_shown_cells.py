"""Cells that show one thing and hold another."""

from datetime import datetime

import pytest

from tests.gamefiles.workbooks import Formatted, Formula, Shown, edited, written_ods, written_xlsx

MAY_15 = 46522


def drug(folder, column, cell, **options):
    """The drug `tea`, in row 2, with this cell."""
    cells = {"id": "tea", "name": "Tea", column: cell}
    rows = {"drugs": [list(cells), list(cells.values())]}
    if isinstance(cell, Shown):
        return folder.write("game.ods", written_ods(rows))
    return folder.write("game.xlsx", written_xlsx(rows, **options))


def reported(folder):
    return [(it.level, it.row, it.column) for it in folder.problems]


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        ("name", Formatted(0.96, 9), "96%"),
        ("name", Formatted(0.075, "0.0%"), "7.5%"),
        ("name", Shown("percentage", 0.96, "96%"), "96%"),
        ("name", Formatted(7.62, "0.00"), "7.62"),
        ("name", Shown("float", 7.62, "7,62"), "7.62"),
        ("health", Formatted(5, '0" hp"'), 5),
        ("health", Formatted(-2, "0;(0)"), -2),
        ("duration", Formatted(30, '0" sec"'), 0.5),
        ("duration", Formatted(2, "General\\ \\h"), 120),
        ("duration", Formatted(1.125, '0.000" ч"'), 67.5),
        ("duration", Formatted("30", '@" sec"'), 0.5),
        ("duration", Formatted(1, '[=1]0" hour";0" sec"'), 60),
        ("duration", Formatted(6, '[=1]0" hour";0" sec"'), 0.1),
        ("duration", Formatted(1500, "0.0E+00"), 1500),
        ("duration", Formatted(1500, "# ##0"), 1500),
        ("duration", Shown("float", 30, "30 sec"), 0.5),
        ("duration", Shown("float", 1.5, "1,50 ч"), 90),
        ("duration", Shown("float", 1500, "1,500 s"), 25),
        ("duration", Shown("float", 1 / 3, "0,333333333333333"), 1 / 3),
        ("duration", Shown("string", "30", "30 sec"), 0.5),
        ("text", Formatted(7, '"Batch "000'), "Batch 007"),
        ("text", Shown("currency", 5, "5 ₽"), "5 ₽"),
        ("in_combat", Formatted(1, '"yes";;"no"'), True),
        ("in_combat", Formatted(1, "0.00"), True),
        ("health", Formatted(-2, "[Red]+0;\\-0"), -2),
        ("health", Formatted(0, '_-* #,##0_-;-* #,##0_-;_-* "-"_-;_-@_-'), 0),
        ("copies", 2.9999999999999996, 3),
        ("copies", Shown("float", 2.9999999999999996, "3"), 3),
        ("duration", Formatted(15, '0.00" min"'), 15),
        ("duration", Formatted(1.5, "# ?/?"), 1.5),
        ("duration", Shown("float", 1500, "1 500,00"), 1500),
        ("expires", Formatted(MAY_15, "yyyy-mm-dd hh:mm"), datetime(2027, 5, 15)),
        ("expires", Formatted(MAY_15, 22), datetime(2027, 5, 15)),
        ("expires", Formatted(MAY_15 + 0.749999999, 22), datetime(2027, 5, 15, 18)),
        ("expires", Shown("date", "2027-05-15", "15.05.27 00:00"), datetime(2027, 5, 15)),
        ("expires", Formatted(MAY_15, "yyyy-mm-dd"), datetime(2027, 5, 16)),
        ("expires", Formatted(MAY_15, 14), datetime(2027, 5, 16)),
        ("expires", Formatted(MAY_15, '[$-F800]d mmmm yyyy" sharp";@'), datetime(2027, 5, 16)),
        ("expires", Shown("date", "2027-05-15T00:00:00", "15.05.27"), datetime(2027, 5, 16)),
    ],
)
def test_a_cell_is_read_as_it_is_shown(folder, column, cell, value):
    drug(folder, column, cell)
    assert (reported(folder), getattr(folder.game.drugs["tea"], column)) == ([], value)


def test_dates_from_an_old_mac_count_from_1904(folder):
    drug(folder, "expires", Formatted(datetime(2027, 5, 15, 18), 22), date_1904=True)
    assert folder.game.drugs["tea"].expires == datetime(2027, 5, 15, 18)


def test_a_result_that_the_workbook_does_not_vouch_for_is_read_with_a_warning(folder):
    assert drug(folder, "copies", Formula("=2+2", 4)).game.drugs["tea"].copies == 4
    assert reported(folder) == [("warning", 2, "copies")]
    assert "may be out of date" in folder.said()


UNUSABLE = [
    ("id", Formatted(7, "000"), "shows “007” but holds “7”"),
    ("name", Formatted(5, '"$"0.00'), "shows “$5.00”"),
    ("name", Formatted("Tea", '"Dr. "@'), "shows “Dr. Tea”"),
    ("name", Shown("currency", 5, "5 ₽"), "shows “5 ₽”"),
    ("name", Formatted(0.075, "0%"), "shows “8%”"),
    ("duration", Formatted(2.5, "0"), "shows “3” but holds “2.5”"),
    ("duration", Shown("float", 2.6, "3"), "shows “3”"),
    ("duration", Formatted(2000, "0,"), "shows “2” but holds “2000”"),
    ("duration", Shown("float", 2000, "2"), "shows “2”"),
    ("duration", Formatted(130, '0" h "00" min"'), "shows “1 h 30 min” but holds “130”"),
    ("duration", Formatted(0.35, "# ?/?"), "shows “1/3”"),
    ("duration", Formatted(3, '0" rounds"'), "“3 rounds” is not a number of minutes"),
    ("duration", Formatted(0, "0;-0;;@"), "shows “” but holds “0”"),
    ("health", Formatted(-2, "0;[Red]0"), "shows “2” but holds “-2”"),
    ("health", Formatted(5, '0"%"'), "“5%” is not a whole number"),
    ("health", Formatted(2, ";;;"), "shows “”"),
    ("health", Shown("float", 2, ""), "shows “”"),
    ("gives", Formatted("strong", ";;;"), "shows “” but holds “strong”"),
    ("gives", Shown("string", "strong", ""), "shows “” but holds “strong”"),
    *(
        ("expires", cell, "shows only a part")
        for cell in (
            *(Formatted(MAY_15 + 0.75, code) for code in (14, "h:mm", "ddd h:mm")),
            *(Formatted(MAY_15, code) for code in (16, 17, "d mmmm")),
            *(Shown("date", "2027-05-15T18:00:00", it) for it in ("15.05.27", "18:00")),
            *(Shown("date", "2027-05-15", it) for it in ("15 May", "May-27")),
        )
    ),
    ("health", Formatted(1, 9), "“100%” is not a whole number"),
    ("health", Shown("percentage", 1, "100%"), "“100%” is not a whole number"),
    ("duration", Formatted(9999999999, "[h]:mm"), "too large"),
    ("duration", Formatted(15, "[h]:mm"), "not a number of minutes"),
    ("duration", Shown("time", "PT239999999976H00M00S", "239999999976:00"), "date or a time"),
    ("expires", Formatted(9999999999, 14), "too large"),
    ("expires", Formatted(-1e12, 14), "too large"),
    ("name", Formatted(MAY_15, "d-mmm"), "turned this cell into a date"),
    ("copies", Formula("=2+2"), "Open the file in a spreadsheet"),
    ("name", Formula('="Te"&"a"'), "Open the file in a spreadsheet"),
    ("expires", Formula("=TODAY()", ""), "Open the file in a spreadsheet"),
]


@pytest.mark.parametrize(("column", "cell", "said"), UNUSABLE)
def test_an_unusable_cell_is_an_error_at_its_place(folder, column, cell, said):
    assert reported(drug(folder, column, cell)) == [("error", 2, column)]
    assert said in folder.said()


@pytest.mark.parametrize("cell", [cell for _, cell, _ in UNUSABLE])
def test_an_unusable_cell_does_no_harm_in_the_masters_own_column(folder, cell):
    assert drug(folder, "# notes", cell).problems == []


def test_a_zero_that_a_spreadsheet_worked_out_is_a_zero(folder):
    book = written_xlsx({"drugs": [["name", "delay"], ["Tea", Formula("=2-2")]]})
    folder.write("game.xlsx", edited(book, "xl/workbook.xml", b' fullCalcOnLoad="1"', b""))
    assert (folder.problems, folder.game.drugs["Tea"].delay) == ([], 0)


@pytest.mark.parametrize("code", [46, "[h]", "[mm]", "[h]:mm:ss"])
def test_a_cell_formatted_as_elapsed_time_is_quoted_as_a_time(folder, code):
    rows = [["name", "duration"], ["Tea", Formatted(1.5 / 24, code)]]
    folder.write("game.xlsx", written_xlsx({"drugs": rows}))
    assert "“1:30” is not a number of minutes" in folder.said()
