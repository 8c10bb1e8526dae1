"""The sheets of an xlsx or ods file."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from terminal.gamefiles import limits
from terminal.gamefiles.parse.cells import FAILED_FORMULA, shown
from terminal.gamefiles.parse.grid import (
    GridRow,
    column_letters,
    file_bytes,
    filled_lines,
    too_large,
)
from terminal.gamefiles.problems import Unreadable
from terminal.gamefiles.read.survey import Survey, survey
from terminal.wording import phrase


class Workbook:
    def __init__(self, path: Path) -> None:
        content = file_bytes(path)
        with _damage_reported():
            parts = _unpacked(content)
            self._surveys = survey({name.lower(): part for name, part in parts.items()})
            _refuse_if_vast(self._surveys)
            self._book = CalamineWorkbook.from_filelike(_packed(parts))
        self.filled_sheets = [name for name, sheet in self._surveys.items() if sheet.height]

    def lines(self, sheet: str) -> list[GridRow]:
        found = self._surveys[sheet]
        with _damage_reported():
            grid = self._book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
        grid += ([] for _ in range(found.height - len(grid)))
        for cells in grid:
            cells.extend([""] * (found.width - len(cells)))
        for rows, columns in found.plussed:
            for number, column in product(rows, columns):
                grid[number - 1][column] = f"{shown(grid[number - 1][column])}+"
        for rows, columns in found.failed:
            for number, column in product(rows, columns):
                grid[number - 1][column] = FAILED_FORMULA
        lines = filled_lines(enumerate(grid, 1))
        filled = {line.number for line in lines}
        for rows, column in found.merged:
            if rows.start in filled and column < found.width:
                for number in filled.intersection(rows[: found.height]):
                    grid[number - 1][column] = grid[rows.start - 1][column]
        return lines


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (Unreadable, KeyboardInterrupt, SystemExit):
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
    """Zip the checked parts again for calamine: the original archive may understate its sizes."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, part in parts.items():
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
