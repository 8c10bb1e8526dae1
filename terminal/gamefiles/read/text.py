"""A file's bytes as text."""

import re
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

from terminal.gamefiles import limits
from terminal.gamefiles.parse.grid import file_bytes
from terminal.gamefiles.problems import Unreadable
from terminal.rules.game import Language
from terminal.wording import phrase

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_CYRILLIC = ("cp1251", "cp866", "mac_cyrillic")  # Excel's three kinds of Russian CSV
# The library expects prose, and rates every reading of a few names alike. These are likelier.
_HEAD_START = {"utf_8": 2, "cp1251": 0.01, "cp1252": 0.005}
# René, misread as Renй; a Mac's «ночная», misread as «ночнаЯ».
_MISREAD = re.compile("(?i:[a-z][а-яё]|[а-яё][a-z])|[а-я]Я")
# These read alike in every encoding. Left in, they outweigh a few Russian names among them.
_ASCII_CELLS = re.compile(rb"(?<![^,;\t\n])[ -~\t\r\n]{3,}(?![^,;\t\n])")


class Text(NamedTuple):
    content: str  # every line ends in \n
    is_unicode: bool


def read_text(path: Path, language: Language = "en", most: int = limits.FILE_BYTES) -> Text:
    saved = file_bytes(path, most).rstrip(b"\x1a")  # DOS's end-of-file mark
    pages = _CYRILLIC if language == "ru" else (*_CYRILLIC, "cp1252")
    readings = from_bytes(
        _ASCII_CELLS.sub(b" ", saved), cp_isolation=[*_UNICODE, *pages], threshold=10
    )
    rated = ((_doubt(it, name), name) for it in readings for name in it.could_be_from_charset)
    encoding = min(rated, key=lambda it: it[0], default=(0, "utf_8"))[1]
    try:
        content = saved.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text() from None
    if "\0" in content:
        raise _not_text()
    content = content.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return Text(content, encoding in _UNICODE or saved.isascii())


def _doubt(reading: CharsetMatch, encoding: str) -> float:
    is_mixed = encoding in _CYRILLIC and _MISREAD.search(str(reading))
    return (
        reading.chaos
        + 0.02 * bool(is_mixed)
        - reading.coherence / 10
        - _HEAD_START.get(encoding, 0)
    )


def _not_text() -> Unreadable:
    return Unreadable(
        phrase("This is damaged, or is not text in a known encoding. Save it again as UTF-8.")
    )
