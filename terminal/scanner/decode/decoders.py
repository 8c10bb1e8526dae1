"""The two QR decoders, behind one signature."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np
import zxingcpp

from terminal.scanner.arrays import Frame
from terminal.scanner.sighting import Sighting

# Not Micro QR: it has so little error correction that clutter passes for it.
# Tuples, because zxing-cpp reports a BarcodeFormats that lives until exit as a leak.
_QR = (zxingcpp.BarcodeFormat.QRCodeModel2,)
_ANY_MODEL = (zxingcpp.BarcodeFormat.QRCodeModel1, *_QR)


def zxing(picture: Frame, *, thorough: bool = False) -> list[Sighting]:
    found = zxingcpp.read_barcodes(
        picture,
        zxingcpp.BarcodeFormats(_ANY_MODEL if thorough else _QR),
        try_rotate=thorough,
        try_downscale=thorough,
        try_invert=thorough,
        text_mode=zxingcpp.TextMode.Plain,
    )
    return [_sighting(_corners(it.position), it.text) for it in found]


def text_of(symbol: Frame) -> str | None:
    """The text of a symbol given as its modules, light above zero."""
    picture = np.full(np.add(symbol.shape, 2), 255, np.uint8)
    picture[1:-1, 1:-1][symbol <= 0] = 0
    formats, binarizer = zxingcpp.BarcodeFormats(_QR), zxingcpp.Binarizer.FixedThreshold
    found = zxingcpp.read_barcode(picture, formats, is_pure=True, binarizer=binarizer)
    return found.text if found else None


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

    found = decode(picture, [ZBarSymbol.QRCODE])
    return [_sighting(it.polygon, _ungarbled(it.data.decode(errors="replace"))) for it in found]


def _ungarbled(text: str) -> str:
    """zbar guesses a text's encoding, and often takes UTF-8 for one of these."""
    for guess in ("shift_jis", "big5", "latin-1"):
        with suppress(UnicodeError):
            return text.encode(guess).decode()
    return text


def _corners(at: zxingcpp.Position) -> list[tuple[int, int]]:
    return [(it.x, it.y) for it in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)]


def _sighting(corners: Sequence[tuple[int, int]], text: str) -> Sighting:
    xs, ys = zip(*corners, strict=True)
    side = math.dist(corners[0], corners[len(corners) // 2]) / math.sqrt(2)
    return Sighting(sum(xs) / len(xs), sum(ys) / len(ys), side, text)
