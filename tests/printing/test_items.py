"""The `items` column."""

import pytest

from terminal.codes import grouped
from terminal.gamefiles import load_game
from tests.printing.paper import text

DRUGS = "id,name,copies,looks_like\ntonic,Тоник,3,\nbane,Wolfsbane,1,tonic\n"
WEAPONS = 'id,name,copies\nknife,"Knife, rusty",3\nak,AK x47,1\n'


@pytest.fixture
def give(game):
    (game / "drugs.csv").write_text(DRUGS, encoding="utf-8")
    (game / "weapons.csv").write_text(WEAPONS)

    def write(**cells):
        rows = (f'{name},"{items}"' for name, items in cells.items())
        (game / "characters.csv").write_text("\n".join(["name,items", *rows]), encoding="utf-8")

    return write


def packed(game):
    return load_game(game).game.envelopes.items


def test_each_item_takes_its_own_copy(give, game):
    give(Anna="Knife, rusty; tonic; tonic", Boris="knife, AK x47", Vera="нет")
    assert packed(game) == {
        "Anna": ("knife#1", "tonic#1", "tonic#2"),
        "Boris": ("knife#2", "ak#1"),
    }


@pytest.mark.parametrize(
    "cell",
    ["tonic x2", "Тоник х 2", "tonic×2", "тоник (2)", "2 tonic", "2x tonic", "тоник — 2 шт."],
)
def test_a_number_of_copies_is_read_as_people_write_it(give, game, cell):
    give(Anna=cell)
    assert packed(game) == {"Anna": ("tonic#1", "tonic#2")}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("knife x2", "need 4 (Anna, Boris), and there are 3. Ask for more in weapons.csv, row 2"),
        ("knive", "Did you mean “knife”?"),
        ("boxing", "no weapon or drug “boxing”"),
        ("tonic x999999", "at most 100"),
    ],
)
def test_a_fault_is_an_error_at_the_cell(give, cli, game, cell, cause):
    give(Anna="knife, knife", Boris=cell)
    found = cli("check", "--game", game, "--json").json
    assert (found["level"], found["row"], found["column"]) == ("error", 3, "items")
    assert cause in found["message"]


def test_the_checklist_keeps_a_disguise_and_the_register_names_the_copy(give, run, game, out):
    give(Anna="bane, tonic, knife")
    run()
    deck = load_game(game).deck
    fake, real = (grouped(deck.code(ref)[-8:]) for ref in ("bane#1", "tonic#1"))
    checklist = text(out / "characters.pdf")
    assert f"☐ Тоник …{fake} ☐ Тоник …{real} ☐ Knife, rusty, No. 1" in checklist
    assert "bane" not in checklist
    register = text(out / "master-register.pdf")
    assert "“Тоник”; in the envelope: Anna bane#1" in register
    assert "Anna knife#1" in register
    assert "Anna knife#2" not in register


def test_a_late_item_repacks_no_other_envelope(give, run, game):
    give(Anna="", Boris="knife", Vera="knife")
    run()
    give(Vera="knife", Anna="knife", Boris="knife")
    assert packed(game) == {"Boris": ("knife#1",), "Vera": ("knife#2",), "Anna": ("knife#3",)}
    answer = run("--changed").out
    assert "Put in: Knife, rusty, No. 3 [knife#3] (already printed)" in answer
    assert not {"Boris", "Vera"} & set(answer.split())
