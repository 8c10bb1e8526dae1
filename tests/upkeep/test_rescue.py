import pytest

from terminal.gamefiles import load_game
from terminal.upkeep.rescue import LOG_IN, RESTART, rescue
from tests.upkeep.games import write_game


@pytest.fixture
def broken(tmp_path):
    return write_game(tmp_path / "game", drugs="name,doses\nMorphine,many\n")


def typing(*lines):
    answers = iter(lines)
    return lambda _: next(answers)


def test_a_broken_game_is_named_in_both_languages_on_a_screen_that_holds_still(broken, capsys):
    assert rescue(broken, typing(None, None, None, "0")) == LOG_IN
    screen = capsys.readouterr().out
    assert screen.count("The game will not open") == screen.count("Игра не открывается") == 1
    assert "drugs.csv, row 2" in screen


def test_a_stick_replaces_a_broken_game_with_no_masters_card(broken, port):
    write_game(port.files, "Second")
    assert rescue(broken, typing("", None)) == RESTART
    assert load_game(broken).game.title == "Second"


def test_an_empty_stick_leaves_the_screen_waiting(broken, port, capsys):
    assert rescue(broken, typing("", "0")) == LOG_IN
    assert "no game on the stick" in capsys.readouterr().out


def test_a_sound_game_is_never_replaced_without_a_master(tmp_path, port):
    game = write_game(tmp_path / "game")
    write_game(port.files, "Second")
    assert rescue(game, typing("")) == RESTART
    assert load_game(game).game.title == "First"


def test_a_game_that_was_mended_meanwhile_is_not_replaced(broken, port):
    write_game(port.files, "Second")

    def mend_then_press_enter(_):
        write_game(broken)
        return ""

    assert rescue(broken, mend_then_press_enter) == RESTART
    assert load_game(broken).game.title == "First"
