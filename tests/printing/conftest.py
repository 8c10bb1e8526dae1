import pytest

from terminal.gamefiles import load_demo


@pytest.fixture(scope="session")
def demo():
    return load_demo("en").game


@pytest.fixture
def game_folder(cli, tmp_path):
    assert cli("new", tmp_path / "game").status == 0
    return tmp_path / "game"
