"""Picture files and QR symbols as grey frames."""

import re
import stat
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile
from PIL.TiffImagePlugin import TiffImageFile

from terminal.codes import qr_matrix
from terminal.scanner.arrays import Frame
from terminal.wording import UserError, cause_of, joined, phrase

SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".pgm", ".ppm", ".pbm"}
)
# Named one by one: for some other formats Pillow would start a program.
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "PPM", "WEBP", "TIFF")
MAX_MEGAPIXELS = 64
MAX_MEGABYTES = 200
MAX_SIDE = 30_000
_MEMORY = 180 * 10**6  # for unpacking; with the program itself, that stays under 300 MB
_OPENCV_BYTES = {"PNG": 2, "WEBP": 11}  # for each pixel
_BAND_PIXELS = 250_000
_PHONE_FORMATS = {
    "AVIF": rb"....ftyp.{0,32}avi[fs]",
    "HEIC": rb"....ftyp(he[iv].|m[is]f1)",
    "MOV/MP4": rb"....ftyp",  # the moving half of a live photo
    "JPEG XL": rb"\xff\x0a|....JXL ",
    "PDF": rb"%PDF",  # from a scanning app
}


class _TooLarge(Exception):
    def __init__(self, megapixels: int) -> None:
        self.megapixels = megapixels


def load_picture(path: Path) -> Frame:
    """Load a picture as an upright, grey, opaque frame. Its size is checked before unpacking."""
    try:
        facts = path.stat()
        if facts.st_size > MAX_MEGABYTES * 10**6:
            raise _TooLarge(MAX_MEGAPIXELS)
        if not stat.S_ISREG(facts.st_mode) and not stat.S_ISDIR(facts.st_mode):
            raise UnidentifiedImageError  # a pipe or a device might never end
        with path.open("rb") as file, closing(Image.open(file, formats=_FORMATS)) as image:
            megapixels = image.width * image.height // 10**6
            if megapixels > MAX_MEGAPIXELS or max(image.size) > MAX_SIDE:
                raise _TooLarge(MAX_MEGAPIXELS)
            image.draft("L", None)
            fitting = _megapixels_fitting(image, facts.st_size)
            if megapixels <= fitting:
                frame, orientation = _grey(image), _orientation(image)
                image.close()  # turning the frame takes another copy
                return _upright(frame, orientation)
            most = max(fitting, _megapixels_for_opencv(image, facts.st_size))
            transparent = image.has_transparency_data
        del image  # its decoder holds memory of its own
        if megapixels > most:
            raise _TooLarge(most)
        grey = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE)
        if grey is None:
            raise ValueError(path)
        if transparent and grey.min() == grey.max():
            raise _TooLarge(fitting)  # it is drawn in transparency alone
        return grey
    except Exception as error:  # Pillow's parsers raise errors of every type
        raise _refusal(path, error) from None


def _megapixels_fitting(image: Image.Image, file_size: int) -> int:
    """How large a picture of this kind can be unpacked within the memory allowed."""
    stored = 1 if image.mode in ("1", "L", "P") else 2 if image.mode.startswith("I;16") else 4
    room, per_pixel = _MEMORY, stored + 1.0  # Pillow's picture, and the grey frame
    if image.format == "WEBP":  # the decoder keeps the file twice, and the picture four times
        room, per_pixel = room - 2 * file_size, 16
    elif isinstance(image, TiffImageFile):  # libtiff maps the file, and unpacks a strip at once
        rows = min(image.height, image.tag_v2.get(ExifTags.Base.RowsPerStrip, image.height))
        bits = sum(image.tag_v2.get(ExifTags.Base.BitsPerSample, (1,)))
        if image.info.get("compression") != "raw":
            room, per_pixel = room - file_size, per_pixel + bits / 8 * rows / image.height
        per_pixel += stored * (_orientation(image) != 1)  # Pillow turns a TIFF itself
    elif isinstance(image, JpegImageFile) and image.info.get("progressive"):
        samples = [across * down for _, across, down, _ in image.layer]
        per_pixel = stored + max(1, 2 * sum(samples) / max(samples))  # two bytes for each sample
    return max(0, int(room / per_pixel / 10**6))


def _megapixels_for_opencv(image: Image.Image, file_size: int) -> int:
    """OpenCV unpacks a PNG or a WebP in less memory than Pillow, but ignores transparency."""
    if image.format not in _OPENCV_BYTES or getattr(image, "is_animated", False):
        return 0
    return (_MEMORY - file_size) // _OPENCV_BYTES[image.format] // 10**6


