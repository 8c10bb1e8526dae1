"""The two QR decoders, behind one signature."""

from collections.abc import Sequence
from functools import cache

import zxingcpp

from terminal.scanner.presence import Sighting
from terminal.scanner.source import Frame

_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


def zxing(picture: Frame) -> list[Sighting]:
    found = zxingcpp.read_barcodes(picture, _QR, text_mode=zxingcpp.TextMode.Plain)
    return [_sighting(_corners(it.position), it.text) for it in found]


@cache
def has_zbar() -> bool:
    try:
        import pyzbar.pyzbar  # noqa: F401
    except (ImportError, OSError):  # libzbar comes from the system, and may be missing
        return False
    return True


def zbar(picture: Frame) -> list[Sighting]:
    if not has_zbar():
        return []
    from pyzbar.pyzbar import ZBarSymbol, decode

    # zbar guesses encodings and garbles some UTF-8, so it is trusted with ASCII only.
    found = decode(picture, [ZBarSymbol.QRCODE])
    return [_sighting(it.polygon, it.data.decode()) for it in found if it.data.isascii()]


def _corners(at: zxingcpp.Position) -> list[tuple[int, int]]:
    return [(it.x, it.y) for it in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]


def _sighting(corners: Sequence[tuple[int, int]], text: str) -> Sighting:
    xs, ys = zip(*corners, strict=True)
    side = max(max(xs) - min(xs), max(ys) - min(ys))
    return Sighting(sum(xs) / len(xs), sum(ys) / len(ys), side, text)
