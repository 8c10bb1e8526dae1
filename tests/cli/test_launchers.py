"""The launchers for macOS and Linux, run as commands. See also test_windows.py."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session
from terminal.gamefiles import load_game
from terminal.gamefiles.starter.launchers import launcher_files
from terminal.scanner.sources import permission
from terminal.upkeep.swap import replace_game
from terminal.wording import UserError

pytest.importorskip("termios", reason="needs a Unix shell")
from tests.console import console


@pytest.fixture
def game(cli, tmp_path):
    folder = tmp_path / "Мои игры" / "Tom's $HOME & 100%"
    cli("new", folder, "--lang", "ru")
    return folder


@pytest.fixture(autouse=True)
def program(tmp_path, monkeypatch):
    """Puts a program first on PATH. Each notes its arguments in the file that is returned."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", os.pathsep.join((str(folder), "/usr/bin", "/bin")))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)

    def add(name):
        notes = tmp_path / f"{name}.arguments"
        (folder / name).write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >{shlex.quote(str(notes))}\n')
        (folder / name).chmod(0o755)
        return notes

    return add


def click(launcher):
    return subprocess.run([launcher], cwd="/", input="", capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("name", ["Печать-Linux.sh", "Печать-Mac.command"])
def test_print_makes_the_deck_and_opens_it(game, program, name):
    opened = program("xdg-open")
    (game / "click.py").write_text("raise SystemExit('a file of the folder was imported')")
    done = subprocess.run([f"./{name}"], cwd=game, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    assert opened.read_text() == f"{game / 'pdf'}\n"
    assert (game / "pdf" / "characters.pdf").exists()


def test_the_window_stays_open_on_the_problems(game):
    (game / "weapons.csv").write_text("name,copies\nknife,many\n")
    with console([game / "Печать-Linux.sh"]) as screen:
        screen.wait_for("закрыть окно")
        screen.watch(0.2)
        assert "«many»" in screen.shown.decode()
        assert screen.process.poll() is None
        screen.send("\r")
        assert screen.process.wait(30) == 1


def test_rehearse_starts_the_kiosk_and_keeps_nothing(game, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    deck = load_game(game).deck
    with console([game / "Репетиция-Mac.command", "--camera", "none"]) as screen:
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


def test_on_another_computer_the_installed_command_is_used(game, program):
    launcher = game / "Печать-Mac.command"
    launcher.write_text(launcher.read_text().replace(sys.executable, "/gone/python"))
    lost = click(launcher)
    assert (lost.returncode, "не установлен" in lost.stdout) == (1, True)
    called = program("larp-terminal")
    assert click(launcher).returncode == 0
    assert called.read_text().splitlines() == ["prepare", "--game", str(game)]


def test_a_linux_desktop_gets_a_window(game, program, monkeypatch):
    window = program("xdg-terminal-exec")
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")
    click(game / "Печать-Linux.sh")
    assert window.read_text().splitlines() == ["sh", str(game / "Печать-Linux.sh")]


def test_a_batch_file_is_ascii_until_it_sets_its_code_page(game):
    script = (game / "Печать-Windows.bat").read_bytes()
    assert script[: script.index(b"chcp 65001")].isascii()
    assert not re.search(rb"(?<!\r)\n", script)


def test_an_older_folder_gets_launchers_and_keeps_its_own_files(cli, game):
    for name in launcher_files("ru"):
        (game / name).unlink()
    (game / "Печать-Linux.sh").write_text("mine")
    assert cli("launchers", "--game", game).status == 1
    assert (game / "Печать-Linux.sh").read_text() == "mine"
    (game / "Печать-Linux.sh").unlink()
    assert [cli("launchers", "--game", game).status for _ in range(2)] == [0, 0]
    assert all(os.access(game / it, os.X_OK) for it in launcher_files("ru") if ".bat" not in it)
    assert cli("launchers", "--game", game.parent).status == 1


def test_loading_a_game_neither_runs_nor_copies_its_launchers(game, program, tmp_path):
    ran = program("launcher")
    for name in launcher_files("ru"):
        shutil.copy(tmp_path / "bin" / "launcher", game / name)
    assert replace_game(tmp_path / "terminal", game)[0]
    assert not ran.exists()
    assert not {path.name for path in (tmp_path / "terminal").iterdir()} & {*launcher_files("ru")}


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
