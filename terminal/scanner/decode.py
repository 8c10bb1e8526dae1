"""From a frame to the codes in it."""

from terminal.scanner.decoders import zbar, zxing
from terminal.scanner.presence import Sighting
from terminal.scanner.source import Frame


def read_frame(frame: Frame) -> list[Sighting]:
    return zxing(frame) or zbar(frame)


def read_hardest(frame: Frame) -> list[Sighting]:
    return zxing(frame) + zbar(frame)


def texts_of(sightings: list[Sighting]) -> list[str]:
    return list(dict.fromkeys(it.text for it in sightings if it.text is not None))


class FrameReader:
    def read(self, frame: Frame) -> list[Sighting]:
        return read_frame(frame)
