"""Takes a card from Imager to play in a QEMU guest, through power cuts, a failure and an upgrade.

As root on Debian, with qemu-system-x86, qemu-utils, debootstrap, mtools and dosfstools:
    .venv/bin/python deploy/trials/pi.py FOLDER [--from STEP]
The guest is emulated, so it is slow. Look at the pictures of its screen that are left in FOLDER.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

from pi_guest import Guest, build_system, run

CHECKOUT = Path(__file__).resolve().parents[2]
OLDER = "terminal/only_in_the_older_program.py"
PLAYING = "timeout 9 sh -c 'until [ -e /run/larp-terminal/beat ]; do sleep 0.1; done'"
INSTALLED = "ls /opt/larp-terminal/venv/lib/*/site-packages"


def check(claim: str, holds: object) -> None:
    print(time.strftime("%H:%M:%S"), "ok  " if holds else "FAIL", claim, flush=True)
    if not holds:
        sys.exit(1)


def laptop(*words: str | Path) -> str:
    command = [sys.executable, "-m", "terminal", *words]
    return subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True).stdout


def builder(checkout: Path, call: str) -> str:
    """What a function of that checkout's deploy/build/pi.py returns."""
    script = f"from deploy.build import pi; print(pi.{call})"
    return run("env", "-C", checkout, sys.executable, "-c", script).splitlines()[-1]


class Trial:
    def __init__(self, work: Path) -> None:
        self.work, self.pi, self.game = work, Guest(work), work / "Моя игра"

    def first_boot(self) -> None:
        """The power fails while dpkg unpacks."""
        shutil.rmtree(self.game, ignore_errors=True)
        laptop("new", self.game, "--lang", "ru")
        self.pi.write_card()
        self._prepare("Бар", self._bundle(older=True))
        check("the key is on the boot partition at first", self._secrets_on_card())
        with self.pi.powered():
            self.pi.wait_until("grep -sq ' unpacked libgbm1' /var/log/dpkg.log")
            self.pi.photograph("1-packages")
        check("the key and the PIN have left the partition's bytes", not self._secrets_on_card())
        check("the laptop hears of the power cut", "turned off" in self._report())

    def second_boot(self) -> None:
        """The power fails while pip installs."""
        with self.pi.powered():
            self.pi.wait_until("ls -d /opt/larp-terminal/venv.new/lib/*/site-packages/click")
            check("dpkg has been mended", self.pi.shell("dpkg --audit") == "")
            mesa = self.pi.shell("dpkg-query -W mesa-libgallium")
            check("the system's own Mesa is kept", "+rpt" in (mesa or ""))
            self.pi.photograph("2-program")

    def third_boot(self) -> None:
        """It finishes, and restarts by itself."""
        with self.pi.powered():
            self.pi.wait_until(PLAYING)
        check("the laptop hears of the success", "has installed" in self._report())

    def play(self) -> None:
        with self.pi.powered():
            self._dose("stimulant#1", "3-dose")
            check("the dose is in the journal", self._doses() == ["Бар"])
            check("the older program is installed", self.pi.shell(f"{INSTALLED}/{OLDER}"))
            waited = self.pi.shell("systemctl show -P ActiveEnterTimestamp network-online.target")
            check("nothing has waited for a network", waited == "")
            self.pi.shell("systemctl start larp-terminal-login")
            self.pi.wait_until("grep -a 'login:' /dev/vcs1")
            self.pi.type("master\n")
            time.sleep(5)
            self.pi.photograph("4-login")
            latin = self.pi.shell("grep -a 'login: master' /dev/vcs1")
            check("Latin letters can be typed, though Imager chose the layout ru", latin)

    def failed_upgrade(self) -> None:
        self._prepare("Склад", self._bundle(older=False), "--turn=90")
        with (
            self.pi.card_in_laptop() as card,
            (card / "larp-terminal/program.run").open("ab") as it,
        ):
            it.write(b"damage")
        with self.pi.powered():
            self.pi.wait_until("grep -sq ^failed /boot/firmware/larp-terminal/report.txt")
            self.pi.photograph("5-failure")
            self.pi.wait_until(PLAYING)
            check("the old kiosk runs after a failed upgrade", self._doses() == ["Бар"])
        check("the laptop hears why", "damaged or cut short" in self._report())
        check("the key has left the partition's bytes", not self._secrets_on_card())

    def upgrade(self) -> None:
        """The card remembers the turn."""
        self._prepare("Склад", self._bundle(older=False))
        with self.pi.powered():
            self._dose("stimulant#2", "6-upgraded")
            check("the journal is kept, and the name is new", self._doses() == ["Бар", "Склад"])
            check("the program is the newer one", self.pi.shell(f"! {INSTALLED}/{OLDER}"))
        check("the laptop hears of the success", "has installed" in self._report())
        check("the key has left the partition's bytes", not self._secrets_on_card())

    def _bundle(self, *, older: bool) -> Path:
        """This checkout's. The older one has one more file."""
        source = self.work / "source"
        shutil.rmtree(source, ignore_errors=True)
        shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "dist", "tests"))
        if older:
            (source / OLDER).touch()
        return source / builder(source, 'build("trixie", "amd64", pi.Path())')

    def _prepare(self, name: str, bundle: Path, *more: str) -> None:
        with self.pi.card_in_laptop() as card:
            said = laptop(
                "card", card, f"--game={self.game}", f"--name={name}", f"--files={bundle}", *more
            )
        check("the card is prepared", name in said)

    def _report(self) -> str:
        with self.pi.card_in_laptop() as card:
            return laptop("card", card, "--lang", "en")

    def _secrets_on_card(self) -> bool:
        raw, key = self.pi.boot.read_bytes(), (self.game / "secret.key").read_bytes().strip()
        return key in raw or (self.game / "game.toml").read_bytes() in raw

    def _dose(self, label: str, picture: str) -> None:
        cards = map(json.loads, laptop("codes", "--game", self.game, "--json").splitlines())
        codes = {it["ref"]: it["code"] for it in cards}
        private = next(code for ref, code in codes.items() if ref.startswith("private/"))
        self.pi.wait_until(PLAYING)
        time.sleep(20)
        self.pi.photograph(f"{picture}-before")
        for keys in (codes[label], private, ""):
            self.pi.type(f"{keys}\n")
            time.sleep(5)
        self.pi.photograph(picture)

    def _doses(self) -> list[str]:
        log = self.pi.shell("larp-kiosk log --json 2>/dev/null") or ""
        return [json.loads(it)["terminal"] for it in log.splitlines() if '"dose"' in it]


STEPS = ("first_boot", "second_boot", "third_boot", "play", "failed_upgrade", "upgrade")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="for the guest's disks, about 12 GB")
    parser.add_argument("--from", dest="first", choices=STEPS, default=STEPS[0])
    options = parser.parse_args()
    (work := options.folder.resolve()).mkdir(parents=True, exist_ok=True)
    sources = builder(CHECKOUT, 'debian_sources("trixie")[0]')
    build_system(work, mirror=sources.split()[0])
    trial = Trial(work)
    disks = trial.pi.root, trial.pi.boot
    if options.first != STEPS[0]:
        run("cp", *(work / options.first / it.name for it in disks), work)
    for step in STEPS[STEPS.index(options.first) :]:
        print(time.strftime("%H:%M:%S"), step, flush=True)
        if step != STEPS[0]:  # the disks as each step finds them, for --from
            (work / step).mkdir(exist_ok=True)
            run("cp", *disks, work / step)
        getattr(trial, step)()
    print("The trial has passed.")


if __name__ == "__main__":
    main()
