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
        ("health", Formatted(5, '0"%"'), 5),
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


@pytest.mark.parametrize(
    ("column", "cell", "value", "said"),
    [
        ("name", Formatted(7, "000"), "7", "shows “007” but holds “7”"),
        ("name", Formatted(5, '"$"0.00'), "5", "shows “$5.00”"),
        ("name", Shown("currency", 5, "5 ₽"), "5", "shows “5 ₽”"),
        ("duration", Formatted(2.6, "0"), 2.6, "shows “3” but holds “2.6”"),
        ("duration", Shown("float", 2.6, "3"), 2.6, "shows “3”"),
        ("health", Formatted(2, ";;;"), 2, "shows “”"),
        ("expires", Formatted(MAY_15 + 0.75, 14), datetime(2027, 5, 15, 18), "shows “2027-05-15”"),
        ("copies", Formula("=2+2", 4), 4, "may be out of date"),
    ],
)
def test_a_value_that_the_master_may_not_see_is_read_with_a_warning(
    folder, column, cell, value, said
):
    assert getattr(drug(folder, column, cell).game.drugs["tea"], column) == value
    assert reported(folder) == [("warning", 2, column)]
    assert said in folder.said()


UNUSABLE = [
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
