"""A new game folder: the demo's tables with a key and a PIN of its own."""

import json
import re
import secrets
from contextlib import suppress
from pathlib import Path

from tzlocal import get_localzone_name

from terminal.disk import OWNER_ONLY, write_whole
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.key import KEY_FILE, fresh_key
from terminal.gamefiles.parse import cells
from terminal.gamefiles.parse.zones import zone_name
from terminal.gamefiles.read.sources import table_files
from terminal.gamefiles.settings import SETTINGS_FILE
from terminal.rules.game import Language
from terminal.wording import UserError, phrase, plain

_PIN_DIGITS = 4


def fresh_pin() -> str:
    return f"{secrets.randbelow(10**_PIN_DIGITS):0{_PIN_DIGITS}}"


def start_game(
    folder: Path, language: Language, pin: str, *, workbook: bool = False, title: str | None = None
) -> list[str]:
    """Write all the files or none, and give their names."""
    demo = DEMO_EDITIONS[language]
    files = {SETTINGS_FILE: _settings(demo, pin, title), KEY_FILE: fresh_key()}
    if workbook:
        from terminal.gamefiles.starter.template import workbook_of

        files["game.xlsx"] = workbook_of(demo, language)
    else:
        files |= {path.name: path.read_bytes() for path in table_files(demo)}
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        message = phrase("{path} is not empty. Name a new or empty folder.", path=folder)
        raise UserError("not_empty", message)
    try:
        for name, content in files.items():
            mode = OWNER_ONLY if name in (KEY_FILE, SETTINGS_FILE) else 0o666
            write_whole(folder / name, content, mode=mode)
    except OSError:
        for name in files:
            with suppress(OSError):
                (folder / name).unlink()
        raise
    return list(files)


def _settings(demo: Path, pin: str, title: str | None) -> bytes:
    """The demo's game.toml, with its lines for the PIN and the zone switched on."""
    text = (demo / SETTINGS_FILE).read_text(encoding="utf-8")
    for setting, value in (("master_pin", pin), ("timezone", own_zone())):
        if value:
            text = re.sub(f'(?m)^# ({setting} = )".*?"', rf'\1"{value}"  ', text)
    if title:
        line = f"title = {json.dumps(plain(cells.name(title)), ensure_ascii=False)}"
        text = re.sub("(?m)^title = .*", lambda _: line, text)
    return text.encode()


def own_zone() -> str | None:
    try:
        return zone_name(get_localzone_name() or "")
    except (LookupError, ValueError, OSError, UserError):  # the system names none that is known
        return None
