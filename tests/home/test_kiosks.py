"""From the home screen to the kiosk and back, on a real terminal."""

import os
import sys
from pathlib import Path

import pytest

from terminal.gamefiles import load_game
from terminal.wording import UserError
from tests.home.master import at_home

pytest.importorskip("termios", reason="needs a Unix terminal")
from tests.console import console

DOWN, UP, CTRL_Q = "\x1b[B", "\x1b[A", "\x11"


def home(game):
    return console([sys.executable, "-m", "terminal", "home", "--game", game])


def journals():
    return list(Path(os.environ["XDG_DATA_HOME"]).rglob("journal"))


def test_a_rehearsal_needs_no_cards_keeps_nothing_and_comes_back(game):
    with home(game) as screen:
        screen.wait_for("Click a line")
        screen.send(DOWN * 8 + "\r")
        screen.wait_for("Cards on the screen")
        screen.send("\r")
        screen.wait_for("Space shows a card")
        screen.send(CTRL_Q)
        screen.wait_for("Click a line")
        screen.watch(0.5)
        screen.send(CTRL_Q)
        screen.watch(30)
        assert screen.process.wait(30) == 0
    assert journals() == []


def test_in_real_play_no_player_can_reach_the_home_screen(game):
    deck = load_game(game).deck
    with home(game) as screen:
        screen.wait_for("Click a line")
        screen.watch(0.5)
        screen.send("\x1b[F" + UP * 2 + "\r")
        screen.wait_for("terminal called")
        screen.send("bar\r")
        screen.wait_for("A USB scanner")
        screen.send(DOWN * 2 + "\r")
        screen.wait_for("Night shift")
        screen.send(f"{CTRL_Q}{deck.code('master')}\r")
        screen.wait_for("PIN")
    assert len(journals()) == 1


def test_with_no_terminal_it_says_so(cli):
    answer = cli("home")
    assert (answer.status, "needs a terminal" in answer.err) == (1, True)


@pytest.mark.parametrize("chore", ["Rehearse", "Play for real"])
async def test_a_failed_kiosk_gives_way_to_the_home_screen_only_in_a_rehearsal(game, chore):
    async with at_home(game=game) as master:
        await master.click(chore)
        while master.app.asked:
            await master.press("enter")
    # The tests have no terminal, so the kiosk fails.
    if chore == "Rehearse":
        assert master.laptop.run_kiosk() == 0
    else:
        with pytest.raises(UserError, match="needs a terminal"):
            master.laptop.run_kiosk()
