"""The master's register keeps up with the game."""

import click
import pytest

from terminal.codes import grouped
from terminal.gamefiles import load_game
from tests.printing.paper import text

DRUGS = "id,name,looks_like\ntonic,Tonic,\nbane,Wolfsbane,tonic\n"
RENEWED = "Put in: Master's register, master-register.pdf"


@pytest.fixture
def game(game, monkeypatch):
    monkeypatch.setattr(click, "launch", lambda path, wait: 0)
    (game / "game.toml").write_text('blanks = 0\nmaster_pin = "2719"\n')
    (game / "drugs.csv").write_text(DRUGS)
    return game


@pytest.fixture
def out(game):
    return game / "pdf"


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_changes_renew_it_with_every_card_where_it_was_last_printed(run, game, out):
    run()
    gone = grouped(load_game(game).deck.code("boxing#1"))
    edit(game / "skills.csv", "boxing", "judo")
    answer = run("--changed")
    register, deck = text(out / "master-register.pdf"), load_game(game).deck
    assert all(grouped(deck.code(card.ref)) in register for card in deck.cards)
    assert gone not in register
    assert "judo#1 changes-1.pdf, 2, 1" in register
    assert "sambo#1 cards.pdf, 1, 2" in register
    assert RENEWED in answer.out
    assert "master-register.pdf" not in answer.err


@pytest.mark.parametrize("command", ["print", "prepare"])
@pytest.mark.parametrize(
    ("file", "old", "new"), [("game.toml", "2719", "830461"), ("drugs.csv", "Wolfsbane", "Hemlock")]
)
def test_a_secret_that_is_on_no_card_renews_it(cli, run, game, out, command, file, old, new):
    run()
    edit(game / file, old, new)
    assert "The master's register is out of date." in cli("check", "--game", game).out
    answer = run("--changed") if command == "print" else cli("prepare", "--game", game)
    assert RENEWED in answer.out
    assert RENEWED in text(out / "changes-1.pdf")
    assert [it.name for it in out.glob("*.pdf") if new in text(it)] == ["master-register.pdf"]
    assert "printed.json" not in cli("check", "--game", game).out


def test_an_edit_that_it_does_not_show_asks_for_no_new_register(run, game):
    run()
    edit(game / "skills.csv", "boxing,3\nsambo,5", "sambo,6\nboxing,3")
    answer = run("--changed")
    assert ("Put in: sambo" in answer.out, RENEWED in answer.out) == (True, False)


def test_a_reprint_adds_no_secret_file_and_leaves_the_register_due(cli, run, game, out, tmp_path):
    run()
    edit(game / "skills.csv", "sambo,5", "sambo,5\njudo,4")
    cli("print", "--game", game, "--out", tmp_path / "shop", "judo")
    assert [it.name for it in (tmp_path / "shop").iterdir()] == ["reprint-1.pdf"]
    assert RENEWED in run("--changed").out
    assert "judo#1 reprint-1.pdf, 1, 1" in text(out / "master-register.pdf")
