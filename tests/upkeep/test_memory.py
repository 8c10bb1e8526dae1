import chardet.models

from terminal.cli.run import build_kiosk
from terminal.cli.session import Session
from terminal.gamefiles import load_demo


def test_the_kiosk_lets_go_of_the_models_that_read_its_game(cli, tmp_path):
    cli("new", tmp_path / "game")
    before = load_demo("en"), chardet.models.load_models()
    build_kiosk(Session(game=tmp_path / "game"), "none")
    assert chardet.models.load_models() is not before[1]
    assert load_demo("en").fingerprint == before[0].fingerprint
