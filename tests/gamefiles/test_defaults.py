"""What a master gets without asking: private cards, a PIN, a time zone and closed files."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pypdfium2
import pytest

from terminal.gamefiles import load_game
from terminal.gamefiles.starter import new_game
from terminal.upkeep.swap import replace_game
from terminal.wording import say

posix = pytest.mark.skipif(os.name != "posix", reason="needs TZ and file modes")
PEOPLE = {"characters": "name\nAnna\n", "skills": "name,power\nBrawl,2\n"}
BADGES = 'blanks = 0\n[rules]\nproof = "badge"\n'


def notices(folder, language="en"):
    return [say(it, language) for it in load_game(folder.path).notices]


def test_a_game_has_private_cards_unless_it_says_otherwise(folder):
    opened = load_game(folder.tables(**PEOPLE).path)
    assert (opened.deck.find("private/Anna").owner, opened.notices) == ("Anna", ())


def test_a_deck_without_private_cards_is_pointed_out_until_they_are_printed(cli, folder, tmp_path):
    folder.tables(**PEOPLE).write("game.toml", BADGES)
    cli("print", "--game", folder.path, "--out", tmp_path / "pdf")
    assert (notices(folder), folder.problems) == ([], [])

    folder.write("game.toml", "blanks = 0\n")
    [notice] = notices(folder)
    assert "printed without private cards" in notice
    assert 'proof = "badge"' in notice
    assert "без личных карт" in notices(folder, "ru")[0]
    answer = cli("check", "--game", folder.path)
    assert (answer.status, notice in answer.out) == (0, True)

    cli("print", "--changed", "--game", folder.path, "--out", tmp_path / "pdf")
    assert (notices(folder), folder.problems) == ([], [])


def test_a_deck_that_release_1_1_printed_by_default_lacks_private_cards():
    assert len(load_game(Path(__file__).with_name("format-1-notes")).notices) == 1


def test_a_deck_with_no_badges_on_paper_needs_no_notice(cli, folder, tmp_path):
    cli("print", "master", "--game", folder.tables(**PEOPLE).path, "--out", tmp_path / "pdf")
    assert (folder.path / "printed.json").exists()
    assert notices(folder) == []


@pytest.mark.parametrize(
    ("written", "zone"),
    [
        ("Europe/Moscow", "Europe/Moscow"),
        (" europe/MOSCOW", "Europe/Moscow"),
        ("america/new york", "America/New_York"),
        ("utc", "UTC"),
        ("", None),
    ],
)
def test_a_zone_is_read_in_any_letter_case(folder, written, zone):
    assert folder.write("game.toml", f'timezone = "{written}"').game.timezone == zone


@pytest.mark.parametrize(
    ("written", "cure"),
    [
        ("Europe/Moskow", "Did you mean “Europe/Moscow”?"),
        ("Berlin", "Did you mean “Europe/Berlin”?"),
        ("Москва", "Write a region and a city"),
        ("GMT+3", "Write a region and a city"),
    ],
)
def test_an_unknown_zone_is_an_error_with_a_suggestion(folder, written, cure):
    folder.tables(**PEOPLE).write("game.toml", f'blanks = 0\ntimezone = "{written}"')
    assert folder.places == [("error", "game.toml", 2, "timezone")]
    assert f"There is no time zone “{written}”. {cure}" in folder.said()


def test_the_fingerprint_tells_zones_apart_but_not_their_spellings(folder):
    def fingerprint(zone):
        return load_game(folder.write("game.toml", f'timezone = "{zone}"').path).fingerprint

    assert fingerprint("Asia/Omsk") == fingerprint("asia/omsk") != fingerprint("Asia/Tomsk")
    assert fingerprint("") == load_game(folder.write("game.toml", "").path).fingerprint


@posix
@pytest.mark.parametrize("options", [["--lang", "en"], ["--lang", "ru", "--xlsx"]])
def test_new_writes_a_pin_and_the_laptop_s_zone(tmp_path, options):
    zone = "Asia/Tomsk"
    command = [sys.executable, "-m", "terminal", "new", tmp_path, *options]
    done = subprocess.run(command, env=os.environ | {"TZ": zone}, capture_output=True, text=True)
    game = load_game(tmp_path).game
    assert (done.returncode, done.stderr, game.timezone) == (0, "", zone)
    assert re.search(r"(?:PIN is|ПИН мастера:) ([0-9]{4})\.", done.stdout)[1] == game.master_pin


@pytest.mark.parametrize("told", [Mock(return_value=None), Mock(side_effect=KeyError)])
def test_a_zone_that_the_system_cannot_tell_is_left_switched_off(cli, tmp_path, monkeypatch, told):
    monkeypatch.setattr(new_game, "get_localzone_name", told)
    assert cli("new", tmp_path / "game").status == 0
    assert load_game(tmp_path / "game").game.timezone is None
    assert "\n# timezone = " in (tmp_path / "game" / "game.toml").read_text()


def test_new_games_get_different_pins(cli, tmp_path):
    games = [tmp_path / name for name in "abcd"]
    for game in games:
        cli("new", game)
    assert len({load_game(game).game.master_pin for game in games}) > 1


@pytest.mark.parametrize("language", ["en", "ru"])
def test_only_the_master_s_register_prints_the_pin(cli, folder, tmp_path, language):
    folder.tables(**PEOPLE).write("game.toml", 'master_pin = "904417355128"')
    cli("print", "--game", folder.path, "--out", tmp_path / "pdf", "--lang", language)
    showing = {
        path.name
        for path in (tmp_path / "pdf").iterdir()
        for page in pypdfium2.PdfDocument(path)
        if "904417355128" in page.get_textpage().get_text_range()
    }
    assert showing == {"master-register.pdf"}


def modes(*paths):
    return {path.stat().st_mode & 0o777 for path in paths}


@posix
def test_files_with_codes_are_for_their_owner_alone_also_after_a_swap(cli, tmp_path):
    game, stick = tmp_path / "game", tmp_path / "stick"

    def secrets():
        names = ("secret.key", "game.toml", "printed.json", "pdf/labels.pdf")
        return (*(game / name for name in names), *game.glob("pdf/*"))

    cli("new", game)
    cli("print", "--game", game, "--out", game / "pdf")
    assert modes(*secrets()) == {0o600}

    shutil.copytree(game, stick, copy_function=shutil.copyfile)
    (stick / "weapons.csv").write_text((game / "weapons.csv").read_text() + "axe,Axe\n")
    assert replace_game(game, stick)[0]
    assert modes(*secrets()) == {0o600}
