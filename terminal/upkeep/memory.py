"""chardet keeps 25 MB of models after a game is read, and has no switch for it.

A command soon ends, but the kiosk runs all night, on as little as 512 MB.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def freeing_memory() -> Iterator[None]:
    """Put it around whatever reads a game's files."""
    try:
        yield
    finally:
        import chardet.models

        for member in vars(chardet.models).values():
            if hasattr(member, "cache_clear"):
                member.cache_clear()
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)  # or glibc would keep the freed pages
