"""macOS asks the user for the camera only if it is first opened on the main thread."""

import sys

from terminal.scanner import native


def ask_for_camera(source: str) -> None:
    """Call on the main thread. OpenCV does not wait for the answer, but the scanner retries."""
    if sys.platform == "darwin" and (source == "auto" or source.isdecimal()):
        native.prepare()
        import cv2

        cv2.VideoCapture(0).release()  # one permission covers every camera
