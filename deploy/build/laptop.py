"""What both laptop packages hold."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from deploy.build import manual
from deploy.build.project import CHECKOUT

FILES = CHECKOUT / "deploy/laptop"
PINS = CHECKOUT / "deploy/pins/runtime.txt"
PYTHON = "3.13"  # the same as on a Pi with Trixie


def fill(package: Path, site: Path, bundle: Path) -> None:
    """Put the program in `site`, and the manual and the Pi's `bundle` at the package's top."""
    with tempfile.TemporaryDirectory() as scratch:
        run_tool("hatchling", "build", "--target", "wheel", "--directory", scratch)
        [wheel] = Path(scratch).iterdir()
        shutil.unpack_archive(wheel, site, "zip")
    manual.write(CHECKOUT, package / "manual")
    shutil.copy(FILES / "README.html", package)
    shutil.copy(bundle, package)


def run_tool(module: str, *arguments: str | Path) -> None:
    """Its output is shown only if it fails."""
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    if done.returncode:
        raise OSError(f"{module} failed.\n{done.stderr}")
