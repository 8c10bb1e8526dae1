import pytest

from tests.gamefiles.folders import Folder
from tests.gamefiles.workbooks import written_ods, written_xlsx


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "game")


@pytest.fixture(params=["xlsx", "ods"])
def save(request, folder):
    """Write a workbook into the folder, in each format."""
    write = written_xlsx if request.param == "xlsx" else written_ods
    return lambda stem, *sheets, **how: folder.write(
        f"{stem}.{request.param}", write(*sheets, **how)
    )
