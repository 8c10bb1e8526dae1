"""Players' contacts reach no stick and no Pi's card."""

import pytest

from terminal.gamefiles import load_game
from terminal.upkeep.pi_card import open_card, prepare_card
from terminal.upkeep.sticks.loading import copy_onto
from terminal.wording import UserError, say
from tests.gamefiles.folders import SKILL, Folder
from tests.gamefiles.workbooks import written_ods, written_xlsx
from tests.upkeep.pi_cards import PROGRAM_NAME, write_card, write_program


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "night").tables(skills=SKILL)


@pytest.fixture(params=["stick", "card"])
def carry(request, tmp_path, folder):
    """Gives the refusal, after which nothing may have been written, or None."""
    volume = write_card(tmp_path / "bootfs")
    program, before = write_program(tmp_path / PROGRAM_NAME, b"run"), set(volume.rglob("*"))

    def carry():
        refusal = None
        try:
            if request.param == "stick":
                copy_onto(volume, load_game(folder.path))
            else:
                prepare_card(open_card(volume), load_game(folder.path), "bar", program)
        except UserError as error:
            refusal = say(error.message, "en")
        assert (set(volume.rglob("*")) == before) == bool(refusal)
        return refusal

    return carry


@pytest.mark.parametrize(
    "contact",
    [
        *("someone@mail.example", "кто-то@почта.example", "@some_handle", "https://t.me/handle"),
        *("+1 202 555-0147", "(202) 555-0147", "12025550147", "ask Kim on 202-555-0147."),
    ],
)
def test_an_export_travels_once_its_contacts_are_in_a_private_file(folder, carry, contact):
    header, row = "Персонаж,Персонаж", "Guard,https://example.org/7/character/9/"
    export = f"{header},Игрок.Связь,# own\n{row},{contact},{contact}\n"
    folder.tables(characters=export)
    assert "characters.csv, C2, D2." in carry()
    folder.tables(characters=f"{header}\n{row}\n").write("# players.csv", export)
    assert carry() is None


@pytest.mark.parametrize(("suffix", "written"), [("xlsx", written_xlsx), ("ods", written_ods)])
def test_a_sheet_that_is_not_read_travels_too(folder, carry, suffix, written):
    sheets = {"characters": [["name"], ["Mira"]], "# cast": [["Kim", 12025550147]]}
    folder.write(f"game.{suffix}", written(sheets, hidden=["# cast"]))
    assert f"game.{suffix}, sheet “# cast”, B1." in carry()


def test_notes_and_the_games_own_numbers_are_no_contacts(folder, carry):
    notes = (
        *("2027-03-06 23:00", "06.03.2027 23:00", "2027-03-06 - 2027-03-07", "0.3333333333333"),
        *("1234 5678 9012 3456", "https://example.org/d/1234567890123/edit", "ask @kim", "5 @ 1.5"),
    )
    rows = "".join(f"Tea {n},Call +1 202 555-0147,{it}\n" for n, it in enumerate(notes))
    folder.tables(drugs=f"name,text,# note\n{rows}")
    assert carry() is None
