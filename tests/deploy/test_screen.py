"""The installed kiosk under the real cage and foot, with no display."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from terminal.gamefiles import load_demo
from terminal.scanner.sources.pictures import frame_of
from tests.deploy.scripts import DEPLOY, needs, run, wait_for

pytestmark = needs("cage", "foot", "grim", "Xwayland")

# cage refuses to run as root.
NOT_ROOT = ["unshare", "--map-user=1000", "--map-group=1000"] if os.getuid() == 0 else []


@pytest.fixture
def runtime(monkeypatch):
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("RUNTIME_DIRECTORY", folder)
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
        yield Path(folder)


@pytest.fixture
def camera(tmp_path):
    """A label, a private card and the card that confirms, each held up for half a second."""
    folder, deck = tmp_path / "frames", load_demo("en").deck
    folder.mkdir()
    for turn, ref in enumerate(("stimulant#1", "private/artem", "control/confirm")):
        card = Image.fromarray(frame_of(deck.code(ref)))
        for step, frame in enumerate([card] * 5 + [Image.new("L", card.size, 90)] * 5):
            frame.save(folder / f"{turn}{step}.png")
    return folder


@pytest.fixture
def kiosk(install, root, runtime, programs, camera):
    if "version 0.1." in run(*NOT_ROOT, "cage", "-v").stdout:
        # With no display, this cage gives stale screenshots of a full window unless it is turned.
        programs.add("cage", f'exec {shutil.which("cage")} -r -r "$@"')
    install("--camera", camera, "--font-size", "24")
    headless = {
        "WLR_BACKENDS": "headless",
        "WLR_RENDERER": "pixman",
        "WLR_LIBINPUT_NO_DEVICES": "1",
    }
    session = root / "opt/larp-terminal/kiosk/session"
    with subprocess.Popen([*NOT_ROOT, session], env=os.environ | headless) as process:
        try:
            wait_for(lambda: (runtime / "beat").exists() or process.poll() is not None)
            yield process
        finally:
            process.terminate()


def test_the_installed_kiosk_draws_its_screen_and_records_a_dose_from_the_camera(
    kiosk, root, tmp_path
):
    def shades():
        assert run("grim", tmp_path / "screen.png").returncode == 0
        return len(Image.open(tmp_path / "screen.png").convert("L").getcolors())

    wait_for(lambda: '"dose"' in run(root / "usr/local/bin/larp-kiosk", "log", "--json").stdout)
    wait_for(lambda: shades() > 20)
    assert kiosk.poll() is None


def test_every_shortcut_of_the_installed_foot_is_turned_off():
    def shortcuts(text):
        section = text.split("[key-bindings]")[1].split("\n[")[0]
        return dict(re.findall(r"^(?:# )?([a-z-]+)=(.*)$", section, re.MULTILINE))

    ours = DEPLOY / "kiosk/foot.ini"
    defaults = shortcuts(Path("/etc/xdg/foot/foot.ini").read_text())
    bound = {action for action, keys in defaults.items() if "none" not in keys}
    assert "spawn-terminal" in bound
    assert shortcuts(ours.read_text()).items() >= dict.fromkeys(bound, "none").items()
    assert run("foot", "--check-config", "--config", ours).returncode == 0
