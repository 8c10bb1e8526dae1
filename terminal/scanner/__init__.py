"""From a camera or a picture to "these cards were presented".

Importing this is cheap: OpenCV and numpy load on the scanner's own thread, or on first use.
"""

from terminal.scanner.live import CameraStatus, Scanner
from terminal.scanner.offline import read_as_frames, read_picture, try_decoders
from terminal.scanner.setup.checkup import GAUGES, Checkup
from terminal.scanner.setup.clips import CLIP_SECONDS, Clip
from terminal.scanner.sources.source import Playback, Source

__all__ = [
    "CLIP_SECONDS",
    "GAUGES",
    "CameraStatus",
    "Checkup",
    "Clip",
    "Playback",
    "Scanner",
    "Source",
    "read_as_frames",
    "read_picture",
    "try_decoders",
]
