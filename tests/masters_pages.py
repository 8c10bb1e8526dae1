"""The master's recipes and reference, cut into sections that tests can play."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from terminal.gamefiles.keywords import TABLES
from tests.computer import OPENING

ROOT = Path(__file__).parent.parent
LANGUAGES = ("en", "ru")


@dataclass
class Section:
    """A heading and the text up to the next one."""

    language: str
    text: str

    @property
    def quotes(self):
        """The words of the screen. The pages put nothing else in these marks."""
        return re.findall("[“«](.*?)[”»]", " ".join(self.text.split()))

    @property
    def figures(self):
        """The numbers of the worked examples, in order. A time is in minutes from the opening."""
        examples = re.findall(r"(?ms)^\*\*(?:Example|Пример)\.\*\*(.*?)(?:\n\n|\Z)", self.text)
        return [figure(it) for it in re.findall(r"\d\d:\d\d|[+-]?\d+\+?", " ".join(examples))]

    @property
    def rows(self):
        """The cells of every row that starts with something to type."""
        return [cells(it) for it in re.findall(r"(?m)^\| `.*", self.text)]

    @property
    def tables(self):
        """As CSV, each table that stands under its name."""
        tables = {}
        for name, lines in re.findall(r"(?m)^`(\w+)`\n\n((?:\|.*\n)+)", self.text):
            header, _, *rows = map(cells, lines.splitlines())
            out = io.StringIO()
            csv.writer(out).writerows([header, *rows])
            tables[TABLES.meaning(name)] = out.getvalue()
        return tables

    @property
    def settings(self):
        return "".join(re.findall(r"(?s)```toml\n(.*?)```", self.text))


def text_of(page, language):
    name = f"{page}.md" if language == "en" else f"{page}.{language}.md"
    return (ROOT / "cards" / name).read_text(encoding="utf-8")


def sections(page, language):
    """By their English headings, since both languages have the same sections in the same order."""
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page, "en"))
    texts = re.split(r"(?m)^(?=#+ )", text_of(page, language))[1:]
    return {it: Section(language, text) for it, text in zip(headings, texts, strict=True)}


def cells(line):
    return [it.strip() for it in line.split("|")[1:-1]]


def typed(text):
    return re.findall("`([^`]+)`", text)


def figure(text):
    if ":" in text:
        hours, minutes = map(int, text.split(":"))
        return (hours - OPENING.hour) % 24 * 60 + minutes
    return text if text.endswith("+") else int(text)


class Plays(dict):
    """The function that plays each section, by the section's heading."""

    def of(self, heading):
        return lambda play: self.setdefault(heading, play)
