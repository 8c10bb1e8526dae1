"""A Pi's card at the home screen."""

import json
from types import SimpleNamespace

import pytest

from terminal.upkeep.sticks import usb
from tests.home.master import at_home
from tests.upkeep.pi_cards import PROGRAM_NAME, write_card, write_program


@pytest.fixture
def card(tmp_path, monkeypatch):
    folder = write_card(tmp_path / "bootfs")
    volumes = [usb.Stick("/dev/card1", "bootfs", "1", "fat", folder)]
    monkeypatch.setattr(usb, "ports", SimpleNamespace(volumes=volumes.copy, sticks=volumes.copy))
    monkeypatch.setenv(
        "LARP_PACKAGE", str(write_program(tmp_path / "package" / PROGRAM_NAME).parent)
    )
    return folder


def order(card):
    return json.loads((card / "larp-terminal" / "order.json").read_text())


async def test_a_card_is_prepared_and_offers_its_answers_again(game, card):
    async with at_home(game=game) as master:
        await master.click("Prepare a Pi's card")
        await master.type("бар")
        await master.click("Upside down")
        assert "The card is ready for terminal “бар”" in master.told
        (card / "larp-terminal" / "report.txt").write_text("failed program\nNo space left\n")
        await master.click("Prepare a Pi's card")
        assert "No space left" in "".join(master.rows)
        await master.press("enter")
        await master.press("enter")
        assert "The card is ready" in master.told
    assert (order(card)["name"], order(card)["turn"]) == ("бар", 180)


async def test_a_card_that_cannot_work_is_refused_before_any_question(game, card):
    (card / "kernel7.img").touch()
    async with at_home(game=game) as master:
        await master.click("Prepare a Pi's card")
        assert ("32-bit" in master.told, master.app.asked) == (True, None)
    assert not (card / "larp-terminal").exists()


async def test_a_pis_card_is_never_offered_as_a_stick(game, card):
    async with at_home(game=game) as master:
        await master.click("Prepare a stick")
        await master.click("To load this game")
        assert "No USB stick is found" in master.told


async def test_tables_that_would_stop_the_run_are_told_of_before_the_card_is_written(
    cli, game, card
):
    cli("health", "yuri", "--wound", "1", "--game", game)
    characters = game / "characters.csv"
    characters.write_text(characters.read_text().replace("yuri,", "yury,"))
    async with at_home(game=game) as master:
        await master.click("Prepare a Pi's card")
        assert "still needs: yuri" in master.told
    assert not (card / "larp-terminal").exists()
