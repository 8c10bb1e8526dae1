"""A table's cells, whatever file they came from, and which of its rows is the header."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import loosely
from terminal.gamefiles.parse.cells import Cell, shown
from terminal.gamefiles.parse.columns import heading_of
from terminal.gamefiles.problems import Unreadable
from terminal.wording import phrase

HEADER_WITHIN = 30  # the header is looked for in this many non-empty rows
_PLAIN_NAME = ("name", "название")


class Mark(Enum):
    """What a workbook says of some cells, beside what they hold."""

    MERGED = auto()
    HIDDEN_ROW = auto()
    HIDDEN_COLUMN = auto()
    INVISIBLE = auto()  # text in the colour of its background
    STRUCK_BY_RULE = auto()  # a conditional format can strike them out
    STALE = auto()  # formulas whose saved results the workbook does not vouch for


Look = tuple[str, ...]  # BOLD, and a name for the cell's fill, if it has them
BOLD = "bold"


class GridRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[Cell]
    marks: list[tuple[Mark, range]]  # each with its columns
    looks: Sequence[Look] = ()  # of the cells, as far as the last that has one

    def merges(self) -> list[range]:
        return [columns for mark, columns in self.marks if mark is Mark.MERGED]


def file_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    if path.exists() and not path.is_file():
        raise Unreadable(phrase("This is not an ordinary file."))
    with path.open("rb") as file:
        content = file.read(most + 1)
    if len(content) > most:
        raise too_large(most)
    return content


def too_large(most: int = limits.FILE_BYTES) -> Unreadable:
    return Unreadable(
        phrase(
            "The file is too large: the limit is {n} MB, unpacked size included. "
            "Remove pictures and whatever is not the game's tables.",
            n=most // limits.MEGABYTE,
        )
    )


def filled_lines(rows: Iterable[tuple[int, Sequence[Cell]]]) -> list[GridRow]:
    """The rows that hold something."""
    lines: list[GridRow] = []
    area = 0
    for number, cells in rows:
        if cells.count("") == len(cells):
            continue
        lines.append(GridRow(number, list(cells), []))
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
    named = {column_headed(table, cell) for cell in cells if cell != ""} - {None}
    return len(named) + ("name" in named)


def column_headed(table: str, cell: Cell) -> str | None:
    """The column that this cell would name if it stood in the header."""
    return heading_of(table, shown(cell)).column if isinstance(cell, str) else None


def header_index(table: str, lines: Sequence[GridRow]) -> int:
    """The index of the row that looks most like a header. Rows above it are taken for a title.

    On a tie, a row with a plain "name" wins, because "Оружие" can be a heading or a title.
    """
    likeness = [
        (likeness_to_header(table, cells), any(loosely(shown(it)) in _PLAIN_NAME for it in cells))
        for _, cells, _, _ in lines[:HEADER_WITHIN]
    ]
    return likeness.index(max(likeness))


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
