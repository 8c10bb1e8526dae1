"""The XML inside a workbook, one element at a time."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

_MOST_HELD = 100_000  # elements in one cell, or open at once: no spreadsheet comes near it


def elements(part: bytes, *whole: str) -> Iterator[tuple[str, Element]]:
    """Each element with its bare tag. Only those named in `whole` come with their children.

    Each is dropped once it has been seen: as a tree, XML takes forty times its size.
    """
    if b"<!ENTITY" in part:
        raise ValueError("entities can expand without limit")
    parents: list[Element] = []
    gathering, held = False, 0
    for event, element in iterparse(io.BytesIO(part), ("start", "end")):
        if event == "start":
            held += 1
            if held > _MOST_HELD:
                raise ValueError("too many elements")
            if not gathering:
                parents.append(element)
                tag = bare_tag(element)
                gathering = tag in whole
                if not gathering:
                    yield tag, element
        elif element is parents[-1]:
            if gathering:
                yield bare_tag(element), element
            parents.pop()
            gathering, held = False, len(parents)
            if parents:
                del parents[-1][0]


def bare_tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
