import pytest

from terminal.gamefiles import load_demo


@pytest.fixture(scope="session")
def demo():
    return load_demo("en").game


@pytest.fixture
def game_folder(cli, tmp_path):
    assert cli("new", tmp_path / "game").status == 0
    return tmp_path / "game"


@pytest.fixture
def game(game_folder):
    for table in game_folder.glob("*.csv"):
        table.unlink()
    (game_folder / "game.toml").write_text("blanks = 0\n")
    (game_folder / "skills.csv").write_text("name,power\nboxing,3\nsambo,5\n")
    (game_folder / "drugs.csv").write_text("name\ntonic\n")
    return game_folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new" / "pdf"


@pytest.fixture
def run(cli, game, out):
    return lambda *args: cli("print", "--game", game, "--out", out, *args)
