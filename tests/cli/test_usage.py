import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from terminal.cli import system
from terminal.cli.main import COMMANDS


@pytest.mark.parametrize(
    "line",
    [
        "dance",
        "fight",
        "prepare",
        "print --out pdf --changed nikita",
        "fight a vs b --loud",
        "status a b",
        "status nikita --at",
        "status nikita --at teatime",
        "drug morphine#1 --to nikita",
        "shoot artur pistol nikita --miss --hit yuri",
    ],
)
def test_wrong_usage_exits_2_and_is_explained_in_russian(cli, line):
    command, *rest = line.split()
    answer = cli(command, "--lang", "ru", *rest)
    assert (answer.status, answer.out) == (2, "")
    assert re.search("[а-я]{4}", answer.err.splitlines()[0])


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_the_common_options_and_russian_help(cli, command):
    text = cli(command, "--help", "--lang", "ru").out
    assert all(option in text for option in ("--game", "--data", "--name", "--lang"))
    assert not re.search(r"\b(the|this|of)\b", text)


def test_common_options_may_stand_before_the_command(cli):
    before = cli("--lang=ru", "--name", "log", "status", "nikita")
    assert before == cli("status", "nikita", "--lang", "ru")
    assert "Никита" in before.out


def test_help_lists_every_command(cli):
    assert re.findall(r"^  ([a-z]+)  ", cli("--help").out, re.MULTILINE) == list(COMMANDS)


def test_a_ruling_loads_neither_the_screen_nor_the_camera():
    arguments = ["-X", "importtime", "-m", "terminal", "fight", "sambo", "vs", "boxing"]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    assert "terminal.rules.fight.rounds" in done.stderr
    assert not re.search(r"\| +(textual|cv2|reportlab|numpy)$", done.stderr, re.MULTILINE)


def test_pipes_carry_utf_8_whatever_the_code_page():
    done = subprocess.run(
        [sys.executable, "-m", "terminal", "fight", "-", "--json", "--lang", "ru"],
        input="Артём/Самбо vs Никита\r\nЁжик vs Никита\r\n".encode("utf-8-sig"),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    won, refused = map(json.loads, done.stdout.decode().splitlines())
    assert won["decider"] == "artem"
    assert "Ёжик" in refused["message"]


def test_a_windows_command_line_is_expanded_as_a_unix_shell_would(tmp_path, monkeypatch):
    folder = tmp_path / "фото [1]"
    folder.mkdir()
    for name in ("b.png", "a.png", "c.txt"):
        (folder / name).touch()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    found = system.expanded(["~/фото [1]/*.png", "~", 'C:\\My game"'])
    assert list(map(Path, found)) == [
        *(folder / "a.png", folder / "b.png", tmp_path, Path("C:\\My game"))
    ]
    assert list(system.expanded(["--game=~"])) == [f"--game={tmp_path}"]
    untouched = ["*.nothing", "~anna", "knife#1", "%PATH%", "$HOME", 'Bar "Ural"']
    assert list(system.expanded(untouched)) == untouched


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("win32", "C:\\игры\\ночь", "C:\\игры\\ночь"),
        ("win32", "C:\\Tom's R&D", '"C:\\Tom\'s R&D"'),
        ("darwin", "my game", "'my game'"),
    ],
)
def test_a_suggested_command_is_quoted_for_this_system(monkeypatch, platform, word, typed):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))
    assert system.quoted(word) == typed


@pytest.mark.parametrize(("display", "name"), [(0x419, "Никита"), (0x407, "Nikita")])
def test_windows_gives_its_display_language(cli, monkeypatch, display, name):
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: display)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(system, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    assert name in cli("codes").out
