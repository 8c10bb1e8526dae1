import json
import os
import time
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from terminal.cli import main
from tests.ward import Ward

os.environ["TZ"] = "UTC"  # a game with no `timezone` goes by the system's
if hasattr(time, "tzset"):
    time.tzset()

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test may touch the real data folder or depend on the user's language."""
    home = str(tmp_path_factory.mktemp("home"))
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, home)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(autouse=True, scope="session")
def no_real_sticks(tmp_path_factory):
    """A running kiosk would mount the sticks of the machine that runs the tests."""
    folder = tmp_path_factory.mktemp("bin")
    for name in ("lsblk", "diskutil"):
        (folder / name).write_text("#!/bin/sh\nexit 1\n")
        (folder / name).chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield


@dataclass
class Answer:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        [only] = self.lines
        return only


@pytest.fixture
def cli(capsys):
    """Run `larp-terminal` in this process."""

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Answer(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def ward(tmp_path):
    return Ward(tmp_path)
