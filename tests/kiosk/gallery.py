"""Redraws the README's picture: the real kiosk under cage and foot, fed by simulated frames."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
from PIL import Image

from terminal.gamefiles import load_demo
from terminal.journal import Journal
from terminal.station.engine.tray import BOOK_EXAMPLE
from tests.deploy.test_screen import NOT_ROOT
from tests.scanner import scenes

ROOT = Path(__file__).parent.parent.parent
HEADLESS = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_LIBINPUT_NO_DEVICES": "1"}


def main(scratch):
    demo, frames = load_demo("en"), scratch / "frames"
    frames.mkdir()
    for turn, ref in enumerate((*BOOK_EXAMPLE, "control/next", "control/confirm")):
        frame = scenes.render([scenes.label(demo.deck.code(ref))], scenes.Condition(code_mm=35))
        for step in range(100 if ref == "control/confirm" else 4):
            cv2.imwrite(str(frames / f"{turn}{step:03}.jpg"), frame)
    screen = os.environ | HEADLESS | {"XDG_RUNTIME_DIR": str(scratch)}
    foot = ["foot", "-c", ROOT / "deploy/kiosk/foot.ini", "-f", "DejaVu Sans Mono:pixelsize=17"]
    kiosk = [sys.executable, "-m", "terminal", "--camera", frames, "--data", scratch / "data"]
    # Turned twice, because Debian 12's cage otherwise gives stale screenshots.
    words = [*NOT_ROOT, "cage", "-d", "-r", "-r", "--", *foot, *kiosk, "--name", "gate"]
    with subprocess.Popen(words, env=screen) as cage:
        while cage.poll() is None and not Journal(scratch / "data", demo.key, "gallery").events:
            time.sleep(0.2)
        time.sleep(1.5)
        subprocess.run(["grim", scratch / "shot.png"], env=screen, check=True)
        cage.terminate()
    Image.open(scratch / "shot.png").convert("RGB").save(ROOT / "terminal/ui/verdict.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
