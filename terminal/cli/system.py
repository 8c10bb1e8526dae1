"""What a Unix shell and locale do for a command, and Windows does not."""

import glob
import io
import locale
import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator

_HOME = re.compile(r"^(--[a-z]+=)?~(?=$|[\\/])")


def arguments() -> list[str]:
    return list(expanded(sys.argv[1:])) if sys.platform == "win32" else sys.argv[1:]


def expanded(words: Iterable[str]) -> Iterator[str]:
    """The words of a Windows command line, with `~`, `*` and `?` filled in."""
    home = os.path.expanduser("~")  # noqa: PTH111 (Path.home() may raise)
    for word in words:
        # In "C:\My game\", as PowerShell completes it, Windows takes \" for a literal quote.
        if word.endswith('"') and word.count('"') == 1:
            word = word[:-1]
        word = _HOME.sub(lambda match: (match[1] or "") + home, word)
        # No Windows file has * or ? in its name, but many have brackets.
        found = glob.glob(word.replace("[", "[[]")) if {"*", "?"} & {*word} else []  # noqa: PTH207
        yield from sorted(found) or [word]


def quoted(word: str) -> str:
    """The word as it must be typed in this system's shell."""
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'
    return shlex.quote(word)


def prepare_streams() -> None:
    """Files and pipes carry UTF-8. Windows would use a code page that may have no Cyrillic."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Notepad and PowerShell may start a text with a byte-order mark.
            unicode = "utf-8-sig" if stream is sys.stdin else "utf-8"
            stream.reconfigure(encoding=None if stream.isatty() else unicode, errors="replace")


def user_locale() -> str:
    """Such as `ru_RU`, or empty."""
    named = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    if sys.platform == "win32" and not named:
        import ctypes

        named = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return named or ""
