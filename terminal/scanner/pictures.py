"""Picture files and QR symbols as grey frames."""

import stat
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from terminal.codes import qr_matrix
from terminal.scanner.arrays import Frame
from terminal.wording import UserError, cause_of, phrase

SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".ppm", ".pbm"}
)
# Named one by one: for some other formats Pillow would start a program.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "WEBP", "TIFF")
MAX_MEGAPIXELS = 64
MAX_MEGABYTES = 200
MAX_SIDE = 30_000


def load_picture(path: Path) -> Frame:
    """Load a picture as an upright, grey, opaque frame. Its size is checked before unpacking."""
    try:
        facts = path.stat()
        if facts.st_size > MAX_MEGABYTES * 10**6:
            raise Image.DecompressionBombError
        if not stat.S_ISREG(facts.st_mode) and not stat.S_ISDIR(facts.st_mode):
            raise UnidentifiedImageError  # a pipe or a device might never end
        with path.open("rb") as file, Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6 or max(image.size) > MAX_SIDE:
                raise Image.DecompressionBombError
            image.draft("L", None)
            ImageOps.exif_transpose(image, in_place=True)
            return _grey(image)
    except Exception as error:  # Pillow's parsers raise errors of every type
        raise _refusal(path, error) from None


def _refusal(path: Path, error: Exception) -> UserError:
    if isinstance(error, Image.DecompressionBombError | MemoryError):
        message = phrase(
            "{path} is too large. The limit is {pixels} megapixels, {side} pixels a side "
            "and {size} MB.",
            path=path,
            pixels=MAX_MEGAPIXELS,
            side=MAX_SIDE,
            size=MAX_MEGABYTES,
        )
        return UserError("too_large", message)
    if isinstance(error, OSError) and error.filename:
        message = phrase("Cannot open {path}: {cause}.", path=path, cause=cause_of(error))
        return UserError("unreadable", message)
    if isinstance(error, UnidentifiedImageError):
        message = phrase("{path} is not a PNG, JPEG, WebP, TIFF, BMP or GIF picture.", path=path)
    else:
        message = phrase("The picture {path} is damaged or cut short.", path=path)
    return UserError("bad_picture", message)


def _grey(image: Image.Image) -> Frame:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to 8 bits, not scale them
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        scaled: Frame = (deep * (255 / (deep.max() or 1))).astype(np.uint8)
        return scaled
    if not image.has_transparency_data:
        return np.asarray(image.getchannel("L") if image.mode == "LAB" else image.convert("L"))
    ink, alpha = image.convert("RGBA").convert("LA").split()
    has_dark_ink = any(ink.histogram(alpha)[:128])
    paper = Image.new("L", image.size, 255 if has_dark_ink else 0)
    paper.paste(ink, mask=alpha)
    return np.asarray(paper)


def frame_of(text: str) -> Frame:
    """What a camera would see of this text's code, held up against a grey wall."""
    symbol = np.pad(np.where(qr_matrix(text), 20, 235).astype(np.uint8), 4, constant_values=235)
    zoom = max(3, 300 // len(symbol))
    return np.pad(symbol.repeat(zoom, 0).repeat(zoom, 1), ((95,), (175,)), constant_values=90)
