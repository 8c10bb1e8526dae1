"""The demo game's own cards and labels, cut out of the PDFs that `print` makes."""

import subprocess
import sys
from datetime import datetime
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from terminal.printing.camera_sheet import CARD, HEIGHT, WIDTH, camera_artwork
from terminal.printing.sheets import PAPERS, Edition, Page, Piece, render
from terminal.scanner.decode.decoders import zxing
from tests.scanner.scenes import Print

PX_PER_MM = 12


def _greys(page):
    return page.render(PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy()


def camera_card():
    """The test card, cut out of its sheet, as `printed_pieces` would yield it."""
    pages, paper = [Page([Piece(camera_artwork("en"))], cut=False)], PAPERS["a4"]
    pdf = render(pages, paper, "", Edition("", datetime(2030, 1, 1)), "en", lambda: None)
    left, top = (paper.width - WIDTH) / 2 + CARD.x, (paper.height - HEIGHT) / 2 + CARD.y
    x, y, width, height = (round(it * PX_PER_MM) for it in (left, top, CARD.width, CARD.height))
    card = _greys(pypdfium2.PdfDocument(pdf)[0])[y : y + height, x : x + width]
    return "", Print(np.float32(card) / 255, width / 2, height / 2, 15 * PX_PER_MM), 15


def printed_pieces(folder):
    """Yields each piece's text, its paper and the side of its code in millimetres."""
    command = ["print", "--out", folder / "print", "--data", folder / "data"]
    subprocess.run([sys.executable, "-m", "terminal", *command], check=True, capture_output=True)
    for name in ("characters", "cards", "labels", "controls"):
        for page in pypdfium2.PdfDocument(Path(folder, "print", f"{name}.pdf")):
            sheet = _greys(page)
            shapes = cv2.findContours(np.uint8(sheet < 128), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
            for code in zxing(sheet):
                borders = [
                    shape
                    for shape in map(cv2.convexHull, shapes[0])
                    if cv2.contourArea(shape) > 2 * code.side**2
                    and cv2.pointPolygonTest(shape, (code.x, code.y), False) > 0
                ]
                x, y, width, height = cv2.boundingRect(min(borders, key=cv2.contourArea))
                left, top = x - PX_PER_MM, y - PX_PER_MM
                paper = sheet[top : y + height + PX_PER_MM, left : x + width + PX_PER_MM]
                piece = Print(np.float32(paper) / 255, code.x - left, code.y - top, code.side)
                yield code.text, piece, code.side / PX_PER_MM
