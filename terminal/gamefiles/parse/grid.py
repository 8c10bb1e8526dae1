"""A table's cells, whatever file they came from, and which of its rows is the header."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import loosely
from terminal.gamefiles.parse.cells import Cell, shown
from terminal.gamefiles.parse.columns import HEADINGS
from terminal.gamefiles.problems import Unreadable
from terminal.wording import phrase

HEADER_WITHIN = 30  # the header is looked for in this many non-empty rows
_PLAIN_NAME = ("name", "название")


class GridRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: Sequence[Cell]


def file_bytes(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise Unreadable(phrase("This is not an ordinary file."))
    with path.open("rb") as file:
        content = file.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise too_large()
    return content


def too_large() -> Unreadable:
    return Unreadable(
        phrase(
            "The file is too large: the limit is {n} MB, unpacked size included. "
            "Remove pictures and whatever is not the game's tables.",
            n=limits.FILE_BYTES // limits.MEGABYTE,
        )
    )


def filled_lines(rows: Iterable[tuple[int, Sequence[Cell]]]) -> list[GridRow]:
    lines: list[GridRow] = []
    area = 0
    for number, cells in rows:
        if cells.count("") == len(cells):
            continue
        lines.append(GridRow(number, cells))
        area += len(cells)
        if len(lines) > limits.ROWS or area > limits.CELLS:
            raise Unreadable(
                phrase(
                    "The table is too large: the limits are {rows} rows and {cells} cells.",
                    rows=limits.ROWS,
                    cells=limits.CELLS,
                )
            )
    return lines


def likeness_to_header(table: str, cells: Sequence[Cell]) -> int:
    """How many of the table's columns these cells name. The required "name" counts twice."""
    named = {HEADINGS[table].meaning(shown(cell)) for cell in set(cells)} - {None}
    return len(named) + ("name" in named)


def header_index(table: str, lines: Sequence[GridRow]) -> int:
    """The index of the row that looks most like a header. Rows above it are taken for a title.

    On a tie, a row with a plain "name" wins, because "Оружие" can be a heading or a title.
    """
    likeness = [
        (likeness_to_header(table, cells), any(loosely(shown(it)) in _PLAIN_NAME for it in cells))
        for _, cells in lines[:HEADER_WITHIN]
    ]
    return likeness.index(max(likeness))


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
