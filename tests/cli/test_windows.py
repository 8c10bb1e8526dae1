"""What only Windows can run: its launchers, and its drives."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def game(cli, tmp_path):
    folder = tmp_path / "Мои игры" / "Tom's (R&D) 100%!"
    cli("new", folder, "--lang", "ru")
    return folder


def click(launcher):
    """As Explorer does: through cmd.exe, in the launcher's folder."""
    return subprocess.run(
        launcher.name,
        shell=True,
        cwd=launcher.parent,
        input="\n",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=200,
    )


def test_print_makes_the_deck(game):
    (game / "click.py").write_text("raise SystemExit('a file of the folder was imported')")
    assert click(game / "Печать-Windows.bat").returncode == 0
    assert (game / "pdf" / "characters.pdf").exists()


def test_print_stops_on_the_problems(game):
    (game / "weapons.csv").write_text("name,copies\nknife,many\n")
    done = click(game / "Печать-Windows.bat")
    assert (done.returncode, "«many»" in done.stdout, (game / "pdf").exists()) == (1, True, False)


def test_rehearse_gets_as_far_as_the_kiosk(game):
    assert "только в окне терминала" in click(game / "Репетиция-Windows.bat").stderr


def test_on_another_computer_the_installed_command_is_used(game, tmp_path, monkeypatch):
    launcher = game / "Печать-Windows.bat"
    launcher.write_bytes(launcher.read_bytes().replace(sys.executable.encode(), b"C:\\gone.exe"))
    monkeypatch.setenv("PATH", f"{tmp_path};{os.environ['SYSTEMROOT']}\\system32")
    lost = click(launcher)
    assert (lost.returncode, "larp-terminal" in lost.stdout) == (1, True)
    (tmp_path / "larp-terminal.bat").write_text("@echo called %1 %2\n")
    assert "called prepare --game" in click(launcher).stdout


@pytest.mark.parametrize(
    "line", ["new {}", "print --out {}", "clock now --data {}", "sync {}", "report --out {}.html"]
)
def test_a_missing_drive_is_named(cli, line):
    drive = next(f"{it}:\\" for it in "QRSTUV" if not Path(f"{it}:\\").exists())
    answer = cli(*line.format(f"{drive}games\\night").split())
    assert (answer.status, drive in answer.err) == (1, True)
