"""deploy/install, against a scratch root."""

import json
import re
import shutil

import numpy as np
import pytest

from terminal.codes import grouped
from terminal.gamefiles import load_demo, load_game
from tests.deploy.conftest import MACHINE
from tests.deploy.scripts import CHECKOUT, DEPLOY, needs, run
from tests.journal.test_clock import lay_out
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
    "options",
    [["--colour"], ["--name"], ["--font-size", "big"], ["--turn", "45"], ["--game", "nowhere"]],
)
def test_a_wrong_option_is_named_and_changes_nothing(install, root, options):
    done = install(*options)
    assert done.returncode != 0
    assert any(word in done.stderr for word in options)
    assert not root.exists()


@needs("systemd-analyze")
def test_trixies_watchdog_is_kept_and_its_log_is_made_to_outlast_a_reboot(install, root):
    def setting(file, name):
        merged = run("systemd-analyze", "cat-config", "--root", root, f"systemd/{file}").stdout
        return re.findall(rf"^{name}=(.*)", merged, re.MULTILINE)[-1]

    lay_out(root, {"etc/systemd/system.conf.d/larp-terminal.conf": "RuntimeWatchdogSec=13\n"})
    install()
    assert setting("system.conf", "RuntimeWatchdogSec") == "14"
    trixie = {
        "system.conf.d/40-rpi-enable-watchdog.conf": "RuntimeWatchdogSec=1m\n",
        "journald.conf.d/40-rpi-volatile-storage.conf": "Storage=volatile\n",
    }
    lay_out(root / "usr/lib/systemd", trixie)
    assert setting("system.conf", "RuntimeWatchdogSec") == "1m"
    assert setting("journald.conf", "Storage") == "persistent"


@pytest.mark.parametrize(("turn", "corner"), [(90, (1, 0)), (180, (1, 1)), (270, (0, 1))])
def test_a_touch_on_the_turned_pictures_top_left_corner_lands_there(install, root, turn, corner):
    rule = root / "etc/udev/rules.d/99-larp-terminal.rules"
    install("--turn", turn)
    matrix = np.array(rule.read_text().split('"')[-2].split(), int).reshape(2, 3)
    assert list(matrix @ (*corner, 1)) == [0, 0]
    assert np.linalg.det(matrix[:, :2]) == 1  # turned, not mirrored
    install("--turn", 0)
    assert not rule.exists()


@pytest.mark.parametrize(
    ("chosen", "wanted"),
    [
        (("ru", "", ""), ("us,ru", ",", "grp:alt_shift_toggle")),
        (("ua", "winkeys", ""), ("us,ua", ",winkeys", "grp:alt_shift_toggle")),
        (("de", "", "ctrl:nocaps"),) * 2,
        (("us,ru", ",", "grp:caps_toggle"),) * 2,
    ],
)
def test_the_console_has_latin_letters_first(install, root, chosen, wanted):
    def lines(values):
        return 'XKBLAYOUT="{}"\nXKBVARIANT="{}"\nXKBOPTIONS="{}"\n'.format(*values)

    lay_out(root, {"etc/default/keyboard": lines(chosen)})
    install(PIP_DOES="exit 1")  # a failure is when the master most needs to log in
    install(PIP_DOES="exit 1")
    assert (root / "etc/default/keyboard").read_text() == lines(wanted)


def test_the_chosen_speaker_reaches_the_kiosk(install, root):
    install("--speaker", "none")
    doctor = run(root / "usr/local/bin/larp-kiosk", "doctor", "--camera", "none")
    assert "Sound is turned off" in doctor.stdout


@pytest.mark.parametrize(("foot", "warned"), [("1.13.1", True), ("1.21.0", False)])
def test_the_installer_says_when_touch_will_not_work(install, programs, foot, warned):
    programs.add("foot", f"echo foot version: {foot} -pgo")
    assert ("Touch needs Trixie" in install().stdout) == warned


@needs("systemd-analyze")
def test_systemd_accepts_the_units(tmp_path):
    units = [*DEPLOY.glob("system/*.service"), *CHECKOUT.glob("terminal/upkeep/*/*.service")]
    units = [shutil.copy(unit, tmp_path) for unit in units]
    kiosk = tmp_path / "larp-terminal.service"
    # systemd insists that the program exists.
    session = str(shutil.copy(DEPLOY / "kiosk/session", tmp_path))
    kiosk.write_text(kiosk.read_text().replace("/opt/larp-terminal/kiosk/session", session))
    done = run("systemd-analyze", "verify", *units)
    assert done.returncode == 0, done.stderr
    assert "larp-terminal" not in done.stderr
