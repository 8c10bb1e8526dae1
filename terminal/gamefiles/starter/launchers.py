"""Scripts to double-click in a game's folder. They are no part of the game: nothing reads them.

Each holds no more than how to find the program and keep the window open, so that old launchers
serve new releases. The Python that wrote them is tried first, since it may not be on PATH.
"""

import shlex
import sys
from pathlib import Path

from terminal.disk import write_whole
from terminal.rules.game import Language
from terminal.wording import UserError, phrase, phrase_in, say

_MARK = "Made by larp-terminal"
_COMMANDS = {
    "prepare": phrase_in("launcher", "Print"),
    "rehearse": phrase_in("launcher", "Rehearse"),
}
_ENDINGS = {"win32": "Windows.bat", "darwin": "Mac.command", "linux": "Linux.sh"}
_MISSING = phrase("larp-terminal is not installed on this computer. See the master's guide.")
_CLOSE = phrase("Press Enter to close this window.")

# cmd.exe reads each line in the current code page, so all above `chcp` must be ASCII.
# -P stops Python from importing files that lie in the game's folder.
_BATCH = """\
@echo off
rem {mark}
setlocal DisableDelayedExpansion
chcp 65001 >nul
set "PYTHON={python}"
if exist "%PYTHON%" goto own
call larp-terminal --version >nul 2>nul
if not errorlevel 1 goto named
set "PYTHON=py"
py -P -m terminal --version >nul 2>nul
if not errorlevel 1 goto own
echo {missing}
goto failed
:named
larp-terminal {command} --game "%~dp0." %*
goto finished
:own
"%PYTHON%" -P -m terminal {command} --game "%~dp0." %*
:finished
if "%errorlevel%"=="0" exit /b 0
:failed
pause
exit /b 1
"""
_SHELL = """\
#!/bin/sh
# {mark}
{window}game=$(dirname -- "$0")
python={python}
PATH=$PATH:$HOME/.local/bin
if [ -x "$python" ]; then
    "$python" -P -m terminal {command} --game "$game" "$@" && exit
elif command -v larp-terminal >/dev/null; then
    larp-terminal {command} --game "$game" "$@" && exit
else
    echo {missing}
fi
echo {close}
read -r _
exit 1
"""
# Unlike Explorer and Finder, a Linux file manager may run a script with no window.
_WINDOW = """\
if [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for window in xdg-terminal-exec 'x-terminal-emulator -e' 'konsole -e' 'gnome-terminal --' \\
        'xfce4-terminal -x' 'xterm -e'; do
        command -v "${window% *}" >/dev/null && exec $window sh "$0" "$@"
    done
fi
"""


def launcher_files(language: Language) -> dict[str, bytes]:
    return {
        _name(command, system, language): _script(command, system, language).encode()
        for system in _ENDINGS
        for command in _COMMANDS
    }


def own_launchers(language: Language) -> list[str]:
    """The names of this system's launchers: Print, then Rehearse."""
    return [_name(command, _this_system(), language) for command in _COMMANDS]


def write_launchers(folder: Path, language: Language) -> None:
    files = {folder / name: script for name, script in launcher_files(language).items()}
    for path in files:
        if path.exists() and _MARK.encode() not in path.read_bytes():
            message = phrase("{path} is not a launcher, so it is left alone. Move it.", path=path)
            raise UserError("in_the_way", message)
    for path, script in files.items():
        write_whole(path, script, mode=0o666 if path.suffix == ".bat" else 0o777)


def _this_system() -> str:
    return sys.platform if sys.platform in _ENDINGS else "linux"


def _name(command: str, system: str, language: Language) -> str:
    return f"{say(_COMMANDS[command], language)}-{_ENDINGS[system]}"


def _script(command: str, system: str, language: Language) -> str:
    python = sys.executable if (system == "win32") == (sys.platform == "win32") else ""
    missing = say(_MISSING, language)
    if system == "win32":
        python = python.replace("%", "%%")
        script = _BATCH.format(mark=_MARK, command=command, python=python, missing=missing)
        return script.replace("\n", "\r\n")
    return _SHELL.format(
        mark=_MARK,
        command=command,
        window=_WINDOW if system == "linux" else "",
        python=shlex.quote(python),
        missing=shlex.quote(missing),
        close=shlex.quote(say(_CLOSE, language)),
    )
