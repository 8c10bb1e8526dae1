import tempfile
from pathlib import Path


def scratch_folder():
    """In memory where possible: a journal waits for the disk after every event."""
    return tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None)
