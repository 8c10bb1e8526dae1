"""A new game folder: the demo's tables with a key of its own, and launchers."""

from contextlib import suppress
from pathlib import Path

from terminal.disk import write_whole
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.gamefiles.key import KEY_FILE, fresh_key
from terminal.gamefiles.read.sources import table_files
from terminal.gamefiles.settings import SETTINGS_FILE
from terminal.gamefiles.starter.launchers import launcher_files, write_launchers
from terminal.rules.game import Language
from terminal.wording import UserError, phrase


def start_game(folder: Path, language: Language, *, workbook: bool = False) -> list[str]:
    """Write all the files or none, and give their names, apart from the launchers'."""
    demo = DEMO_EDITIONS[language]
    files = {SETTINGS_FILE: (demo / SETTINGS_FILE).read_bytes(), KEY_FILE: fresh_key()}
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
            write_whole(folder / name, content, mode=0o600 if name == KEY_FILE else 0o666)
        write_launchers(folder, language)
    except OSError:
        for name in (*files, *launcher_files(language)):
            with suppress(OSError):
                (folder / name).unlink()
        raise
    return list(files)
