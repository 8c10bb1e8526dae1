import random
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch


def scratch_folder():
    """In memory where possible: a journal waits for the disk after every event."""
    return tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None)


@contextmanager
def seeded_ids(seed):
    """Random ids settle the order of boots that nothing else orders, so they are seeded too."""
    entropy = random.Random(f"ids {seed}").randbytes
    with patch("os.urandom", entropy), patch("random._urandom", entropy):
        yield
