"""secret.key: 64 hexadecimal digits, from which every printed code derives."""

import re
import secrets
from pathlib import Path

from terminal.gamefiles import limits
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.gamefiles.read.text import read_text
from terminal.wording import Words, phrase

KEY_FILE = "secret.key"
_KEY_BYTES = 32


def fresh_key() -> bytes:
    """The content of a new key file."""
    return f"{secrets.token_hex(_KEY_BYTES)}\n".encode()


def read_key(folder: Path, problems: Problems) -> bytes | None:
    fault: Words = phrase("The game's key is damaged.")
    with problems.at(Place(KEY_FILE)):
        try:
            digits = "".join(
                read_text(folder / KEY_FILE, most=limits.SETTINGS_BYTES).content.split()
            )
            if re.fullmatch(f"[0-9a-fA-F]{{{2 * _KEY_BYTES}}}", digits):
                return bytes.fromhex(digits)
        except FileNotFoundError:
            fault = phrase("The game's key is missing.")
        except Unreadable:
            pass
        loss = phrase(
            "Every printed code derives from it: without it no card or journal of this game can "
            "be read. Restore secret.key from a backup or a terminal. If there is no copy, "
            "make a new game, move your tables there and print everything again."
        )
        problems.error(Place(KEY_FILE), fault, loss)
    return None
