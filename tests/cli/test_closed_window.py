"""A kiosk whose terminal has gone."""

import os
import signal
import sys

import pytest

from terminal.gamefiles import load_demo

pytest.importorskip("termios", reason="needs a pseudo-terminal")
from tests.console import console


@pytest.mark.parametrize("sent", [None, signal.SIGHUP, signal.SIGTERM])
def test_it_finishes_its_round_frees_the_camera_and_exits(cli, tmp_path, monkeypatch, sent):
    camera = tmp_path / "rpicam-vid"
    camera.write_text(
        '#!/bin/sh\necho $$ >"$0.pid"\nwhile head -c 460800 /dev/urandom; do sleep 0.1; done\n'
    )
    camera.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    deck = load_demo("en").deck
    with console([sys.executable, "-m", "terminal", "--camera", "pi"]) as screen:
        screen.wait_for("●")
        for card, words in (("artem/sambo", "card accepted"), ("nikita/wrestling", "against")):
            screen.send(f"{deck.code(card)}\r")
            screen.wait_for(words)
        screen.watch(1)  # Enter is guarded on a new screen
        screen.send("\r")
        screen.wait_for("Artem wins")
        screen.close()
        if sent:
            screen.process.send_signal(sent)
        assert screen.process.wait(60) in (128 + signal.SIGHUP, 128 + (sent or signal.SIGHUP))
    with pytest.raises(ProcessLookupError):
        os.kill(int(camera.with_suffix(".pid").read_text()), 0)
    assert [event["kind"] for event in cli("log", "--json").lines] == ["round", "choice"]
