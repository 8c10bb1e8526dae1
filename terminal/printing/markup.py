"""HTML as a tree, so that no name is ever pasted into markup."""

from xml.etree.ElementTree import Element

from terminal.rules.game import Language
from terminal.wording import Words, say

Child = Element | Words | int


class Markup:
    """`tag("p", words, class_="note")`. An underscore in an attribute's name is a hyphen."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, name: str, /, *children: Child, **attributes: str | float) -> Element:
        element = Element(name)
        for key, value in attributes.items():
            if value != "":
                text = value if isinstance(value, str) else f"{round(value, 1):g}"
                element.set(key.rstrip("_").replace("_", "-"), text)
        for child in children:
            if isinstance(child, Element):
                element.append(child)
            elif len(element):
                element[-1].tail = (element[-1].tail or "") + self.say(child)
            else:
                element.text = (element.text or "") + self.say(child)
        return element

    def headings(self, *headings: Words) -> Element:
        return self("thead", self("tr", *(self("th", it) for it in headings)))

    def row(self, *cells: Child) -> Element:
        return self("tr", *(self("td", cell) for cell in cells))

    def say(self, words: Words | int) -> str:
        return str(words) if isinstance(words, int) else say(words, self.language)
