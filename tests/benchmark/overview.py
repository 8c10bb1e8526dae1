"""`overview` must take no longer than `print`, for a usual cast and for a huge one."""

import contextlib
import io
import tempfile
import time
from pathlib import Path

import pytest

from terminal.cli import main as larp_terminal
from tests.printing.casts import crowd
from tests.tables import Table


def seconds(*words):
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()), pytest.raises(SystemExit, match=r"^0$"):
        larp_terminal([str(it) for it in words])
    return time.process_time() - start


def main():
    print("| Characters | `overview`, s of CPU | `print` | Ratio | Page, kB |")
    print("| --- | --- | --- | --- | --- |")
    for size in (60, 600):
        with tempfile.TemporaryDirectory() as scratch:
            game = Table(None, Path(scratch), **crowd(size)).folder
            page = game.with_name("overview.html")
            overview, printing = (
                min(seconds(command, "--game", game, "--out", out) for _ in range(2))
                for command, out in (("overview", page), ("print", game.with_name("pdf")))
            )
            figures = f"{overview:.2f} | {printing:.2f} | {overview / printing:.2f}"
            print(f"| {size} | {figures} | {page.stat().st_size / 1000:.0f} |")


if __name__ == "__main__":
    main()
