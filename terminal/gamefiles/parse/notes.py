"""Rows that are a master's notes or headings, and rows that may be."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice, pairwise

from terminal.gamefiles.parse.cells import is_blank, shown
from terminal.gamefiles.parse.grid import BOLD, GridRow
from terminal.gamefiles.parse.header import LINK

_NOTE = re.compile(r"#(?!(N/A|Н/Д|[A-ZА-Я/0]+[!?])$)")  # but not a failed formula's #REF!
_UNTICKED = ("false", "ложь", "☐")
_NUMBERED = re.compile("#[0-9]")
_DRESSED = re.compile(r"[-–—=_~*•].*|//.*|\[.*\]|\(.*\)|.*:|(todo|nb|note|прим\w*)[:!].*", re.I)


def is_note(line: GridRow, columns: Mapping[str, int]) -> bool:
    """Whether the row's id starts with #: or its name if it has no id, or else its first text."""
    keys = [columns[it] for it in (LINK, "id", "name") if it in columns]
    cells = (line.cells[at] for at in (*keys, *range(len(line.cells))) if at < len(line.cells))
    first = next((it for it in cells if not is_blank(it)), "")
    if not isinstance(first, str) or not _NOTE.match(shown(first)):
        return False
    return not _NUMBERED.match(shown(first)) or _is_lone(line, columns)  # "#1 Fan" is a name


def doubtful(lines: Sequence[GridRow], columns: Mapping[str, int]) -> set[int]:
    """The rows with nothing but a name, which is worded or formatted as a heading would be."""
    names = columns["name"]
    lone = {it.number: shown(it.cells[names]) for it in lines if _is_lone(it, columns)}
    looks = {it.number: it.looks[names] if names < len(it.looks) else () for it in lines}
    # A look is the table's own if a fuller row has it, or neighbours share it as a colour,
    # or it is on every row or every other one.
    usual = {it for number, look in looks.items() if number not in lone for it in look}
    shared = (it for one, other in pairwise(looks.values()) for it in one if it in other)
    usual.update(it for it in shared if it != BOLD)
    fewest = min(len(lines), max(len(lines) // 2, 2 if len(lone) == len(lines) else 3))
    counts = Counter(it for look in looks.values() for it in look)
    usual.update(it for it, count in counts.items() if count >= fewest)
    return {
        row for row, name in lone.items() if {*looks[row]} - usual or is_worded_as_heading(name)
    }


def is_worded_as_heading(name: str) -> bool:
    return bool(_DRESSED.fullmatch(name))


def _is_lone(line: GridRow, columns: Mapping[str, int]) -> bool:
    """Whether the row holds only a name. Check boxes and row numbers are filled down past it."""
    filled = (
        at
        for at, cell in enumerate(line.cells)
        if not is_blank(cell)
        and shown(cell).lower() not in _UNTICKED
        and (at in columns.values() or not shown(cell).isdigit())
    )
    return [*islice(filled, 2)] == [columns["name"]]
