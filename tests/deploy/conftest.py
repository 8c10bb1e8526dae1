import pytest

from tests.deploy.scripts import DEPLOY, offline_python, run
from tests.upkeep.standins import Programs

MACHINE = ("apt-get", "sudo", "systemctl", "systemd-sysusers", "systemd-cat", "userdel", "chown")


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """No test here may change the machine that it runs on."""
    programs = Programs(tmp_path / "bin", monkeypatch)
    for name in MACHINE:
        programs.add(name)
    monkeypatch.setenv("PYTHON", str(offline_python(programs)))
    return programs


@pytest.fixture
def root(tmp_path):
    return tmp_path / "scratch root"


@pytest.fixture
def install(root):
    return lambda *options, **more: run(DEPLOY / "install", "--root", root, *options, **more)
