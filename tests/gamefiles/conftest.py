import pytest

from tests.gamefiles.folders import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "game")
