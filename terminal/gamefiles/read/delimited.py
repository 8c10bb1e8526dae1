"""CSV and TSV files, in the encodings and dialects that spreadsheets save."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from terminal.gamefiles.parse.grid import (
    HEADER_WITHIN,
    GridRow,
    file_bytes,
    filled_lines,
    likeness_to_header,
)
from terminal.gamefiles.problems import Unreadable
from terminal.rules.game import Language
from terminal.wording import phrase

_DELIMITERS = "\t;,|"  # on a tie the first wins, so a table of one column keeps its commas
_CYRILLIC_PAGES = ("cp1251", "cp866", "mac_cyrillic")  # Excel's three kinds of CSV
_STRANGE = re.compile("[^\\x00-\\x7fа-яёіїєґў«»„“”‘’–—…•·№°±§€©®™\xa0\xad]")
_SAMPLE = 100_000


def read_delimited(path: Path, table: str, language: Language) -> list[GridRow]:
    content = read_text(path, language)
    delimiter = max(_DELIMITERS, key=lambda it: _fit(table, content[:_SAMPLE], it))
    try:
        return filled_lines(_rows(content, delimiter))
    except Unreadable as fault:
        if delimiter != "\t" or not fault.row:
            raise
    # Google Sheets never quotes in TSV, so there a quotation mark is only a letter.
    return filled_lines(enumerate((line.split("\t") for line in content.split("\n")), 1))


def read_text(path: Path, language: Language = "en") -> str:
    content = _decoded(file_bytes(path), language)
    if content is None or "\0" in content:
        raise Unreadable(
            phrase("This is damaged, or is not text in a known encoding. Save it again as UTF-8.")
        )
    return content.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes, language: Language) -> str | None:
    with suppress(UnicodeDecodeError):
        if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            return content.decode("utf-32")
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return content.decode("utf-16")
        # UTF-16 with no byte-order mark: each comma and line end has a zero byte on the same side.
        if content.count(0) > content.count(b"\n"):
            little = content[1::2].count(0) > content[::2].count(0)
            return content.decode("utf-16-le" if little else "utf-16-be")
        lenient = content.decode("utf-8", "ignore")
        lost = len(content) - len(lenient.encode())
        # Mostly valid UTF-8 with a bad byte is refused as damaged: a code page would garble it.
        is_utf8 = len(lenient.encode()) - len(lenient) >= 2 * lost
        return content.decode("utf-8" if is_utf8 else _code_page(content, language))
    return None


def _code_page(content: bytes, language: Language) -> str:
    """Guess the code page: the Cyrillic one that makes Russian words of the bytes, if any does.

    Otherwise cp1251, or cp1252 if the text looks Western and `language` is not Russian.
    General-purpose detectors are no use here: they expect prose, and fail on a column of names.
    """
    readings = {page: content[:_SAMPLE].decode(page, "replace").lower() for page in _CYRILLIC_PAGES}
    best = min(readings, key=lambda page: len(_STRANGE.findall(readings[page])))
    russian = re.findall("(?=[а-яё]{2})", readings[best])
    mixed = re.findall("[a-z][а-яё]|[а-яё][a-z]", readings[best])  # "Café" read as "Cafй"
    if len(russian) > len(mixed):
        return best
    western = mixed or _STRANGE.search(readings["cp1251"])
    return "cp1252" if western and language != "ru" else "cp1251"


def _fit(table: str, sample: str, delimiter: str) -> int:
    rows = (line for line in sample.split("\n") if line.strip(_DELIMITERS + ' "'))
    return max(
        (
            likeness_to_header(table, [cell.strip(' "') for cell in row.split(delimiter)])
            for row in islice(rows, HEADER_WITHIN)
        ),
        default=0,
    )


def _rows(content: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. Parsing is strict: otherwise a stray quote would swallow the later rows."""
    content = re.sub(f'(?<!")"[ \xa0]+(?=[{delimiter}\n]|$)', '"', content)
    reader = csv.reader(
        io.StringIO(content), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells:
                yield number, cells
    except csv.Error:
        message = phrase(
            "A quotation mark in this row is not closed, or a cell is far too long. "
            "Fix it, or save the table again from a spreadsheet."
        )
        raise Unreadable(message, row=number + 1) from None
