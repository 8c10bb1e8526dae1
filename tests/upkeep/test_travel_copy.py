"""A stick or a Pi's card gets the whole game, and nothing else of the master's files."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from terminal.gamefiles import load_demo, load_game
from terminal.gamefiles.travel_copy import travel_copy
from terminal.upkeep.pi_card import open_card, prepare_card
from terminal.upkeep.sticks.loading import copy_onto
from terminal.wording import UserError
from tests.gamefiles.folders import SKILL, Folder
from tests.gamefiles.workbooks import Formatted, Merged, written_xlsx
from tests.upkeep.pi_cards import PROGRAM_NAME, write_card, write_program


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "night").tables(skills=SKILL)


@pytest.fixture(params=["stick", "card"])
def carry(request, tmp_path):
    """Gives the game as a terminal would open it."""
    volume = write_card(tmp_path / "bootfs")

    def carry(path):
        if request.param == "stick":
            copy_onto(volume, load_game(path))
        else:
            program = write_program(tmp_path / PROGRAM_NAME, b"run")
            prepare_card(open_card(volume), load_game(path), "bar", program)
            with zipfile.ZipFile(volume / "larp-terminal/game.zip") as game:
                game.extractall(volume / "larp-terminal-game")
        return load_game(volume / "larp-terminal-game")

    return carry


def every_byte(folder):
    found = b""
    for path in folder.iterdir():
        found += path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as book:
                found += b"".join(map(book.read, book.namelist()))
    return found


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_demo_arrives_whole(carry, language):
    demo = load_demo(language)
    copy = carry(demo.path)
    assert (copy.fingerprint, copy.game.envelopes) == (demo.fingerprint, demo.game.envelopes)


def test_an_export_arrives_with_its_numbers_and_without_its_contacts(folder, carry):
    rows = (f"Guard,https://hush.example/character/{n}/,hush,hush,Brawl\n" for n in (9, 12))
    folder.tables(characters="Персонаж,Персонаж,Игрок.Email,Phone,Навыки\n" + "".join(rows))
    copy = carry(folder.path)
    assert {it: copy.rows[it].joinrpg_number for it in copy.game.characters} == {
        "Guard": 9,
        "Guard-12": 12,
    }
    assert b"Guard" in every_byte(copy.path)
    assert b"hush" not in every_byte(copy.path)


def test_own_columns_rows_sheets_comments_and_links_stay_behind(folder, carry):
    book = openpyxl.Workbook()
    book.properties.creator = "hush"
    sheet = book.active
    sheet.title = "characters"
    for row in (["hush"], ["name", "# player"], ["# hush"], ["[Ghost]", "hush"]):
        sheet.append(row)
    sheet["A4"].comment = openpyxl.comments.Comment("hush", "hush")
    sheet["A4"].hyperlink = "mailto:hush@mail.example"
    book.create_sheet("# hush").append(["hush"])
    book.save(folder.path / "game.xlsx")
    copy = carry(folder.path)
    assert copy.rows["[Ghost]"].place == load_game(folder.path).rows["[Ghost]"].place
    assert b"hush" not in every_byte(copy.path)


def test_cells_mean_in_the_copy_what_they_meant_in_the_workbook(folder, carry):
    drugs = [
        ["name", "delay", "Duration (sec)", "text", "gives", "expires"],
        [Merged("Hot drinks", 6)],
        ["Tea", 10 / 60, 90, 1.125, "calm\nwarm", Formatted(datetime(2027, 3, 6), "dd.mm.yyyy")],
        [7, 1.125, Formatted(1500, '#,##0" min"'), Formatted(5, '0.0" ml"'), "_x0041_"],
    ]
    folder.write("game.xlsx", written_xlsx({"drugs": drugs}))
    folder.tables(effects="name,duration\nNap,2\nname,Duration (h),text2\nSleep,2,x\n")
    folder.tables(weapons="name,power\n=1+1,+1\n")
    copy = carry(folder.path)
    assert copy.game == folder.game
    assert (copy.game.drugs["7"].duration, copy.game.effects["Sleep"].duration) == (1500, 120)
    weapons = openpyxl.load_workbook(io.BytesIO((copy.path / "game.xlsx").read_bytes()))["weapons"]
    assert [(it.value, it.data_type) for it in weapons[2][:2]] == [("=1+1", "s"), ("+1", "s")]


def test_a_list_of_bare_names_above_a_fuller_export_arrives_whole(folder, carry):
    folder.tables(characters="name\nMira\nOleg\nname,health\nTova,4\n")
    assert list(carry(folder.path).game.characters) == ["Mira", "Oleg", "Tova"]


def test_a_copy_that_would_differ_is_refused(folder):
    opened = load_game(folder.path)
    folder.write("game.toml", 'title = "Saved meanwhile"\n')
    with pytest.raises(UserError, match="could not be copied exactly"):
        travel_copy(opened)
