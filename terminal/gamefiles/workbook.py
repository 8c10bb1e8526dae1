"""The sheets of an xlsx or ods file."""

import io
from pathlib import Path

from python_calamine import CalamineWorkbook

from terminal.gamefiles.grid import Line, file_bytes, filled_lines


class Workbook:
    def __init__(self, path: Path) -> None:
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(file_bytes(path)))
        self.filled_sheets = self._book.sheet_names

    def lines(self, sheet: str) -> list[Line]:
        rows = self._book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
        return filled_lines(enumerate(rows, 1))
