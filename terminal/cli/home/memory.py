"""What the home screen remembers from one start to the next. Losing it loses no game."""

from contextlib import suppress
from pathlib import Path

import msgspec

from terminal.cli.session import users_folder
from terminal.disk import write_whole
from terminal.rules.game import Language

_FILE = "home.json"
_GAMES_KEPT = 9


class Memory(msgspec.Struct):
    language: Language | None = None
    games: list[str] = []  # their folders, the latest first
    terminal: str | None = None  # this laptop's name in real play

    def note_game(self, folder: Path) -> None:
        self.games = [*dict.fromkeys((str(folder), *self.games))][:_GAMES_KEPT]

    def save(self) -> None:
        with suppress(OSError, ValueError):
            users_folder().mkdir(parents=True, exist_ok=True)
            write_whole(users_folder() / _FILE, msgspec.json.encode(self))


def recall() -> Memory:
    try:
        return msgspec.json.decode((users_folder() / _FILE).read_bytes(), type=Memory)
    except (OSError, msgspec.DecodeError):
        return Memory()