def _refusal(path: Path, error: Exception) -> UserError:
    if isinstance(error, _TooLarge | Image.DecompressionBombError | MemoryError):
        message = phrase(
            "{path} is too large. The limit is {pixels} megapixels, {side} pixels a side "
            "and {size} MB.",
            path=path,
            pixels=error.megapixels if isinstance(error, _TooLarge) else MAX_MEGAPIXELS,
            side=MAX_SIDE,
            size=MAX_MEGABYTES,
        )
        advice = phrase("Crop it, or save a smaller copy as JPEG.")
        return UserError("too_large", joined((message, advice), " "))
    if isinstance(error, OSError) and error.filename:
        message = phrase("Cannot open {path}: {cause}.", path=path, cause=cause_of(error))
        return UserError("unreadable", message)
    if kind := _phone_format(path):
        message = phrase(
            "{path} is in the {kind} format, which is not read. Save the photo as JPEG.",
            path=path,
            kind=kind,
        )
    elif isinstance(error, UnidentifiedImageError):
        message = phrase("{path} is not a PNG, JPEG, WebP, TIFF, BMP or GIF picture.", path=path)
    else:
        message = phrase("The picture {path} is damaged or cut short.", path=path)
    return UserError("bad_picture", message)


def _phone_format(path: Path) -> str | None:
    """The name of a format that phones save. They often keep the ending .jpg, so look inside."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(64)
    kinds = (kind for kind, signature in _PHONE_FORMATS.items() if re.match(signature, start, re.S))
    return next(kinds, "DNG" if path.suffix.lower() == ".dng" else None)


def _orientation(image: Image.Image) -> object:
    try:
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    except Exception:  # cameras write faulty EXIF, and a code reads either way up
        return 1


def _upright(frame: Frame, orientation: object) -> Frame:
    """`ImageOps.exif_transpose` would also rewrite the EXIF, and fail on any odd tag in it."""
    if orientation in (5, 6, 7, 8):
        frame = frame.T
    down = -1 if orientation in (3, 4, 7, 8) else 1
    across = -1 if orientation in (2, 3, 6, 7) else 1
    return np.ascontiguousarray(frame[::down, ::across])


def _grey(image: Image.Image) -> Frame:
    """Converted band by band: each whole copy of a large picture would take hundreds of MB."""
    image.load()
    rows = max(1, _BAND_PIXELS // image.width)
    tops = range(0, image.height, rows)

    def bands() -> Iterator[Image.Image]:
        return (image.crop((0, top, image.width, min(top + rows, image.height))) for top in tops)

    greys: Iterator[Image.Image | NDArray[np.floating]]
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to 8 bits, not scale them
        brightest = max(_deep(band).max() for band in bands()) or 1
        greys = (_deep(band) * (255 / brightest) for band in bands())
    elif image.has_transparency_data:
        has_dark_ink = any(any(ink.histogram(alpha)[:128]) for ink, alpha in map(_inked, bands()))
        greys = (_on_paper(band, 255 if has_dark_ink else 0) for band in bands())
    else:
        greys = (it.getchannel("L") if it.mode == "LAB" else it.convert("L") for it in bands())
    frame = np.empty((image.height, image.width), np.uint8)
    for top, grey in zip(tops, greys, strict=True):
        frame[top : top + rows] = np.asarray(grey)
    return frame


def _deep(band: Image.Image) -> NDArray[np.float32]:
    return np.nan_to_num(np.asarray(band, np.float32)).clip(0)


def _inked(band: Image.Image) -> tuple[Image.Image, ...]:
    return band.convert("RGBA").convert("LA").split()


def _on_paper(band: Image.Image, shade: int) -> Image.Image:
    ink, alpha = _inked(band)
    return Image.composite(ink, Image.new("L", band.size, shade), alpha)


def frame_of(text: str) -> Frame:
    """What a camera would see of this text's code, held up against a grey wall."""
    symbol = np.pad(np.where(qr_matrix(text), 20, 235).astype(np.uint8), 4, constant_values=235)
    zoom = max(3, 300 // len(symbol))
    return np.pad(symbol.repeat(zoom, 0).repeat(zoom, 1), ((95,), (175,)), constant_values=90)
