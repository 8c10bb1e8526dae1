"""A workbook's sheets, which the reader of each format fills in, and the limits on their size."""

import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from terminal.gamefiles import limits
from terminal.gamefiles.parse.cells import Cell
from terminal.gamefiles.parse.grid import (
    HEADER_WITHIN,
    GridRow,
    Look,
    Mark,
    column_letters,
    filled_lines,
    too_large,
)
from terminal.gamefiles.problems import Unreadable
from terminal.wording import phrase

EVERY = range(sys.maxsize)  # row, or column


@dataclass
class Size:
    """Of a whole workbook. A few bytes can ask for a cell to be repeated a billion times."""

    cells: int = 0
    letters: int = 0


@dataclass
class Sheet:
    """Rows count from 1, as they are shown, and columns from 0."""

    name: str
    hidden: bool
    size: Size
    height: int = 0
    width: int = 0
    _cells: dict[range, list[Cell]] = field(default_factory=lambda: defaultdict(list))
    _marks: list[tuple[Mark, range, range]] = field(default_factory=list)
    _looks: dict[range, list[Look]] = field(default_factory=lambda: defaultdict(list))

    def put(self, rows: range, columns: range, cell: Cell, look: Look = ()) -> None:
        if cell == "":
            return
        if rows.stop > self.height + 1 or columns.stop > self.width:
            self._grow(max(self.height, rows.stop - 1), max(self.width, columns.stop))
        if isinstance(cell, str):
            self.size.letters += len(cell) * len(rows) * len(columns)
            if self.size.letters > limits.FILE_BYTES:
                raise too_large()
        if len(self._cells) <= limits.ROWS:  # one row more is enough for `lines` to refuse
            cells = self._cells[rows]
            cells += [""] * (columns.start - len(cells))
            cells[columns.start : columns.stop] = [cell] * len(columns)
            if look:
                looks = self._looks[rows]
                looks += [()] * (columns.start - len(looks))
                looks[columns.start : columns.stop] = [look] * len(columns)

    def mark(self, mark: Mark, rows: range, columns: range) -> None:
        self._marks.append((mark, rows, columns))

    def top(self) -> list[list[Cell]]:
        """The rows in which a header may stand."""
        return [cells for _, cells in islice(self._rows(), HEADER_WITHIN)]

    def lines(self) -> list[GridRow]:
        """The rows that hold something, with their marks."""
        lines = filled_lines(self._rows())
        looks = {number: it for rows, it in self._looks.items() for number in rows}
        lines = [line._replace(looks=looks.get(line.number, ())) for line in lines]
        numbers = [line.number for line in lines]
        marked: dict[Mark, int] = defaultdict(int)
        for mark, rows, columns in self._marks:
            under = lines[bisect_left(numbers, rows.start) : bisect_left(numbers, rows.stop)]
            columns = range(columns.start, min(columns.stop, self.width))
            marked[mark] += len(under) * max(1, len(columns))
            if marked[mark] > 2 * limits.CELLS:  # only marks heaped on each other come to this
                raise too_large()
            if not under or not columns:
                continue
            if mark is Mark.MERGED:
                _merge(under, columns, under[0].number == rows.start)
            for line in under:
                line.marks.append((mark, columns))
        return [line for line in lines if line.cells.count("") < self.width]

    def _rows(self) -> Iterator[tuple[int, list[Cell]]]:
        for rows in sorted(self._cells, key=lambda it: it.start):
            cells = self._cells[rows]
            for number in rows:
                yield number, cells + [""] * (self.width - len(cells))

    def _grow(self, height: int, width: int) -> None:
        self.size.cells += height * width - self.height * self.width
        self.height, self.width = height, width
        if self.size.cells > limits.CELLS:
            raise Unreadable(
                phrase(
                    "The workbook is too large: the limit is {cells} cells, and the sheet "
                    "“{sheet}” reaches row {row} and column {column}. Delete what lies outside "
                    "the table.",
                    cells=limits.CELLS,
                    sheet=self.name,
                    row=height,
                    column=column_letters(width - 1),
                )
            )


def _merge(lines: list[GridRow], columns: range, has_top: bool) -> None:
    """Show the first cell in each row. Those that it covers may keep values that nobody sees."""
    cell = lines[0].cells[columns.start] if has_top else ""
    for line in lines:
        line.cells[columns.start : columns.stop] = [""] * len(columns)
        if line.number == lines[0].number or line.cells.count("") < len(line.cells):
            line.cells[columns.start] = cell
