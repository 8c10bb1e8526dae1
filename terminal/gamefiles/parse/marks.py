"""Merged, struck and hidden cells: what they mean where that is plain, and errors where not."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from terminal.gamefiles.keywords import YES_NO
from terminal.gamefiles.parse.cells import Struck, is_blank, shown
from terminal.gamefiles.parse.grid import GridRow, Mark, column_letters
from terminal.gamefiles.problems import Place, Problems
from terminal.wording import Words, counted, phrase
from terminal.wording.excerpt import excerpt

_PAIRS = ({"weapon", "opponent_weapon"}, {"trait", "opponent_trait"})
_WIDE = 3  # columns: a text alone in its row, and merged across so many, is a section's heading


class Layout:
    """One header, and the rows below it."""

    def __init__(
        self, place: Place, header: GridRow, columns: Mapping[str, int], problems: Problems
    ) -> None:
        self._place, self._header, self._problems = place, header, problems
        self._columns = {at: column for column, at in sorted(columns.items(), key=lambda it: it[1])}
        self._keys = [columns[it] for it in ("id", "name") if it in columns]

    def unmerged(self, lines: Sequence[GridRow]) -> Iterator[GridRow]:
        """The lines that are the table's rows, with each merged cell in the columns it is for."""
        for above, line in pairwise((self._header, *lines)):
            if any(self._is_section(line, span) for span in line.merges()):
                continue
            if not self._continues(line, above):
                for span in line.merges():
                    self._share(line, span)
                self._check_wide_headings(line)
                yield line

    def report(self, lines: Sequence[GridRow]) -> None:
        """Of the table's rows, say what is struck out or hidden."""
        for line in (self._header, *lines):
            struck = (at for at in self._filled(line) if isinstance(line.cells[at], Struck))
            if (at := next(struck, None)) is not None:
                message = phrase(
                    "Text here is struck out. If it is not in the game, delete it. "
                    "If it is, remove the stroke."
                )
                self._problems.error(self._at(line, at), message)
        for line, at in self._marked(lines, Mark.STRUCK_BY_RULE)[:1]:
            message = phrase(
                "A rule of conditional formatting covers this cell and can strike text out. "
                "The game cannot tell which cells it strikes, if any. Delete any struck text. "
                "Then remove the rule, or make it colour the text instead: see Conditional "
                "Formatting in the Format menu, or on Excel's Home tab."
            )
            self._problems.error(self._at(line, at), message)
        for line, at in self._marked(lines, Mark.STALE):
            message = phrase(
                "This formula's saved result, “{value}”, may be out of date. "
                "Open the file in a spreadsheet, recalculate it and save it.",
                value=excerpt(shown(line.cells[at])),
            )
            self._problems.warn(self._at(line, at), message)
        for at in sorted({at for _, at in self._marked(lines, Mark.HIDDEN_COLUMN)}):
            message = phrase(
                "This column is hidden, and is read. If it is not in the game, start its heading "
                "with #."
            )
            self._problems.warn(self._at(self._header, at), message)
        if invisible := self._marked(lines, Mark.INVISIBLE):
            cells = ", ".join(f"{column_letters(at)}{line.number}" for line, at in invisible)
            message = phrase(
                "Text that seems to have the colour of its background is read: {cells}. "
                "Delete any that is not in the game.",
                cells=excerpt(cells, 200),
            )
            self._problems.warn(self._at(*invisible[0]), message)
        if hidden := sorted({line.number for line, _ in self._marked(lines, Mark.HIDDEN_ROW)}):
            self._problems.warn(self._place._replace(row=hidden[0]), _hidden_rows(hidden))

    def _continues(self, line: GridRow, above: GridRow) -> bool:
        """Whether the id, or else the name, is merged down into this row from the one above."""
        key = next((at for at in self._keys if at in self._filled(line)), None)
        if key is None or not any(key in span for span in line.merges()):
            return False
        if line.cells[key] != above.cells[key]:
            return False
        if own := [at for at in self._filled(line) if line.cells[at] != above.cells[at]]:
            message = phrase(
                "The “{heading}” cell is merged with the one above, so this row is a part of "
                "that one. Move this text up into one cell, or unmerge the rows.",
                heading=shown(self._header.cells[key]),
            )
            self._problems.error(self._at(line, own[0]), message)
        return True

    def _is_section(self, line: GridRow, span: range) -> bool:
        """Whether the row holds only this text, which runs across the table."""
        headed = [at for at in span if not is_blank(self._header.cells[at])]
        if len(span) < 2 or (len(headed) < 2 and span in self._header.merges()):
            return False  # one wide column
        others = (line.cells[at] for at in self._filled(line) if at not in span)
        runs_across = len(headed) >= _WIDE or all(at in span for at in self._columns)
        return runs_across and all(YES_NO.meaning(shown(it)) is False for it in others)

    def _share(self, line: GridRow, span: range) -> None:
        cell, covered = line.cells[span.start], [at for at in span[1:] if at in self._columns]
        if not covered or is_blank(cell):
            return
        if {self._columns.get(at) for at in (span.start, *covered)} in _PAIRS:
            line.cells[covered[0]] = cell
        else:
            message = phrase(
                "Cells {cells} are merged, or centred as one, so it is not clear which column "
                "they are for. Separate them. A section's heading is merged across the whole "
                "table.",
                cells=":".join(f"{column_letters(at)}{line.number}" for at in (span[0], span[-1])),
            )
            first = span.start if span.start in self._columns else covered[0]
            self._problems.error(self._at(line, first), message)

    def _check_wide_headings(self, line: GridRow) -> None:
        for span in self._header.merges():
            if span.start in self._columns and not all(is_blank(line.cells[at]) for at in span[1:]):
                message = phrase(
                    "This heading is merged over several columns, and only the first is read. "
                    "Put this row's text in that one, or unmerge the heading and head each column."
                )
                self._problems.error(self._at(line, span.start), message)

    def _filled(self, line: GridRow) -> Iterator[int]:
        """The columns that the game reads, and in which this row holds something."""
        return (at for at in self._columns if at < len(line.cells) and not is_blank(line.cells[at]))

    def _marked(self, lines: Sequence[GridRow], wanted: Mark) -> list[tuple[GridRow, int]]:
        return [
            (line, at)
            for line in lines
            for mark, span in line.marks
            if mark is wanted
            for at in self._columns
            if at in span and not is_blank(line.cells[at])
        ]

    def _at(self, line: GridRow, at: int) -> Place:
        return self._place._replace(row=line.number, column=shown(self._header.cells[at]))


def _hidden_rows(numbers: Sequence[int]) -> Words:
    if len(numbers) == 1:
        return phrase("This row is hidden, and is read. If it is not in the game, delete it.")
    return counted(
        "{n} row is hidden, and is read: {rows}. Delete any that is not in the game.",
        "{n} rows are hidden, and are read: {rows}. Delete any that is not in the game.",
        len(numbers),
        rows=excerpt(", ".join(map(str, numbers)), 200),
    )
