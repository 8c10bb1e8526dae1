"""CSV and TSV files, in the dialects that spreadsheets save."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from terminal.gamefiles import limits
from terminal.gamefiles.parse.grid import (
    HEADER_WITHIN,
    GridRow,
    filled_lines,
    likeness_to_header,
)
from terminal.gamefiles.problems import Unreadable
from terminal.gamefiles.read.text import read_text
from terminal.rules.game import Language
from terminal.wording import phrase

DELIMITERS = "\t;,|"  # on a tie the first wins, so a table of one column keeps its commas
_SAMPLE = 100_000
_LINE = re.compile(".*\n|.+")


class _OpenQuote(Unreadable):
    pass


def read_delimited(path: Path, table: str, language: Language) -> list[GridRow]:
    return split_delimited(read_text(path, language).content, table)


def split_delimited(content: str, table: str) -> list[GridRow]:
    delimiter = max(DELIMITERS, key=lambda it: _fit(table, content[:_SAMPLE], it))
    try:
        return filled_lines(_rows(content, delimiter, quoted=True))
    except _OpenQuote:
        if delimiter != "\t":
            raise
    # Google Sheets never quotes in TSV, so there a quotation mark is only a letter.
    return filled_lines(_rows(content, delimiter, quoted=False))


def _fit(table: str, sample: str, delimiter: str) -> int:
    """How well the delimiter splits the header. `csv.Sniffer` is misled by titles and lists."""
    rows = (line for line in sample.split("\n") if line.strip(DELIMITERS + ' "'))
    return max(
        (
            likeness_to_header(table, [cell.strip(' "') for cell in row.split(delimiter)])
            for row in islice(rows, HEADER_WITHIN)
        ),
        default=0,
    )


def _rows(content: str, delimiter: str, *, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. Parsing is strict: otherwise a stray quote would swallow the later rows."""
    padded_quote = re.compile(f'(?<!")"[ \xa0]+(?=[{delimiter}\n]|$)')
    number = separators = 0

    def lines() -> Iterator[str]:
        # The reader builds a whole row at once, so the row is measured on its way in.
        nonlocal separators
        for match in _LINE.finditer(content):
            line = match[0].lstrip("\ufeff")  # each of several joined files starts with this mark
            if line.count(delimiter) > limits.COLUMNS:
                line = line.rstrip(f"{delimiter} \n") + "\n"
            separators += line.count(delimiter)
            if separators > limits.COLUMNS:
                raise _too_wide(number + 1)
            yield padded_quote.sub('"', line) if quoted and '"' in line else line

    rows = (
        csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
        if quoted
        else (line.removesuffix("\n").split(delimiter) for line in lines())
    )
    try:
        for number, cells in enumerate(rows, 1):
            separators = 0
            if cells:
                yield number, cells
    except csv.Error:
        message = phrase(
            "A quotation mark in this row is not closed, or a cell is far too long. "
            "Fix it, or save the table again from a spreadsheet."
        )
        raise _OpenQuote(message, row=number + 1) from None


def _too_wide(row: int) -> Unreadable:
    message = phrase(
        "This row is too long: the limit is {n} cells. Save the table again from a spreadsheet.",
        n=limits.COLUMNS,
    )
    return Unreadable(message, row)
