"""An xlsx or ods file -> its sheets."""

import io
from pathlib import Path
from zipfile import ZipFile

from terminal.gamefiles import limits
from terminal.gamefiles.parse.grid import file_bytes, too_large
from terminal.gamefiles.problems import Unreadable
from terminal.gamefiles.read import ods, xlsx
from terminal.gamefiles.read.sheet import Sheet
from terminal.wording import phrase


def read_workbook(path: Path) -> list[Sheet]:
    """The sheets that hold something. The content tells the format, whatever the file is called."""
    content = file_bytes(path)
    try:
        parts = _unpacked(content)
        sheets = ods.sheets(parts) if ods.CONTENT in parts else xlsx.sheets(parts)
        return [sheet for sheet in sheets if sheet.height]
    except Unreadable:
        raise
    except Exception as error:  # a damaged archive or its XML can fail in a dozen ways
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
            member.filename.replace("\\", "/").lower(): archive.open(member).read(member.file_size)
            for member in members
        }
