"""What only Windows can run: its drives."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "line", ["new {}", "print --out {}", "clock now --data {}", "sync {}", "report --out {}.html"]
)
def test_a_missing_drive_is_named(cli, line):
    drive = next(f"{it}:\\" for it in "QRSTUV" if not Path(f"{it}:\\").exists())
    answer = cli(*line.format(f"{drive}games\\night").split())
    assert (answer.status, drive in answer.err) == (1, True)
