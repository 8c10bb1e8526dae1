"""The debrief for a spreadsheet: one row an event."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator

from terminal.printing.debrief.summary import MARKS, GameSummary
from terminal.rules.events import kind_of
from terminal.rules.game import Language
from terminal.wording import LANGUAGES, Words, joined, phrase_in, say

TIME = phrase_in("report", "Time")
TERMINAL = phrase_in("report", "Terminal")
STORY = phrase_in("report", "What happened")
_HEADINGS = (
    TIME,
    TERMINAL,
    phrase_in("report", "Kind"),
    phrase_in("report", "Mark"),
    phrase_in("report", "Characters"),
    STORY,
    phrase_in("report", "Cards played"),
    phrase_in("report", "Event"),
    phrase_in("report", "What it led to"),
)
# Finds where a spreadsheet would see a formula: at the start of a cell, and after a comma or
# semicolon, since a spreadsheet that expects the other separator starts a new cell there.
_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def csv_report(summary: GameSummary, language: Language) -> bytes:
    out = io.StringIO()
    # Excel splits at the system's list separator, and knows UTF-8 only by its byte-order mark.
    writer = csv.writer(out, delimiter=LANGUAGES[language].list_separator)
    for row in _rows(summary):
        writer.writerow(_FORMULA.sub(r"\1'", say(cell, language)) for cell in row)
    return out.getvalue().encode("utf-8-sig")


def _rows(summary: GameSummary) -> Iterator[tuple[Words, ...]]:
    yield _HEADINGS
    led_to: defaultdict[str, list[Words]] = defaultdict(list)
    for who in summary.stories:
        for change in who.changes:
            what = joined(
                filter(None, (f"{change.at:%H:%M:%S}", who.name, change.words, change.how)), " · "
            )
            led_to[change.event].append(what)
    for event, at, story, cards, mark, people in summary.entries:
        when, names = f"{at:%Y-%m-%d %H:%M:%S}", joined(map(summary.name, people))
        marked = MARKS[mark] if mark else ""
        facts = (when, event.terminal, kind_of(event), marked, names, story, cards, event.id)
        yield (*facts, joined(led_to[event.id], " | "))
