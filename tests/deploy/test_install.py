"""deploy/install, against a scratch root."""

import json
import shutil

import pytest

from terminal.codes import grouped
from terminal.gamefiles import load_demo, load_game
from tests.deploy.conftest import MACHINE
from tests.deploy.scripts import DEPLOY, needs, run
from tests.upkeep.games import OTHER_KEY, write_game

GAME = "var/lib/larp-terminal/game"
UNITS = "etc/systemd/system"


def files_in(root):
    return {
        str(path.relative_to(root)): (path.lstat().st_ino, path.lstat().st_mtime_ns)
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def test_a_fresh_appliance_has_a_writable_demo_and_tells_its_masters_code(install, root, programs):
    done = install()
    folder = load_game(root / GAME)
    assert not folder.is_demo
    assert folder.fingerprint == load_demo("en").fingerprint
    assert grouped(folder.deck.code("master")) in done.stdout
    assert (root / UNITS / "multi-user.target.wants/larp-terminal.service").is_file()
    assert [name for name in MACHINE if programs.calls(name)] == []


def test_installing_twice_changes_nothing(install, root):
    install("--name", "bar")
    before = files_in(root)
    assert install().stdout.endswith("Nothing to change.\n")
    assert files_in(root) == before


def test_a_dry_run_names_every_step_and_takes_none(install, root):
    planned = install("--dry-run").stdout.splitlines()
    assert not root.exists()
    taken = install().stdout.splitlines()
    steps = [line.removeprefix("Would: ") for line in planned if line.startswith("Would: ")]
    assert len(steps) > 10
    assert set(steps) <= set(taken)
    before = files_in(root)
    install("--undo", "--dry-run")
    assert files_in(root) == before


def test_undoing_restores_the_system_and_keeps_games_and_journals(install, root):
    (root / UNITS).mkdir(parents=True)
    (root / UNITS / "ctrl-alt-del.target").symlink_to("reboot.target")
    before = files_in(root)
    install()
    run(root / "usr/local/bin/larp-kiosk", "drug", "stimulant#1", "--use")
    kept = {name: it for name, it in files_in(root).items() if name.startswith("var/")}
    assert any("events" in name for name in kept)
    assert install("--undo").returncode == 0
    assert files_in(root) == before | kept
    assert install("--undo").stdout == "Nothing to change.\n"


def test_options_are_remembered_as_plain_text_and_each_game_has_its_own_journal(
    install, root, tmp_path
):
    kiosk, name = root / "usr/local/bin/larp-kiosk", "Бар $(date) 'у \"моста\"'"
    install(f"--name={name}")
    run(kiosk, "drug", "stimulant#1", "--use")
    install("--game", write_game(tmp_path / "night", key=OTHER_KEY).name, cwd=tmp_path)
    run(kiosk, "drug", "morphine#2", "--use")
    [event] = run(kiosk, "log", "--json").stdout.splitlines()
    assert json.loads(event)["terminal"] == name


def test_a_game_with_errors_stops_the_installer_before_it_takes_the_screen(install, root, tmp_path):
    done = install("--game", write_game(tmp_path / "night", key="lost"))
    assert done.returncode == 1
    assert "secret.key" in done.stderr
    assert not (root / UNITS).exists()


def test_a_failed_upgrade_leaves_the_kiosk_working(install, root):
    install()
    (root / "opt/larp-terminal/venv/digest").write_text("an older version")
    assert install(PIP_DOES="exit 1").returncode == 1
    assert run(root / "usr/local/bin/larp-kiosk", "check").returncode == 0
    assert "install the program" in install().stdout


@pytest.mark.parametrize(
    "options", [["--colour"], ["--name"], ["--font-size", "big"], ["--game", "nowhere"]]
)
def test_a_wrong_option_is_named_and_changes_nothing(install, root, options):
    done = install(*options)
    assert done.returncode != 0
    assert any(word in done.stderr for word in options)
    assert not root.exists()


@needs("systemd-analyze")
def test_systemd_accepts_the_units(tmp_path):
    units = [shutil.copy(unit, tmp_path) for unit in DEPLOY.glob("system/*.service")]
    kiosk = tmp_path / "larp-terminal.service"
    # systemd insists that the program exists.
    session = str(shutil.copy(DEPLOY / "kiosk/session", tmp_path))
    kiosk.write_text(kiosk.read_text().replace("/opt/larp-terminal/kiosk/session", session))
    done = run("systemd-analyze", "verify", *units)
    assert done.returncode == 0, done.stderr
    assert "larp-terminal" not in done.stderr
