"""The two commands that the launchers in older game folders call."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session
from terminal.gamefiles import load_game
from terminal.scanner.sources import permission
from terminal.upkeep.swap import replace_game
from terminal.wording import UserError
from tests.upkeep.standins import Programs

pytest.importorskip("termios", reason="needs a Unix shell")
from tests.console import console

PROGRAM = [sys.executable, "-P", "-m", "terminal"]


@pytest.fixture
def game(cli, tmp_path):
    folder = tmp_path / "Мои игры" / "Tom's $HOME & 100%"
    cli("new", folder, "--lang", "ru")
    return folder


def test_prepare_makes_the_deck_and_opens_it(game, tmp_path, monkeypatch):
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("xdg-open")
    done = subprocess.run(
        [*PROGRAM, "prepare", "--game", "."], cwd=game, input=b"", capture_output=True, timeout=90
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert programs.calls("xdg-open") == [str(game / "pdf")]
    assert (game / "pdf" / "characters.pdf").exists()


def test_rehearse_starts_the_kiosk_and_keeps_nothing(game, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    deck = load_game(game).deck
    with console([*PROGRAM, "rehearse", "--game", game, "--camera", "none"]) as screen:
        screen.wait_for("F2")
        screen.send(f"{deck.code('master')}\r")
        screen.wait_for("ПИН")
        screen.send(f"{deck.game.master_pin}\r")
        screen.wait_for("Пульт")
        assert list(scratch.glob("*/journal"))
        screen.send("\x11")
        screen.watch(30)
        assert screen.process.wait(30) == 0
    assert [*Path(os.environ["XDG_DATA_HOME"]).iterdir(), *scratch.iterdir()] == []


def test_a_rehearsal_never_reaches_a_stick(game, tmp_path):
    kiosk = build_kiosk(Session(game, tmp_path / "data", rehearsal=True), "none")
    with pytest.raises(UserError, match="never synced"):
        kiosk.station.desk.maintenance.sync()
    assert kiosk.machine.sticks is None


def test_loading_a_game_leaves_its_old_launchers_behind(game, tmp_path):
    (game / "Печать-Linux.sh").write_text("#!/bin/sh\n")
    assert replace_game(tmp_path / "terminal", game)[0]
    assert not (tmp_path / "terminal" / "Печать-Linux.sh").exists()


@pytest.mark.parametrize(
    ("platform", "camera", "opened"),
    [("darwin", "auto", [0]), ("darwin", "1", [0]), ("darwin", "demo", []), ("linux", "auto", [])],
)
def test_only_a_mac_is_asked_for_its_camera(monkeypatch, platform, camera, opened):
    released = []
    monkeypatch.setattr(permission, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(
        "cv2.VideoCapture", lambda it: SimpleNamespace(release=lambda: released.append(it))
    )
    permission.ask_for_camera(camera)
    assert released == opened
