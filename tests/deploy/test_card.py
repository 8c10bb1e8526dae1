"""From a prepared card to a kiosk, in a scratch root. deploy/trials/pi.py boots a whole system."""

import json
import os
import re
import sys

import pytest

from terminal.gamefiles import load_game
from terminal.upkeep.pi_card import open_card, prepare_card
from terminal.wording import say
from tests.deploy.scripts import run
from tests.upkeep.games import KEY, OTHER_KEY, write_game
from tests.upkeep.pi_cards import CMDLINE, write_card

PYTHON = sys.executable
CUT = 'kill -KILL $(<"$PID_FILE") 0'  # the Pi's script, and the installer's process group


@pytest.fixture
def card(root):
    return write_card(root / "boot/firmware")


@pytest.fixture
def prepare(card, build, tmp_path):
    def prepare(name="Бар", language="en", turn=None, characters="name\nann\n", **game):
        folder = write_game(tmp_path / "night", **game)
        (folder / "game.toml").write_text(f'title = "Ночь"\nlanguage = "{language}"\n')
        (folder / "characters.csv").write_text(characters)
        prepare_card(open_card(card), load_game(folder), name, program, turn=turn)

    program = build()
    return prepare


@pytest.fixture
def start(card, programs, tmp_path):
    for name in ("cloud-init", "chvt", "setfont", "timedatectl", "udevadm", "sync"):
        programs.add(name)
    (tmp_path / "pi.py").write_text(
        "import os, runpy, sys\n"
        "os.sync = lambda: None  # it would flush this whole machine\n"
        "print(os.getpid(), file=open(os.environ['PID_FILE'], 'w'), flush=True)\n"
        "runpy.run_path(sys.argv[1], run_name='__main__')\n"
    )

    def start(**more):
        (card / "cmdline.txt").write_text(CMDLINE.removesuffix(" resize"))
        script = (tmp_path / "pi.py", card / "larp-terminal/on_pi.py")
        return run(PYTHON, "-I", "-S", *script, PID_FILE=tmp_path / "pid", **more)

    return start


def kiosk(root, *command):
    return run(root / "usr/local/bin/larp-kiosk", *command)


def report(card):
    return say(open_card(card).report.message, "en")


def left_on(card):
    return {it.name for it in (card / "larp-terminal").iterdir()}


def test_a_pi_installs_the_game_wipes_it_from_the_card_and_restarts(
    prepare, start, card, root, programs, tmp_path
):
    prepare(language="ru", turn=90)
    os.link(card / "larp-terminal/game.zip", clusters := tmp_path / "clusters")
    assert KEY.encode() in clusters.read_bytes()
    done = start()
    assert done.returncode == 0, done.stdout
    assert "Установка терминала «Бар» для игры «Ночь»" in done.stdout
    assert "[ok] Настройка терминала" in done.stdout
    assert set(clusters.read_bytes()) == {0}
    assert left_on(card) == {"on_pi.py", "last-order.json", "report.txt"}
    assert "has installed" in report(card)
    assert load_game(root / "var/lib/larp-terminal/game").key.hex() == KEY
    assert "turn=90" in (root / "etc/larp-terminal.conf").read_text()
    assert not (root / "var/lib/larp-terminal-card").exists()
    assert programs.calls("systemctl") == ["reboot"]


def test_preparing_again_changes_the_name_or_the_game_and_keeps_the_journal(prepare, start, root):
    prepare()
    start()
    kiosk(root, "drug", "morphine#1", "--use")
    prepare(key=OTHER_KEY)
    start()
    assert not kiosk(root, "log", "--json").stdout
    prepare("Склад")
    start()
    kiosk(root, "drug", "morphine#2", "--use")
    events = map(json.loads, kiosk(root, "log", "--json").stdout.splitlines())
    assert [it["terminal"] for it in events] == ["Бар", "Склад"]


def test_after_a_power_cut_it_starts_again_with_the_game_that_it_took(prepare, start, card, root):
    prepare()
    assert start(PIP_DOES=CUT).returncode < 0
    assert "game.zip" not in left_on(card)
    assert "turned off" in report(card)
    (card / "larp-terminal/game.zip").write_bytes(bytes(50) + KEY.encode())  # half wiped
    assert start().returncode == 0
    assert "game.zip" not in left_on(card)
    assert kiosk(root, "check").returncode == 0
    assert not list(root.glob("var/tmp/*/*"))


def test_a_first_failure_is_shown_reported_and_tried_again(prepare, start, card, programs):
    prepare(language="ru")
    programs.add("setfont", "exit 1")  # so there are no Cyrillic letters
    done = start(PIP_DOES="echo No space left; exit 1")
    assert done.returncode == 1
    assert "[!!] Installing the program" in done.stdout
    assert "No space left" in done.stdout
    assert "“Installing the program”. pip's chatter No space left" in report(card)
    assert "game.zip" not in left_on(card)
    assert not programs.calls("systemctl")
    assert start().returncode == 0


@pytest.mark.parametrize(
    ("file", "why"), [("program.run", "damaged or cut short"), ("game.zip", "did not finish")]
)
def test_a_failed_upgrade_leaves_the_kiosk_and_is_not_tried_again(
    prepare, start, card, root, file, why
):
    prepare()
    start()
    prepare(key=OTHER_KEY)
    spoilt = card / "larp-terminal" / file
    spoilt.write_bytes(spoilt.read_bytes()[:-1])
    assert start().returncode == 1
    assert why in report(card)
    assert left_on(card) == {"on_pi.py", "last-order.json", "report.txt"}
    assert load_game(root / "var/lib/larp-terminal/game").key.hex() == KEY
    assert kiosk(root, "check").returncode == 0


def test_tables_without_a_row_that_the_run_needs_are_refused(prepare, start, card, root):
    drugs = "name,copies,delay,health\nVenom,2,60,-1\nMorphine,2,,1\n"
    prepare(drugs=drugs, characters="name\nann\nbob\n")
    start()
    assert kiosk(root, "drug", "venom#1", "--use", "--to", "bob").returncode == 0
    before = kiosk(root, "log", "--json").stdout
    prepare(drugs=drugs, characters="name\nann\n")
    assert start().returncode == 1
    assert re.search("“Loading the game”.*bob", report(card))
    assert kiosk(root, "log", "--json").stdout == before
    assert kiosk(root, "drug", "morphine#1", "--use", "--to", "ann").returncode == 0


def test_a_pi_that_was_installed_by_the_command_reads_its_card_too(card, install, root):
    (card / "cmdline.txt").write_text(CMDLINE.removesuffix(" resize"))
    assert open_card(card).obstacle
    install()
    assert not open_card(card).obstacle
    assert (root / "etc/systemd/system/multi-user.target.wants/larp-terminal-card.service").exists()
    install("--undo")
    assert open_card(card).obstacle


def test_the_boot_hook_adds_the_unit_once(prepare, card, programs, tmp_path):
    prepare()
    programs.add("sync")
    hook = (card / "vendor-data").read_text().replace("/etc/systemd/system", str(tmp_path))
    assert [run("sh", "-c", hook).returncode for _ in range(2)] == [0, 0]
    unit = tmp_path / "multi-user.target.wants/larp-terminal-card.service"
    assert '"$EXIT_STATUS"' in unit.read_text()
    assert programs.calls("systemctl") == ["daemon-reload", f"--no-block start {unit.name}"]
