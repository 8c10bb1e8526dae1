from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from terminal.gamefiles import parse_time
from terminal.gamefiles.parse import cells
from terminal.gamefiles.parse.columns import COLUMNS
from terminal.gamefiles.parse.times import expiry
from terminal.rules.power import Power
from terminal.wording import UserError

READERS = [column.read for columns in COLUMNS.values() for column in columns.values()]
yes_no = COLUMNS["weapons"]["firearm"].read


@pytest.mark.parametrize(
    ("spellings", "power"),
    [
        (
            [
                "3",
                3,
                3.0,
                "3.0",
                "3,0",
                " 3\u00a0",
                "3,00",
                "3E+00",
                0.3 / 0.1,
                "3.0000000000000004",
            ],
            Power(3),
        ),
        (["3+", "3 +", "3.0+", "3\u200b+"], Power(3, True)),
        (["-1", "−1", "–1", "- 1", -1.0], Power(-1)),
        (["+1", "'+1", '="+1"', "+ 1"], Power(1)),
        (["+"], Power(0, True)),
    ],
)
def test_a_power_is_the_same_however_it_is_written(spellings, power):
    assert {cells.power(cell) for cell in spellings} == {power}


@pytest.mark.parametrize(
    "cell", ["2.5", 2.5, "2,5", "3++", "3 4", "3-", "three", True, "'", "1,000", "9" * 400, "3²"]
)
def test_what_is_not_clearly_a_power_is_refused(cell):
    with pytest.raises(UserError):
        cells.power(cell)


def test_only_the_noise_of_arithmetic_is_rounded_away():
    assert cells.name(0.1 + 0.2) == "0.3"
    assert cells.whole(0)((100.1 - 100) * 10) == 1
    assert [cells.minutes(cell) for cell in (1 / 3, 1.125)] == [1 / 3, 1.125]
    with pytest.raises(UserError):
        cells.power(2.9999)


def test_yes_and_no_have_many_spellings():
    assert all(yes_no(cell) for cell in ["yes", "Да", "TRUE", "ИСТИНА", True, 1.0, "☑️", "☑"])
    assert not any(yes_no(cell) for cell in ["no", "НЕТ", "false", False, 0.0, "☐"])


def test_a_list_takes_any_separator():
    assert cells.items("a, b;c | d\ne,, ") == ("a", "b", "c", "d", "e")


def test_minutes_may_be_a_fraction_or_carry_their_unit():
    assert [cells.minutes(cell) for cell in ["0,5", "15 мин", "2 minutes"]] == [0.5, 15, 2]


@pytest.mark.parametrize("cell", [time(0, 15), timedelta(minutes=15), "0:15", "0:15:00"])
def test_a_clock_time_is_not_guessed_to_be_minutes(cell):
    with pytest.raises(UserError, match="number of minutes"):
        cells.minutes(cell)


def test_text_that_a_spreadsheet_turned_into_a_date_is_refused():
    with pytest.raises(UserError, match="turned this cell into a date"):
        cells.name(date(2027, 3, 8))


@pytest.mark.parametrize(
    "cell",
    [
        "2027-03-06 23:00",
        "2027-03-06T23:00:00",
        "06.03.2027 23:00",
        "6.3.27 23:00:00",
        "2027/03/06 11:00 PM",
        "6 марта 2027 г. в 23:00",
        "Mar 6, 2027, 23:00",
        datetime(2027, 3, 6, 23),
        "6th of March 2027 at 11 pm",
        "Saturday, March 6, 2027 11:00:00 PM",
        "06-мар-2027 23:00",
        "6-Mar-27 23:00",
    ],
)
def test_a_time_is_the_same_however_it_is_written(cell):
    assert expiry(cell) == datetime(2027, 3, 6, 23)


@pytest.mark.parametrize(
    "cell", ["2027-03-26", "26.03.2027", "3/26/2027", "3/26/27", date(2027, 3, 26)]
)
def test_a_bare_date_lasts_through_that_day(cell):
    assert expiry(cell) == datetime(2027, 3, 27)


def test_a_year_of_two_digits_is_of_this_century():
    assert parse_time("31.12.99") == datetime(2099, 12, 31)


def test_midnight_is_that_instant():
    assert expiry("2027-03-05 24:00") == expiry(datetime(2027, 3, 6)) == datetime(2027, 3, 6)
    assert expiry("2027-03-06 00:00") == parse_time("2027-03-06") == datetime(2027, 3, 6)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("03/06/2027", "ambiguous"),
        ("25:00", "no date"),
        ("2027-03-06T23:00+03:00", "time zone"),
        ("30.02.2027", "not a date"),
        ("2027-03-06 25:00", "not a date"),
        ("9999-12-31", "not a date"),
        (46452.0, "not a date"),
        (270306, "not a date"),
        ("26/3/27", "ambiguous"),
        ("March 2027", "not a date"),
        ("6 марта", "not a date"),
        ("06.03", "not a date"),
        ("06.13.2027", "not a date"),
        ("32.03.27", "not a date"),
        ("31-09-27", "not a date"),
        ("31 сент. 27 г.", "not a date"),
        ("27.5.3", "not a date"),
        ("2027-13-03", "not a date"),
        ("2027-03-06 19", "not a date"),
        ("06.03.2027 19.30", "not a date"),
        ("2027-03-06 10:00 12:00", "not a date"),
        ("2027-03-06 13:00 pm", "not a date"),
    ],
)
def test_an_unclear_time_is_refused_with_its_cause(cell, cause):
    with pytest.raises(UserError, match=cause):
        expiry(cell)


@pytest.mark.parametrize("cell", ["23:00", "11 PM", time(23)])
def test_a_label_may_expire_at_a_time_of_day(cell):
    assert expiry(cell) == time(23)


@given(
    st.text()
    | st.text("0123456789+-.,:/ ET", max_size=20)
    | st.floats()
    | st.datetimes()
    | st.times()
    | st.timedeltas()
    | st.just(datetime.max)
)
def test_any_cell_gives_a_value_or_a_message(cell):
    for read in READERS:
        try:
            value = read(cell)
        except UserError as trouble:
            value = str(trouble)
        assert value is not None
