"""The memory that all of a game's tables may take together.

It is estimated, not measured, so that a game that passes `check` on a laptop also opens on a Pi.
The figures are fitted to `tests.benchmark.memory`.
"""

from collections.abc import Iterable
from sys import getsizeof

from terminal.gamefiles import limits
from terminal.gamefiles.problems import Unreadable
from terminal.wording import phrase

_ROW = 1500  # with its card and its code
_LIST_ITEM = 600  # with its place in each index of names
_READING = 9  # bytes for each byte of a file, until that file is read


class Budget:
    def __init__(self) -> None:
        self._spent = 0

    def open_file(self, size: int) -> None:
        # Half of a row's weight is taken only later, when the game is built from the rows.
        _need(self._spent // 2 + _READING * size)

    def keep_row(self, cells: Iterable[object], values: Iterable[object]) -> None:
        weight = _ROW + sum(map(getsizeof, cells))
        for value in values:
            items = value if isinstance(value, tuple) else ()
            weight += getsizeof(value) + sum(_LIST_ITEM + getsizeof(it) for it in items)
        _need(self._spent + weight)
        self._spent += weight


def _need(size: int) -> None:
    if size > limits.GAME_MEMORY:
        raise Unreadable(
            phrase(
                "With this file the game is too large for a terminal's memory. "
                "Remove the rows and sheets that it does not use, or shorten its lists."
            )
        )
