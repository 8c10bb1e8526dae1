"""What a Pi runs from its card when a laptop has left an order there.

Nothing is installed yet, so it uses only the standard library, and the order brings its words.
Every step can be taken twice, and the order is closed last: after a power cut it starts again.
"""

import hashlib
import itertools
import json
import os
import shutil
import subprocess
import sys
import textwrap
import threading
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

FOLDER = "larp-terminal"  # at the top of the boot partition. It holds the files below.
ORDER, CLOSED_ORDER, REPORT = "order.json", "last-order.json", "report.txt"
PROGRAM = "program.run"
GAME = "game.zip"  # one file, to be checked and wiped as a whole
STAGES = ("system", "copy", "packages", "program", "game", "kiosk")

_CONSOLE = "9"  # as in the unit
_FONT = "Uni2-TerminusBold24x12"  # the default one has no Cyrillic
_FRESH_PAGE = "\x1b%G\x1b[?25l\x1b[H"  # UTF-8, no cursor, the top left corner
_KIOSK = "etc/systemd/system/multi-user.target.wants/larp-terminal.service"


class Order(TypedDict):
    name: str
    turn: int | None  # None keeps the Pi's own
    zone: str | None
    game: str  # the SHA-256 of GAME
    words: dict[str, str]
    english: dict[str, str]


def wipe(path: Path) -> None:
    """Overwrite a file, then delete it. Deleting alone would leave it in the free space."""
    with suppress(FileNotFoundError):
        with path.open("r+b") as file:
            file.write(bytes(path.stat().st_size))
            file.flush()
            os.fsync(file.fileno())
        path.unlink()


class Installation:
    def __init__(self, card: Path, order: Order) -> None:
        self.card, self.order = card, order
        self.root = card.parents[2]  # "/", except in a scratch root
        self.work = self.root / "var/lib/larp-terminal-card"
        self.stage = STAGES[0]
        self.log: list[str] = []

    def carry_out(self) -> bool:
        try:
            self._take_game()
            self._report("installing")
            # Imager's settings come first: they use apt, and set the keyboard.
            _attempt("timeout", "15m", "cloud-init", "status", "--wait")
            if zone := self.order["zone"]:
                _attempt("timedatectl", "set-timezone", zone)
            return self._install()
        except Exception as error:  # whatever it is, the master must hear of it
            self.log.append(f"{type(error).__name__}: {error}")
            return False

    def close(self, installed: bool) -> None:
        """A Pi with no kiosk keeps a failed order, and tries again at its next start."""
        os.sync()
        self._report("ready" if installed else f"failed {self.stage}")
        if installed or (self.root / _KIOSK).exists():
            (self.card / ORDER).replace(self.card / CLOSED_ORDER)
            os.sync()
            (self.card / PROGRAM).unlink(missing_ok=True)
            shutil.rmtree(self.work, ignore_errors=True)
            os.sync()

    def _take_game(self) -> None:
        """Move the game to where a laptop does not show it, before anything else can fail."""
        try:
            self.work.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self._is_the_game(self.card / GAME):
                shutil.copyfile(self.card / GAME, self.work / GAME)
                os.sync()
        finally:
            wipe(self.card / GAME)

    def _is_the_game(self, path: Path) -> bool:
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.order["game"]

    def _install(self) -> bool:
        self.stage = "copy"
        if not (self._is_the_game(self.work / GAME) and (self.card / PROGRAM).exists()):
            self.log.append("The laptop did not finish copying to this card.")
            return False
        scratch = self.root / "var/tmp/larp-terminal-card"
        for folder in (scratch, self.work / "game"):
            shutil.rmtree(folder, ignore_errors=True)  # left by a power cut
            folder.mkdir(parents=True)
        with zipfile.ZipFile(self.work / GAME) as game:
            game.extractall(self.work / "game")
        options = {
            "root": self.root,
            "game": self.work / "game",
            "name": self.order["name"],
            "turn": self.order["turn"],
        }
        with subprocess.Popen(
            ["timeout", "--verbose", "1h", "bash", str(self.card / PROGRAM)]
            + [f"--{name}={value}" for name, value in options.items() if value is not None],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"TMPDIR": str(scratch), "LARP_STAGES": "yes"},
        ) as installer:
            for line in map(str.strip, installer.stdout or ()):
                if line.startswith("@") and line[1:] in STAGES:
                    self.stage = line[1:]
                elif line:
                    self.log.append(line)
        return installer.returncode == 0

    def _report(self, state: str) -> None:
        with (self.card / REPORT).open("w", encoding="utf-8") as file:
            file.write("\n".join([state, *self.log[-200:], ""]))
            file.flush()
            os.fsync(file.fileno())


class Screen:
    def __init__(self, installation: Installation) -> None:
        self.installation, self.words = installation, installation.order["english"]
        self.began = time.monotonic()

    def claim(self) -> None:
        """Needed again and again: the system resets the font as it finds the display."""
        order = self.installation.order
        _attempt("chvt", _CONSOLE)
        if order["turn"]:
            with suppress(OSError):
                turning = self.installation.root / "sys/class/graphics/fbcon/rotate"
                turning.write_text(str(order["turn"] // 90))
        has_font = _attempt("setfont", "-C", f"/dev/tty{_CONSOLE}", _FONT)
        self.words = order["words"] if has_font else order["english"]

    def show(self, closing: str, mark: str, log_lines: int) -> None:
        now, width = STAGES.index(self.installation.stage), shutil.get_terminal_size().columns - 2
        marks = ["ok"] * now + [mark] + ["  "] * len(STAGES)
        minutes, seconds = divmod(int(time.monotonic() - self.began), 60)
        lines = [
            *textwrap.wrap(self.words["title"], width, max_lines=2),
            "",
            *(f"[{it}] {self.words[stage]}" for it, stage in zip(marks, STAGES, strict=False)),
            "",
            *textwrap.wrap(f"{minutes}:{seconds:02}  {self.words[closing]}", width),
            "",
        ]
        log = [it for line in self.installation.log[-9:] for it in textwrap.wrap(line, width)]
        lines += log[max(len(log) - log_lines, 0) :]
        text = "".join(f" {line}\x1b[K\n" for line in lines)
        print(f"{_FRESH_PAGE}{text}\x1b[J", end="", flush=True)

    def follow(self, finished: threading.Event) -> None:
        for second in itertools.count():
            if second % 10 == 0:
                self.claim()
            self.show("wait", ">>", 1)
            if finished.wait(1):
                return


def _attempt(*command: str) -> bool:
    with suppress(OSError):
        return subprocess.run(command, capture_output=True).returncode == 0
    return False


def main(card: Path) -> int:
    installation = Installation(card, json.loads((card / ORDER).read_bytes()))
    screen, finished = Screen(installation), threading.Event()
    drawing = threading.Thread(target=screen.follow, args=[finished], daemon=True)
    drawing.start()
    installed = installation.carry_out()
    finished.set()
    drawing.join()
    _attempt("udevadm", "settle", "--timeout=30")  # so that the last page stays readable
    screen.claim()
    screen.show(*(("ready", "ok", 0) if installed else ("failed", "!!", 5)))
    installation.close(installed)
    return 0 if installed and _attempt("systemctl", "reboot") else 1


if __name__ == "__main__":
    sys.exit(main(Path(__file__).resolve().parent))
