"""The 16-digit symbol that best fits uncertain modules (ordered-statistics decoding).

A QR decoder takes each module as certain and gives up at nine bad bytes. But only 54 bits of our
symbol are free, and every module is a XOR of them. So the 54 surest modules fix all the others.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import qrcode

from terminal.scanner.arrays import Array

SIDE = 21
MIN_AGREEMENT = 0.68
"""Noise agrees this well with one of the 2^54 symbols less than once in a billion tries."""


class _Symbols(NamedTuple):
    zeros: Array  # sixteen zeros under each of the eight masks: light is 1, dark is -1
    free: Array  # which modules depend on the digits
    flips: Array  # which of those each of the 54 bits flips


@cache
def _symbols() -> _Symbols:
    def dark(digits: str, mask: int = 0) -> Array:
        symbol = qrcode.QRCode(1, qrcode.ERROR_CORRECT_H, border=0, mask_pattern=mask)
        symbol.add_data(digits)
        symbol.make(fit=False)
        return np.array(symbol.get_matrix(), bool).ravel()

    zeros = np.array([dark("0" * 16, mask) for mask in range(8)])
    # Three digits are packed into ten bits, and the sixteenth into four.
    bits = [1 << bit for bit in range(4)]
    bits += [(1 << bit) * 10**place for place in (1, 4, 7, 10, 13) for bit in range(10)]
    flips = np.array([dark(f"{number:016}") ^ zeros[0] for number in bits])
    free = np.logical_or.reduce(flips)
    return _Symbols(np.where(zeros, -1, 1).astype(np.float32), free, flips[:, free])


def fixed_modules() -> Array:
    """What all our symbols and their mirror images share: light is 1, dark -1, the rest 0."""
    zeros, free, _ = _symbols()
    fixed: Array = np.where(free | (zeros != zeros[0]).any(0), 0, zeros[0]).reshape(SIDE, SIDE)
    return np.where(fixed == fixed.T, fixed, 0)


def likeliest_symbol(lightness: Array) -> Array | None:
    """The symbol that best fits the modules, or None if none fits beyond doubt.

    `lightness` is near 1 for a surely light module, and near -1 for a surely dark one.
    """
    zeros, free, flips = _symbols()
    views = np.stack([lightness.ravel(), lightness.T.ravel()])
    fits = (views * ~free) @ zeros.T  # the format modules name the mask
    mirrored, mask = divmod(int(fits.argmax()), len(zeros))
    seen = (views[mirrored] * zeros[mask])[free]
    order = np.argsort(-np.abs(seen))
    seen, rows = seen[order], _echelon(flips[:, order])
    # Start from the surest modules as seen, then try flipping each one of them, and each pair.
    trusting = np.bitwise_xor.reduce(rows[seen[rows.argmax(1)] < 0])
    signs = 1 - 2 * np.vstack([trusting, rows, 0 * trusting]).astype(np.float32)
    first, doubts = signs[0], signs[1:]
    agreement = (doubts * (first * seen)) @ doubts.T
    one, other = divmod(int(agreement.argmax()), len(doubts))
    if agreement[one, other] <= MIN_AGREEMENT * np.sqrt(len(seen) * (seen @ seen)):
        return None
    symbol: Array = zeros[mask].copy()
    symbol[np.flatnonzero(free)[order]] *= first * doubts[one] * doubts[other]
    return symbol.reshape(SIDE, SIDE)


def _echelon(rows: Array) -> Array:
    """Gauss-Jordan elimination over bits, with each row as one integer."""
    packed = np.packbits(rows, axis=1)
    basis: list[int] = []
    for row in map(int.from_bytes, map(bytes, packed)):
        for other in basis:
            if row ^ other < row:
                row ^= other
        lead = 1 << row.bit_length() - 1
        basis = [other ^ row if other & lead else other for other in basis]
        basis.append(row)
    data = np.frombuffer(b"".join(row.to_bytes(packed.shape[1]) for row in basis), np.uint8)
    return np.unpackbits(data.reshape(packed.shape), axis=1, count=rows.shape[1])
