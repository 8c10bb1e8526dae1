"""Running the scripts in deploy/, and a Python that sets up with no network."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
DEPLOY = CHECKOUT / "deploy"

# Its venv holds a copy of itself, its pip only notes the call, and all else is the real Python.
_PYTHON = f"""case "$*" in
*realpath*) echo "$0" ;;
'-m venv'*) rm -rf "${{@: -1}}"; mkdir -p "${{@: -1}}/bin"; cp "$0" "${{@: -1}}/bin/python" ;;
*'-m pip'*) echo "pip's chatter"; cat; eval "${{PIP_DOES:-}}" ;;
*'import pip'* | *'import ensurepip'*) ;;
*) exec '{sys.executable}' "$@" ;;
esac"""


def offline_python(programs):
    return programs.add("python3", _PYTHON)


def pip_calls(programs):
    return [call for call in programs.calls("python3") if "-m pip" in call]


def run(*command, cwd=None, stdin="", **environment):
    return subprocess.run(
        [str(word) for word in command],
        input=stdin,
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        timeout=120,
    )


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


def wait_for(condition, patience=60):
    end = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < end, "gave up waiting"
        time.sleep(0.05)
    return result
