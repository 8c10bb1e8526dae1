import pytest

from tests.upkeep.standins import Programs, UsbPort


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """No test here may reach a real disk, speaker or power switch."""
    programs = Programs(tmp_path / "bin", monkeypatch)
    for name in ("lsblk", "udisksctl", "systemctl", "aplay"):
        programs.add(name)
    return programs


@pytest.fixture
def port(programs, tmp_path):
    return UsbPort(programs, tmp_path)
