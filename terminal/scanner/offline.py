"""Reading without a camera: picture files, and the decoders' self-test."""

from collections.abc import Callable
from pathlib import Path

from terminal.scanner import native


def read_picture(path: Path | str) -> list[str]:
    """The text of every QR code in the file, however long it takes. A bad file raises UserError."""
    native.prepare()
    from terminal.scanner.decode.photos import read_hardest
    from terminal.scanner.decode.pipeline import texts_of
    from terminal.scanner.sources.pictures import load_picture

    return texts_of(read_hardest(load_picture(Path(path))))


def read_as_frames() -> Callable[[Path | str], list[str]]:
    """A function like `read_picture` that treats its files as consecutive frames at the kiosk."""
    native.prepare()
    from terminal.scanner.decode.pipeline import texts_of
    from terminal.scanner.sources.pictures import load_picture
    from terminal.scanner.tracking.frames import FrameReader

    reader = FrameReader()
    return lambda path: texts_of(reader.read(load_picture(Path(path))))


def try_decoders(text: str) -> dict[str, bool | None]:
    """Whether "zxing-cpp" and "pyzbar" each read a sample code of `text`. None: not installed."""
    native.prepare()
    from terminal.scanner.decode.decoders import has_zbar, zbar, zxing
    from terminal.scanner.sources.pictures import frame_of

    frame = frame_of(text)
    return {
        "zxing-cpp": [it.text for it in zxing(frame)] == [text],
        "pyzbar": [it.text for it in zbar(frame)] == [text] if has_zbar() else None,
    }
