"""Opening a file or a folder as a double click would."""

import os
import subprocess
import sys
from pathlib import Path

_FAILS_WITHIN = 2  # seconds; an opener that lasts longer is the window itself


def show(path: Path, *, as_text: bool = False) -> bool:
    """False if nothing opened. `as_text` is for game.toml, a kind of file that no system knows."""
    try:
        if sys.platform == "win32" and not as_text:
            os.startfile(path)
            return True
        openers = {"win32": ["notepad"], "darwin": ["open", "-t"] if as_text else ["open"]}
        # Left alone, it would write over the home screen, and close with it.
        opener = subprocess.Popen(
            [*openers.get(sys.platform, ["xdg-open"]), path.absolute()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        return opener.wait(_FAILS_WITHIN) == 0
    except subprocess.TimeoutExpired:
        return True
    except OSError:
        return False
