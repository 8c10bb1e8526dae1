"""What the appliance's screen shows in place of a kiosk that will not start.

`deploy/kiosk/screen` runs this module with the game folder. The game may be unreadable, and with
it the master's card and the language, so the screen speaks both and asks for no card.
"""

import select
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from terminal.gamefiles import load_game
from terminal.upkeep.machine.watchdog import Watchdog
from terminal.upkeep.sticks.loading import load_into
from terminal.wording import LANGUAGES, UserError, Words, phrase, say

RESTART, LOG_IN = 1, 0  # exit statuses, with the same meanings as the kiosk's
RETRY = 60  # seconds
_CLEAR = "\x1b[H\x1b[2J"

Ask = Callable[[float], str | None]
"""Waits up to this many seconds for a typed line. Returns None if none comes."""


def rescue(place: Path, ask: Ask) -> int:
    news: list[Words] = []
    if not (fault := _fault(place)):
        # Do not clear the screen: it still shows the kiosk's last output.
        _show([phrase("The kiosk has stopped. Call a master. Enter: try again. 0, Enter: log in.")])
        return LOG_IN if ask(RETRY) == "0" else RESTART
    while fault:
        print(end=_CLEAR)
        _show([phrase("The game will not open. Call a master.")])
        _show(news or [fault], lines=5)  # so that all fits in 20 rows
        _show([phrase("Enter: load a game from a USB stick. 0, Enter: log in.")])
        while (line := ask(RETRY)) is None and _fault(place):
            pass
        if line == "0":
            return LOG_IN
        if line is not None and _fault(place):
            news = [finding.message for finding in load_into(place)[1]]
        fault = _fault(place)
    print(end=_CLEAR)
    _show(news)
    ask(15)
    return RESTART


def _fault(place: Path) -> Words | None:
    try:
        load_game(place)
    except UserError as error:
        return error.message
    return None


def _show(sentences: Sequence[Words], lines: int = 8) -> None:
    width = shutil.get_terminal_size().columns
    for language in LANGUAGES:
        text = " ".join(say(words, language) for words in sentences)
        print(textwrap.fill(text, width, max_lines=lines, placeholder="…"))
    print(flush=True)


def _ask_the_keyboard(seconds: float) -> str | None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        Watchdog().beat()
        if select.select([sys.stdin], [], [], 1)[0]:
            if line := sys.stdin.buffer.readline():
                return line.decode(errors="replace").strip()
            time.sleep(1)  # the end of input is not an answer
    return None


if __name__ == "__main__":
    sys.exit(rescue(Path(sys.argv[1]), _ask_the_keyboard))
