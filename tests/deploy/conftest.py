import pytest

from deploy.build import pi
from tests.deploy.scripts import DEPLOY, offline_python, run
from tests.upkeep.standins import Programs

MACHINE = ("apt-get", "sudo", "systemctl", "systemd-sysusers", "systemd-cat", "userdel", "chown")
FETCH = 'while [[ $1 != --dest ]]; do shift; done; mkdir -p "$2"; echo wheel >"$2/click.whl"'
MIRRORS = "Debian file:/mirror/\nDebian-Security file:/security/\nDebian Backports file:/other/"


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


@pytest.fixture
def build(programs, monkeypatch, tmp_path):
    """Builds the Pi's bundle with nothing fetched."""
    monkeypatch.setattr(pi.sys, "executable", str(programs.add("laptop", FETCH)))
    monkeypatch.setattr(pi, "fetch_debian", lambda *_: None)
    programs.add("apt-get", f"echo '{MIRRORS}'")
    return lambda release="trixie": pi.build(release, "arm64", tmp_path / "my stick")
