"""Reading PDFs back as a camera and a player would. Run this module to redraw the pictures."""

from datetime import datetime

import pypdfium2
import zxingcpp

from terminal.codes import Deck
from terminal.printing.job import Job
from terminal.printing.sheets import Edition

DPI = 150
MM = DPI / 25.4
KEY = bytes(range(32))
EDITION = Edition("0a1b2c3d", datetime(2027, 3, 5))


def printed(game, *refs, paper="a4", language="en", key=KEY):
    """The job and its files: the whole deck, or a reprint of `refs`."""
    deck = Deck(game, key)
    job = Job(deck, paper, language)
    if refs:
        job.add_reprint("reprint.pdf", map(deck.find, refs))
    else:
        job.add_deck()
    return job, job.render(EDITION, lambda: None)


def pictures(pdf, dpi=DPI):
    pages = pypdfium2.PdfDocument(pdf)
    return [page.render(scale=dpi / 72, grayscale=True).to_pil() for page in pages]


def symbols(picture):
    return zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)


def codes(pdf):
    return [symbol.text for picture in pictures(pdf) for symbol in symbols(picture)]


def text(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
