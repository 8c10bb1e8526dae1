"""A setting that holds a master's own text of several lines."""

from terminal.gamefiles.parse import cells
from terminal.gamefiles.problems import Unreadable
from terminal.wording import phrase

_MOST = 60  # with the limit on a cell's letters, this many always fit on one page


def paragraphs(cell: cells.Cell) -> tuple[str, ...]:
    cells.text(cell)  # refuses what is too long, or is not text
    lines = tuple(filter(None, map(cells.shown, str(cell).splitlines())))
    if len(lines) > _MOST:
        raise Unreadable(phrase("This text has too many lines. The limit is {n}.", n=_MOST))
    return lines
