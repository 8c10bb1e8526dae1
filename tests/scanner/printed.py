"""The demo game's own cards and labels, cut out of the PDFs that `print` makes."""

import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from terminal.scanner.decoders import zxing
from tests.scanner.scenes import Print

PX_PER_MM = 12


def printed_pieces(folder):
    """Yields each piece's text, its paper and the side of its code in millimetres."""
    command = ["print", "--out", folder / "print", "--data", folder / "data"]
    subprocess.run([sys.executable, "-m", "terminal", *command], check=True, capture_output=True)
    for name in ("characters", "cards", "labels", "controls"):
        for page in pypdfium2.PdfDocument(Path(folder, "print", f"{name}.pdf")):
            sheet = page.render(PX_PER_MM * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy()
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
