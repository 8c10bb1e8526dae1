import re
import subprocess
import sys

import pytest

from terminal.cli.main import COMMANDS


@pytest.mark.parametrize(
    "line",
    [
        "dance",
        "fight",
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
