"""Units, numbers and lists as people type them."""

import csv
import io

import pytest

from tests.gamefiles.folders import SKILL


def table(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def tea(folder, heading, cell):
    return folder.tables(drugs=table(("name", heading), ("Tea", cell)))


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (0.5, ".5 | ,5 | 30 sec | 30s | 30 сек. | 30 с | 30 c | полминуты | 0,5 мин"),
        (10, "10 | 10. | 10m | 10 м | 10 MINS | 10 минут | 600 seconds | １０ min"),
        (90, "1,5 ч | 1.5h | 1.50 h | 1h30 | 1ч30м | 1 h 30 min | 1 hour and 30 minutes"),
        (90, "1 ч. 30 мин. | 1 hr, 30 min | полтора часа"),
        (1.5, "1m30 | 1 min 30 s | 90 секунд"),
        (2880, "2 days | 2 дня | 2 суток | 1d 24h"),
    ],
)
def test_a_time_is_read_in_its_own_unit(folder, minutes, spellings):
    for cell in spellings.split(" | "):
        assert tea(folder, "duration", cell).game.drugs["Tea"].duration == minutes, cell


@pytest.mark.parametrize(
    "cell",
    [
        *("3 rounds", "2 months", "5 ms", "1:30", "1.30 h", "1h5", "30 min 1 h", "1 d 12"),
        *("10-15 min", "min", ".", "1 h -5 min", "1,500 s", "5 hp", "~5", "1 h or 2 h"),
    ],
)
def test_an_unclear_time_is_an_error(folder, cell):
    assert tea(folder, "duration", cell).places == [("error", "drugs.csv", 2, "duration")]


@pytest.mark.parametrize(
    ("heading", "cell", "minutes"),
    [
        ("Duration (min)", "2", 2),
        ("Duration (sec)", "30", 0.5),
        ("Duration [h]", "1,5", 90),
        ("duration_sec", "30", 0.5),
        ("Duration in hours", "2", 120),
        ("Длительность, мин", "2", 2),
        ("Длительность (сек.)", "30", 0.5),
        ("Длительность в часах", "2", 120),
        ("Duration (sec)", "2 min", 2),
    ],
)
def test_a_heading_gives_the_unit_of_a_bare_number(folder, heading, cell, minutes):
    tea(folder, heading, cell)
    assert (folder.problems, folder.game.drugs["Tea"].duration) == ([], minutes)


@pytest.mark.parametrize(
    "heading",
    ["Duration (rounds)", "Duration, mm:ss", "Длительность в раундах", "Health (%)", "Copies (hp)"],
)
def test_a_heading_with_an_unknown_unit_is_an_error(folder, heading):
    assert tea(folder, heading, "2").places == [("error", "drugs.csv", 1, heading)]


@pytest.mark.parametrize("heading", ["Notes", "Name (English)", "Location", "Price, min"])
def test_a_column_that_is_plainly_the_masters_own_is_only_a_warning(folder, heading):
    assert tea(folder, heading, "2").places == [("warning", "drugs.csv", 1, heading)]


@pytest.mark.parametrize(
    ("heading", "cell", "column", "value"),
    [
        ("health", "+2 hp", "health", 2),
        ("health", "−1 хит", "health", -1),
        ("Здоровье (хп)", "2", "health", 2),
        ("copies", "3 шт.", "copies", 3),
        ("copies", "x3", "copies", 3),
        ("Кол-во, шт", "3", "copies", 3),
        ("doses", "2 дозы", "doses", 2),
    ],
)
def test_a_count_may_carry_its_own_unit(folder, heading, cell, column, value):
    tea(folder, heading, cell)
    assert (folder.problems, getattr(folder.game.drugs["Tea"], column)) == ([], value)


@pytest.mark.parametrize(
    ("column", "cell"), [("copies", "2 doses"), ("health", "x2"), ("health", "2 min")]
)
def test_a_count_in_another_unit_is_an_error(folder, column, cell):
    assert tea(folder, column, cell).places == [("error", "drugs.csv", 2, column)]


def test_a_setting_may_carry_its_unit(folder):
    folder.write("game.toml", '[rules]\nfight_timeout = "2 min"\nbleed_out = "90 sec"\n')
    settings = folder.tables(skills=SKILL).game.settings
    assert (settings.fight_timeout, settings.bleed_out) == (120, 1.5)


NAMES = ("Kick", "Hit, then run", "«Гром»", "Гром", "Sign lang.", "Sign lang")


@pytest.mark.parametrize(
    ("cell", "skills"),
    [
        ('"Hit, then run", Kick', ("Hit, then run", "Kick")),
        ("“Kick”; «Hit, then run».", ("Kick", "Hit, then run")),
        ("Kick.\nHit, then run.", ("Kick", "Hit, then run")),
        ("«Гром», Sign lang.", ("«Гром»", "Sign lang.")),
        ("Гром, Sign lang", ("Гром", "Sign lang")),
    ],
)
def test_quotes_and_a_full_stop_are_dropped_unless_a_name_has_them(folder, cell, skills):
    folder.tables(
        skills=table(("name", "power"), *((name, 1) for name in NAMES)),
        characters=table(("name", "skills"), ("Mira", cell)),
    )
    assert folder.game.characters["Mira"].skills == skills


@pytest.mark.parametrize(
    ("has", "asked", "trait"),
    [
        ("medic, veteran.", "veteran", "veteran"),
        ("veteran", "veteran.", "veteran"),
        ('"veteran"', "veteran", "veteran"),
        ("veteran", "«veteran»", "veteran"),
        ('"tall, dark"', '"tall, dark"', "tall, dark"),
        ("Jr.", "Jr.", "Jr."),
        ("к.м.н.", "к.м.н.", "к.м.н."),
        ("«Волки»", "«Волки»", "«Волки»"),
        ("клан «Волки»", "клан «Волки».", "клан «Волки»"),
    ],
)
def test_a_trait_is_the_same_with_quotes_or_a_full_stop(folder, has, asked, trait):
    folder.tables(
        skills=table(("name", "power", "trait"), ("Arrest", 3, asked)),
        characters=table(("name", "traits"), ("Mira", has)),
    )
    assert (folder.problems, folder.game.skills["Arrest"].trait) == ([], (trait,))
    assert folder.game.characters["Mira"].traits[-1] == trait


def test_quotes_and_a_full_stop_do_not_hide_a_count_or_a_condition(folder):
    def game(items, target):
        return folder.tables(
            drugs=table(("name", "copies", "duration", "target"), ("Tea, strong", 2, 5, target)),
            characters=table(("name", "items"), ("Mira", items)),
        ).game

    punctuated = game('"Tea, strong" x2.', 'not "Tea, strong", health < 2.')
    assert punctuated == game("Tea, strong, Tea, strong", "not Tea, strong, health < 2")
