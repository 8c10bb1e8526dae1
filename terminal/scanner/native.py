"""Finds the native libraries, and keeps them to one thread and off the screen."""

import ctypes
import os
import sys
import warnings
from contextlib import suppress
from functools import cache

_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_LOG_LEVEL": "SILENT",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
    "OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT": "4",  # seconds before a silent webcam is reopened
    # Where ctypes looks for zbar on a Mac. By itself it leaves out Homebrew's folder.
    "DYLD_FALLBACK_LIBRARY_PATH": "/opt/homebrew/lib:/usr/local/lib:/usr/lib",
}


@cache
def prepare() -> None:
    """Call before anything that imports OpenCV or numpy: they read the environment only once."""
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
    warnings.filterwarnings("ignore", module=r"PIL\.")
    _mute_c_stderr()
    import cv2

    cv2.setNumThreads(1)
    with suppress(AttributeError):  # older builds have only the environment variable
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def _mute_c_stderr() -> None:
    """libjpeg, libtiff and zbar print their complaints, and have no switch for it.

    The screen is drawn through descriptor 2, so that must stay. Only C's `stderr` stream, which
    Python does not use, is pointed elsewhere.
    """
    with suppress(OSError, ValueError, TypeError):  # an unfamiliar C library
        libc = ctypes.CDLL(None)
        libc.fopen.restype = ctypes.c_void_p
        stream = ctypes.c_void_p.in_dll(libc, "__stderrp" if sys.platform == "darwin" else "stderr")
        stream.value = libc.fopen(os.devnull.encode(), b"we") or stream.value
