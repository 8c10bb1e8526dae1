"""What calamine does not tell about a workbook, read from its XML beforehand.

Calamine fills a sheet's whole rectangle, so one far-away cell can exhaust the memory. It also
gives a failed formula as an empty cell, and a merged cell's value to its first row only, and
does not tell how a number is shown.
"""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from terminal.gamefiles.parse.cells import FAILED_FORMULA, UNCALCULATED, Cell

Correction = Callable[[Cell], Cell]

_MOST_HELD = 100_000  # elements in one cell, or open at once: no spreadsheet comes near it

span = lru_cache(maxsize=4096)(range)  # shared, because a sheet may have a million marks


class Mark(NamedTuple):
    rows: range
    columns: range
    correct: Correction


@dataclass
class Survey:
    """One sheet. Rows count from 1, as they are shown, and columns from 0."""

    height: int = 0
    width: int = 0
    letters: int = 0  # with every repeated text counted each time
    marks: list[Mark] = field(default_factory=list)
    merged: list[tuple[range, int]] = field(default_factory=list)  # rows, column

    def add(self, rows: range, columns: range, letters: int, correct: Correction | None) -> None:
        self.height = max(self.height, rows.stop - 1)
        self.width = max(self.width, columns.stop)
        self.letters += letters * len(rows) * len(columns)
        if correct:
            self.marks.append(Mark(rows, columns, correct))


def elements(part: bytes, *whole: str) -> Iterator[tuple[str, Element]]:
    """Each element with its bare tag. Only those named in `whole` come with their children.

    Each is dropped once it has been seen: as a tree, XML takes forty times its size.
    """
    if b"<!ENTITY" in part:
        raise ValueError("entities can expand without limit")
    parents: list[Element] = []
    gathering, held = False, 0
    for event, element in iterparse(io.BytesIO(part), ("start", "end")):
        if event == "start":
            held += 1
            if held > _MOST_HELD:
                raise ValueError("too many elements")
            if not gathering:
                parents.append(element)
                tag = bare_tag(element)
                gathering = tag in whole
                if not gathering:
                    yield tag, element
        elif element is parents[-1]:
            if gathering:
                yield bare_tag(element), element
            parents.pop()
            gathering, held = False, len(parents)
            if parents:
                del parents[-1][0]


def bare_tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def failed(_: Cell) -> Cell:
    return FAILED_FORMULA


def uncalculated(_: Cell) -> Cell:
    return UNCALCULATED


def length(element: Element) -> int:
    return sum(map(len, element.itertext()))
