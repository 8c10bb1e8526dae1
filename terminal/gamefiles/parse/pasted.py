"""Several exports pasted into one table, each under its own header."""

import re
from collections.abc import Sequence

from terminal.gamefiles.keywords import PRIVATE, TABLES, loosely
from terminal.gamefiles.parse.cells import Cell, is_blank, shown
from terminal.gamefiles.parse.grid import GridRow, column_headed, header_index
from terminal.gamefiles.parse.tables import Table, read_table
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.wording import phrase

_SEPARATORS = re.compile("[\t;,|]")
_NUMBER = re.compile(r"[+-]?[0-9.,]+\+?")


def read_pasted(table: str, place: Place, lines: Sequence[GridRow], problems: Problems) -> Table:
    """Read each part of the table by the header above it."""
    if not lines:
        return read_table(table, place, lines, problems)
    best = header_index(table, lines)
    known = _words(lines[best].cells)
    for line in lines:
        if line is not lines[best] and _is_unsplit_header(table, line.cells, known):
            message = phrase(
                "This header has one separator, and another header has a different one. "
                "Put the rows together in a spreadsheet, and save the table again."
            )
            raise Unreadable(message, line.number)
    first = _first_header(table, lines, best, known)
    titles = [_words(line.cells) for line in lines[:first]]
    header, parts = lines[first], [list(lines[: first + 1])]
    for line in lines[first + 1 :]:
        here = place._replace(row=line.number)
        is_lower_tier = line.number == header.number + 1 and line.merges()
        if not is_lower_tier and (line is lines[best] or _is_header(table, line.cells, known)):
            while parts[-1][-1] is not header and _is_title(parts[-1][-1], titles):
                parts[-1].pop()
            above = parts[-1][-1]
            if titles and len(_words(above.cells)) == 1 < len(known) and not above.merges():
                message = phrase(
                    "This row may be the title of the header below it. If it is, delete it. "
                    "If it is part of the game, move it up, or delete the title at the top."
                )
                problems.error(place._replace(row=above.number), message)
            if _columns(table, line) != _columns(table, header):
                problems.warn(here, phrase("This is another header: the rows below follow it."))
            if line.cells != header.cells:
                header = line
                parts.append([header])
        else:
            parts[-1].append(line)
    read = [read_table(table, place, part, problems) for part in parts]
    return Table([row for part in read for row in part.rows], all(part.complete for part in read))


def _first_header(table: str, lines: Sequence[GridRow], best: int, known: set[str]) -> int:
    """The first export may have fewer columns than the `best` header, or only the names."""

    def heads(line: GridRow) -> bool:
        words = _words(line.cells)
        only_names = [column_headed(table, it) for it in words] == ["name"] and words <= known
        return (only_names and not _is_title(line, [])) or _is_header(table, line.cells, known)

    # Of headers on top of each other, the upper ones only group the columns.
    above = (at for at in range(best - 1) if heads(lines[at]) and not heads(lines[at + 1]))
    return next(above, best)


def _is_header(table: str, cells: Sequence[Cell], known: set[str]) -> bool:
    """Whether the row heads the names and is mostly headings, the game's or the `known` ones.

    One heading is not enough: a weapon may well be called "Weapon".
    """
    columns = {column_headed(table, cell) for cell in cells if cell != ""} - {None}
    if "name" not in columns:
        return False
    words = _words(cells)
    strange = [it for it in words - known if not column_headed(table, it) and it[:1] != PRIVATE]
    has_numbers = any(map(_NUMBER.fullmatch, strange))
    mostly_headings = len(columns) > 1 and 2 * len(strange) <= len(words) and not has_numbers
    return words == known or mostly_headings


def _is_unsplit_header(table: str, cells: Sequence[Cell], known: set[str]) -> bool:
    first = cells[0]
    if not isinstance(first, str) or cells.count("") != len(cells) - 1:
        return False
    pieces = [it.strip('"') for it in _SEPARATORS.split(first[:1000])]
    return len(pieces) > 1 and _is_header(table, pieces, known)


def _is_title(line: GridRow, titles: list[set[str]]) -> bool:
    """Whether the row is one of the first export's `titles`, or only a table's name."""
    words = _words(line.cells)
    return words in titles or (len(words) == 1 and TABLES.meaning(min(words)) is not None)


def _words(cells: Sequence[Cell]) -> set[str]:
    return {loosely(shown(cell)) for cell in cells if not is_blank(cell)}


def _columns(table: str, header: GridRow) -> dict[int, str]:
    columns = (column_headed(table, cell) for cell in header.cells)
    return {index: column for index, column in enumerate(columns) if column}
