"""A file's bytes as text."""

import re
from pathlib import Path
from typing import NamedTuple

from terminal.gamefiles import limits
from terminal.gamefiles.parse.grid import file_bytes
from terminal.gamefiles.problems import Unreadable
from terminal.rules.game import Language
from terminal.wording import phrase

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CYRILLIC = ("cp1251", "cp866", "mac-cyrillic")  # Excel's three kinds of Russian CSV
# These read alike in every encoding. Left in, they outweigh a few Russian names among them.
_ASCII_CELLS = re.compile(rb"[,;\t\n][ -~\t\r\n]{4,}(?=[,;\t\n])")


class Text(NamedTuple):
    content: str  # every line ends in \n
    is_unicode: bool


def read_text(path: Path, language: Language = "en", most: int = limits.FILE_BYTES) -> Text:
    import chardet

    saved = file_bytes(path, most).rstrip(b"\x1a")  # DOS's end-of-file mark
    pages = _CYRILLIC if language == "ru" else (*_CYRILLIC, "cp1252")
    found = chardet.detect(
        _ASCII_CELLS.sub(b"", saved),
        max_bytes=most,
        include_encodings=(*_UNICODE, *pages),
        no_match_encoding="utf-8",
        compat_names=False,
    )
    encoding = found["encoding"] or "utf-8"  # None: the file has control characters
    try:
        content = saved.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text() from None
    if "\0" in content:
        raise _not_text()
    content = content.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return Text(content, encoding in _UNICODE or saved.isascii())


def _not_text() -> Unreadable:
    return Unreadable(
        phrase("This is damaged, or is not text in a known encoding. Save it again as UTF-8.")
    )
