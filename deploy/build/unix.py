"""The package for macOS and Linux: the program, and a micromamba that fetches Python for it."""

import re
import shutil
import tempfile
from pathlib import Path

from deploy.build import conda, laptop
from deploy.build.project import NAME, PROJECT

# By what `uname -sm` says.
PLATFORMS = {
    "Darwin-arm64": "osx-arm64",
    "Darwin-x86_64": "osx-64",
    "Linux-aarch64": "linux-aarch64",
    "Linux-x86_64": "linux-64",
}
# The pinned OpenCV needs macOS 15, and the pinned cryptography has no wheel for Intel Macs.
_UNPINNED_ON_A_MAC = ("opencv-python-headless", "cryptography")


def build(bundle: Path, dist: Path) -> Path:
    print("Assembling the package for macOS and Linux...", flush=True)
    package = dist / f"{NAME}-mac-linux"
    laptop.fill(package, package / "program", bundle)
    (package / "setup").mkdir()
    (package / "setup/python.txt").write_text(f"python={laptop.PYTHON}\npip\n")
    (package / "setup/requirements.txt").write_text(requirements())
    for system, platform in PLATFORMS.items():
        with tempfile.TemporaryDirectory() as scratch:
            conda.unpack("micromamba", platform, Path(scratch), package / "licences")
            shutil.make_archive(str(package / "setup" / system), "gztar", scratch)
    Path(shutil.copy(laptop.FILES / "larp-terminal.command", package)).chmod(0o755)
    return Path(shutil.make_archive(str(package), "gztar", dist, package.name))


def requirements() -> str:
    pins = laptop.PINS.read_text()
    for name in _UNPINNED_ON_A_MAC:
        [loose] = [it for it in PROJECT["dependencies"] if it.startswith(f"{name}>")]
        pins = re.sub(rf"(?m)^{name}==\S+$", rf"\g<0> ; sys_platform != 'darwin'\n{loose}", pins)
    return pins
