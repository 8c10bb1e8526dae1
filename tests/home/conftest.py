import pytest

from tests.upkeep.standins import Programs


@pytest.fixture(autouse=True)
def shelf(tmp_path, monkeypatch):
    """Where new games go."""
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("XDG_DOCUMENTS_DIR", "XDG_DOWNLOAD_DIR", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home" / "Documents" / "larp-terminal"


@pytest.fixture(autouse=True)
def desktop(tmp_path, monkeypatch):
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("xdg-open")
    return programs


@pytest.fixture
def game(cli, tmp_path):
    folder = tmp_path / "home" / "Мои игры" / "Tom's [b]night"
    cli("new", folder)
    return folder
