"""The frame of a masters' page: one HTML file that runs nothing and fetches nothing."""

from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from terminal.printing.markup import Markup
from terminal.wording import Words, joined, phrase

FOR_MASTERS = phrase("For masters: it shows every secret.")
GENERATOR = b'<meta name="generator" content="larp-terminal">'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"

Sections = Mapping[str, tuple[Words, Iterator[Element]]]
"""By id: the heading and the content."""


def masthead(tag: Markup, game: str, title: Words, about: Iterable[Words]) -> Element:
    return tag(
        "header",
        tag("p", title if game else "", class_="kicker"),
        tag("h1", game or title),
        tag("p", joined(about, " · "), class_="quiet"),
    )


def web_page(
    tag: Markup, title: Words, css: Path, top: Iterable[Element], sections: Sections, empty: Words
) -> bytes:
    """`css` adds to the common styles. A section with no content says `empty`."""
    style = tag("style")
    sheets = (Path(__file__).with_name("page.css"), css)
    style.text = "".join(it.read_text(encoding="utf-8") for it in sheets)
    head = (
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        style,
    )
    links = (tag("a", heading, href=f"#{key}") for key, (heading, _) in sections.items())
    page = BytesIO()
    page.write(f'<!DOCTYPE html>\n<html lang="{tag.language}"><head>'.encode())
    page.writelines((b'<meta charset="utf-8">', GENERATOR, *map(_html, head), b"</head><body>"))
    page.writelines(map(_html, (*top, tag("nav", *links))))
    # Piece by piece: as one tree, a long game's page would take hundreds of MB.
    for key, (heading, content) in sections.items():
        pieces = map(_html, content)
        page.write(f'<section id="{key}">'.encode() + _html(tag("h2", heading)))
        page.write(next(pieces, _html(tag("p", empty, class_="quiet"))))
        page.writelines(pieces)
        page.write(b"</section>")
    page.write(b"</body></html>\n")
    return page.getvalue()


def _html(element: Element) -> bytes:
    content: bytes = tostring(element, "utf-8", method="html")
    return content
