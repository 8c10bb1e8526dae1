"""Standard streams that are closed or full, and signals."""

import os
import signal
import subprocess
import sys
import termios

import pytest

from terminal.gamefiles import load_demo
from tests.console import console

PROGRAM = [sys.executable, "-m", "terminal"]


def shell(line, **settings):
    words = ["bash", "-c", f'"$@" {line}', "bash", *PROGRAM]
    return subprocess.run(words, capture_output=True, text=True, timeout=60, **settings)


@pytest.mark.parametrize(
    "line",
    [
        "drug stimulant#1 --use --to nikita",
        "drug stimulant#1 --use --to nikita --json",
        "fight artem/sambo vs nikita --record",
        "shoot artur pistol nikita",
        "health nikita --wound 1",
        "clock now",
    ],
)
def test_what_is_recorded_never_looks_failed_when_its_answer_cannot_be_printed(cli, line):
    done = shell(f"{line} >/dev/full")
    assert (done.returncode, len(cli("log", "--json").lines)) == (0, 1)
    assert "the disk is full. The work is done all the same" in done.stderr
    assert done.stderr.count("\n") > 1


def test_nor_when_the_reader_has_left_or_errors_cannot_be_printed_either(cli):
    reading, writing = os.pipe()
    os.close(reading)
    left = shell(f"drug stimulant#1 --use >&{writing}", pass_fds=[writing])
    os.close(writing)
    mute = shell("drug stimulant#2 --use >/dev/full 2>&1")
    assert (left.returncode, mute.returncode, len(cli("log", "--json").lines)) == (0, 0, 2)


@pytest.mark.parametrize(
    "line", ["status nikita", "status nikita --json", "codes", "--help", "--version", "print -h"]
)
def test_an_answer_that_cannot_be_printed_is_a_failure(line):
    done = shell(f"{line} >/dev/full")
    assert (done.returncode, done.stderr) == (1, "Cannot print the answer: the disk is full.\n")


def test_a_list_of_fights_stops_at_the_first_answer_that_cannot_be_printed(cli):
    done = shell("fight - --record >/dev/full", input="artem/sambo vs nikita\n" * 3)
    [round_] = cli("log", "--json").lines
    assert (done.returncode, round_["id"] in done.stderr) == (1, True)
    assert "Nothing after line 1 was read" in done.stderr


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("fight - <&-", "standard input, which is closed"),
        ("fight - 0>/dev/null", "standard input, which is closed"),
        ("run --camera none <&-", "needs a terminal"),
    ],
)
def test_a_closed_standard_input_is_a_refusal(line, why):
    done = shell(line)
    assert (done.returncode, why in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_finishes_the_round_and_restores_the_terminal(cli, number):
    deck = load_demo("en").deck
    with console([*PROGRAM, "--camera", "none", "--locked"]) as screen:
        screen.wait_for("F2")
        assert not screen.local_modes() & termios.ICANON
        for card in ("artem/sambo", "nikita/wrestling"):
            screen.send(f"{deck.code(card)}\r")
        screen.wait_for("against Nikita")
        screen.watch(1)  # sooner, Enter would be taken for the scanner's own
        screen.send("\r")
        screen.wait_for("Show mercy")
        screen.process.send_signal(number)
        screen.wait_for("\x1b[?1049l")
        screen.watch(30)
        assert screen.process.wait(30) == 128 + number
        assert screen.local_modes() & termios.ICANON
    assert cli("status", "nikita", "--json").json["health"] == 2
