"""The demo, and the games that `new` makes of it."""

import errno
import os
from dataclasses import asdict, fields, replace
from datetime import datetime

import openpyxl
import pytest

from terminal.gamefiles import load_demo, load_game
from terminal.gamefiles.folder import DEMO_EDITIONS, DEMO_RETIRED
from terminal.gamefiles.keywords import (
    FORMS,
    TABLES,
)
from terminal.gamefiles.parse.columns import COLUMNS
from terminal.rules.game import Settings
from terminal.rules.refusal import Refusal

both_languages = pytest.mark.parametrize("language", ["en", "ru"])
TABLE_FILES = {"skills.csv", "weapons.csv", "drugs.csv", "characters.csv", "effects.csv"}


@both_languages
@pytest.mark.parametrize(("options", "tables"), [([], TABLE_FILES), (["--xlsx"], {"game.xlsx"})])
def test_a_new_game_is_the_demo_with_its_own_key(cli, tmp_path, language, options, tables):
    path = tmp_path / "deep" / "game"
    assert cli("new", path, "--lang", language, *options).status == 0
    names = {"game.toml", "secret.key", *tables}
    assert {file.name for file in path.iterdir()} == names
    assert os.name == "nt" or (path / "secret.key").stat().st_mode & 0o777 == 0o600
    opened = load_game(path)
    assert replace(opened.game, master_pin=None, timezone=None) == load_demo(language).game
    assert (opened.is_demo, opened.public_key, opened.deck.retired) == (False, False, {})
    answer = cli("check", "--game", path, "--json")
    assert (answer.status, answer.out) == (0, "")


def test_new_refuses_a_folder_that_is_not_empty(cli, folder):
    answer = cli("new", folder.path)
    assert (answer.status, "not empty" in answer.err) == (1, True)
    assert (folder.path / "secret.key").read_text() == "5a" * 32


@pytest.mark.parametrize("writes", [1, 5])
def test_a_full_disk_leaves_no_half_made_game(cli, tmp_path, monkeypatch, writes):
    room = iter(range(writes))

    def sync(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", sync)
    assert "the disk is full" in cli("new", tmp_path).err
    assert list(tmp_path.iterdir()) == []


@both_languages
def test_the_workbook_explains_its_headers_offers_lists_and_holds_only_text(
    cli, tmp_path, language
):
    cli("new", tmp_path, "--xlsx", "--lang", language)
    book = openpyxl.load_workbook(tmp_path / "game.xlsx")
    assert book.sheetnames == TABLES.choices(language)
    for sheet in book:
        assert all(cell.comment.text for cell in sheet[1])
        filled = [cell for row in sheet.iter_rows(min_row=2) for cell in row if cell.value]
        assert {(cell.data_type, cell.number_format) for cell in filled} == {("s", "@")}
    rules = book.worksheets[3].data_validations.dataValidation
    assert f'"{",".join(FORMS.choices(language))}"' in [rule.formula1 for rule in rules]


@both_languages
def test_no_cell_of_the_demo_s_csv_would_open_as_a_formula(language):
    for name in TABLE_FILES:
        text = (DEMO_EDITIONS[language] / name).read_text(encoding="utf-8")
        for cell in text.replace("\n", ",").replace(";", ",").replace('"', "").split(","):
            assert not cell.startswith(tuple("=+-@")) or not cell[1:].strip("0123456789")


@both_languages
def test_the_demo_warns_only_of_its_public_key(cli, language):
    answer = cli("check", "--json", "--lang", language)
    assert (answer.status, answer.json["file"]) == (0, "secret.key")


def test_the_demo_s_editions_differ_only_in_words():
    english, russian = load_demo("en"), load_demo("ru")
    assert (english.key, english.deck.cards) == (russian.key, russian.deck.cards)
    assert english.game.settings == russian.game.settings
    words = {}
    for table in COLUMNS:
        rows = (getattr(it.game, table).values() for it in (english, russian))
        for row, twin in (map(asdict, pair) for pair in zip(*rows, strict=True)):
            for name, value in row.items():
                if name in ("name", "hint", "special", "question", "text", "feels"):
                    assert bool(value) == (value != twin[name]) == bool(twin[name])
                elif (table, name) == ("effects", "id"):  # an action's own word
                    assert words.setdefault(value, twin[name]) == twin[name]
                elif name == "trait" and value and not isinstance(value[0], str):
                    # The editions share a journal, so a drug is asked for by its id.
                    assert [it[0].terms[1].effect for it in (value, twin[name])] == ["courage"] * 2
                elif isinstance(value, tuple):
                    for word, translation in zip(value, twin[name], strict=True):
                        assert words.setdefault(word, translation) == translation
                else:
                    assert value == twin[name]
    assert len(set(words.values())) == len(words)


def test_the_demo_never_goes_stale():
    demo = load_demo("en")
    expiries = [drug.expires for drug in demo.game.drugs.values() if drug.expires]
    assert expiries == [datetime(1986, 5, 1)]
    with pytest.raises(Refusal, match="revoked"):
        demo.deck.read(demo.deck.code(DEMO_RETIRED))


@both_languages
def test_the_commented_settings_are_all_there_and_are_the_defaults(folder, language):
    text = (DEMO_EDITIONS[language] / "game.toml").read_text(encoding="utf-8")
    text = text.replace('\nproof = "private"', '\n# proof = "private"')
    text = text.replace("\nbleed_out = 10", "\n# bleed_out = 10")
    for setting in fields(Settings):
        assert f"\n# {setting.name} = " in text
        text = text.replace(f"\n# {setting.name} = ", f"\n{setting.name} = ")
    assert folder.write("game.toml", text).game.settings == Settings(bleed_out=10)
