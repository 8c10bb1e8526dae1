"""The sheets of an xlsx or ods file."""

import io
import sys
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from terminal.gamefiles import limits
from terminal.gamefiles.parse.cells import Cell
from terminal.gamefiles.parse.grid import (
    HEADER_WITHIN,
    GridRow,
    column_letters,
    file_bytes,
    filled_lines,
    too_large,
)
from terminal.gamefiles.problems import Unreadable
from terminal.gamefiles.read import ods, xlsx
from terminal.gamefiles.read.survey import Mark, Survey
from terminal.wording import phrase


class Workbook:
    def __init__(self, path: Path) -> None:
        content = file_bytes(path)
        with _damage_reported():
            parts = _unpacked(content)
            self._surveys = _surveyed({name.lower(): part for name, part in parts.items()})
            _refuse_if_vast(self._surveys)
            self._book = CalamineWorkbook.from_filelike(_packed(parts))
        self.filled_sheets = [name for name, sheet in self._surveys.items() if sheet.height]
        self.hidden_sheets = {
            it.name for it in self._book.sheets_metadata if it.visible != SheetVisibleEnum.Visible
        }

    def top(self, sheet: str) -> list[GridRow]:
        """The rows in which a header may stand."""
        return list(islice(self._rows(sheet), HEADER_WITHIN))

    def lines(self, sheet: str) -> list[GridRow]:
        found = self._surveys[sheet]
        lines = filled_lines(self._rows(sheet))
        numbers = [line.number for line in lines]
        for rows, column in found.merged:
            first, end = bisect_left(numbers, rows.start), bisect_left(numbers, rows.stop)
            if numbers[first : first + 1] == [rows.start] and column < found.width:
                for line in lines[first:end]:
                    line.cells[column] = lines[first].cells[column]
        return lines

    def _rows(self, sheet: str) -> Iterator[GridRow]:
        """The rows that hold something, one at a time, each from column A to the sheet's width."""
        found = self._surveys[sheet]
        marks = groupby(found.marks, key=lambda mark: mark.rows)
        marked, row_marks = range(0), list[Mark]()
        with _damage_reported():
            values = self._book.get_sheet_by_name(sheet)
            rows = values.iter_rows() if values.start else iter(())
            margin: list[Cell] = [""] * (values.start[1] if values.start else 0)
            for number in range(1, found.height + 1):
                cells = [*margin, *next(rows, ())]
                cells += [""] * (found.width - len(cells))
                while marked.stop <= number:
                    marked, group = next(marks, (range(found.height + 1, sys.maxsize), iter(())))
                    row_marks = list(group)
                for _, columns, correct in row_marks if number in marked else ():
                    for column in columns:
                        cells[column] = correct(cells[column])
                if cells.count("") < len(cells):
                    yield GridRow(number, cells)


def _surveyed(parts: dict[str, bytes]) -> dict[str, Survey]:
    return ods.survey(parts[ods.CONTENT]) if ods.CONTENT in parts else xlsx.survey(parts)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (Unreadable, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        message = phrase(
            "This workbook cannot be opened: it is damaged, has a password, or is another kind "
            "of file. Save it again as .xlsx or .ods, with no password."
        )
        raise Unreadable(message) from error


def _unpacked(content: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits.FILE_BYTES:
            raise too_large()
        return {
            member.filename.replace("\\", "/"): archive.open(member).read(member.file_size)
            for member in members
        }


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """Zip the checked parts again for calamine: the original archive may understate its sizes.

    Calamine refuses an ods that lacks its labels, and a whole sheet for one impossible date.
    So it gets the labels, and no styles: the survey has those.
    """
    labels = ods.LABELS if ods.CONTENT in parts else {}
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in (labels | parts).items():
            if name.lower() != xlsx.STYLES:
                archive.writestr(name, part)
    content.seek(0)
    return content


def _refuse_if_vast(sheets: dict[str, Survey]) -> None:
    areas = {name: sheet.height * sheet.width for name, sheet in sheets.items()}
    if sum(areas.values()) > limits.CELLS:
        name = max(areas, key=areas.__getitem__)
        raise Unreadable(
            phrase(
                "The workbook is too large: the limit is {cells} cells, and the sheet “{sheet}” "
                "reaches row {row} and column {column}. Delete what lies outside the table.",
                cells=limits.CELLS,
                sheet=name,
                row=sheets[name].height,
                column=column_letters(sheets[name].width - 1),
            )
        )
    if sum(sheet.letters for sheet in sheets.values()) > limits.FILE_BYTES:
        raise too_large()
