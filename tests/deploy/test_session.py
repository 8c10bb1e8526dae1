"""The appliance's supervisor, with stand-ins for cage, foot and the kiosk."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.deploy.scripts import DEPLOY, run, wait_for
from tests.journal.test_clock import lay_out

STUCK = "trap '' HUP TERM; echo $$ >\"$RUNTIME_DIRECTORY/stuck\"; exec sleep 600"
BEAT = 'touch "$LARP_HEARTBEAT"'


@pytest.fixture
def session(root, programs, tmp_path, monkeypatch):
    """Gives the supervisor's path, for a kiosk and a rescue screen that run these scripts."""
    home = root / "opt/larp-terminal"
    shutil.copytree(DEPLOY / "kiosk", home / "kiosk")
    (home / "venv/bin").mkdir(parents=True)
    programs.add("cage", '[ "$1" = -v ] && echo Cage version 0.1.4 || "${@:3}"')
    programs.add("foot", 'setsid --wait "${@: -1}"')
    programs.add("stty")
    programs.add("sleep", f'exec {shutil.which("sleep")} "$(($1 * 50))e-3"')  # 20 times as fast
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))

    def prepare(kiosk, rescue="exit 1"):
        python = programs.add("app", f"if [[ $* == *rescue* ]]; then {rescue}; else {kiosk}; fi")
        shutil.copy(python, home / "venv/bin/python")
        return home / "kiosk/session"

    return prepare


def is_gone(pid_file):
    status = Path("/proc", pid_file.read_text().strip(), "stat")
    try:
        return ") Z " in status.read_text()
    except OSError:
        return True


def test_a_kiosk_that_beats_runs_locked_until_a_master_leaves(session, programs, root):
    done = run(session(f"for _ in {{1..40}}; do {BEAT}; sleep 1; done"))
    assert done.returncode == 64
    game = root / "var/lib/larp-terminal/game"
    assert programs.calls("app") == [f"-I -m terminal run --game {game} --locked --camera auto"]
    assert "-s" not in programs.calls("cage")[-1].split()
    assert "damage-whole-window=yes" in programs.calls("foot")[0]


def test_a_kiosk_that_stops_beating_is_killed_however_it_resists(session, tmp_path):
    done = run(session(f"{BEAT}; {STUCK}"))
    assert done.returncode == 1
    assert "has hung" in done.stderr
    wait_for(lambda: is_gone(tmp_path / "stuck"))


def test_a_kiosk_that_never_beats_is_given_up_too(session):
    assert "has hung" in run(session(STUCK), LARP_START_PATIENCE=5).stderr


def test_stopping_the_unit_leaves_nothing_running(session, tmp_path):
    stuck = tmp_path / "stuck"
    with subprocess.Popen([session(STUCK)]) as supervisor:
        wait_for(lambda: stuck.exists() and stuck.read_text())
        supervisor.terminate()
    assert supervisor.returncode == 0
    wait_for(lambda: is_gone(stuck))


def test_a_kiosk_that_will_not_start_is_explained_and_tried_again_on_the_same_screen(
    session, programs, tmp_path
):
    done = run(session(f"test -e '{tmp_path}/mended'", f"touch '{tmp_path}/mended'; exit 1"))
    assert done.returncode == 64
    modules = [call.split()[2] for call in programs.calls("app")]
    assert modules == ["terminal", "terminal.upkeep.rescue", "terminal"]
    assert len(programs.calls("foot")) == 1


def test_a_screen_that_will_not_open_is_retried_and_then_gives_way_to_a_login(session, programs):
    programs.add("cage", "exit 1")
    assert [run(session("exit 0")).returncode for _ in range(5)] == [1, 1, 1, 1, 64]


def test_cage_is_given_the_device_that_has_the_display(session, programs, root):
    states = {"card1-HDMI-A-1": "disconnected", "card2-DSI-1": "connected"}
    lay_out(root / "sys/class/drm", {f"{it}/status": f"{states[it]}\n" for it in states})
    programs.add("cage", '[ "$1" != -d ] || echo "$WLR_DRM_DEVICES"')
    assert run(session("exit 0")).stdout == "/dev/dri/card2\n"


def turned(root, degrees):
    (root / "etc").mkdir()
    (root / "etc/larp-terminal.conf").write_text(f"turn={degrees}\n")


def test_bookworms_cage_is_turned_by_its_option(session, programs, root):
    turned(root, 90)
    programs.add("cage", '[ "$1" = -h ] && echo " -r  Rotate the output"')
    run(session("exit 0"))
    assert programs.calls("cage")[-1].startswith("-d -r -r -r -- foot")


def test_a_later_cage_is_turned_before_the_kiosk_starts_and_when_a_display_comes_back(
    session, programs, root, tmp_path
):
    turned(root, 90)
    state = tmp_path / "transform"
    state.write_text("normal")
    programs.add("cage", '[ "$1" != -d ] || "${@:3}"')
    listing = 'DSI-1 "A panel"\\n  Enabled: yes\\n  Transform: %s\\n'
    programs.add(
        "wlr-randr",
        f"if (($#)); then echo $4 >'{state}'; else printf '{listing}' $(<'{state}'); fi",
    )
    is_turned = f"grep -q 270 '{state}'"
    replug = f"echo normal >'{state}'; until {is_turned}; do {BEAT}; sleep 1; done"
    assert run(session(f"{is_turned} && {{ {replug}; }}", "exit 0")).returncode == 64
    changes = [call for call in programs.calls("wlr-randr") if call]
    assert changes == ["--output DSI-1 --transform 270"] * 2


def test_the_font_is_sized_for_the_turned_picture():
    portrait = run(DEPLOY / "kiosk/font-size", "720x1280", TURN=90).stdout
    assert portrait == run(DEPLOY / "kiosk/font-size", "1280x720").stdout


@pytest.mark.parametrize(
    ("displays", "size"),
    [("800x480", "19"), ("1920x1080", "37"), ("1920x1080 480x320", "12"), ("unknown", "")],
)
def test_the_font_is_sized_for_the_smallest_display(displays, size):
    assert run(DEPLOY / "kiosk/font-size", *displays.split()).stdout == f"{size}\n"
