"""Text in pages: F1's explanation, the doctor's findings."""

from rich.text import Text

from terminal.rules.cards import Control
from terminal.station.views import TextView
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.panel import touchable
from terminal.wording import joined, phrase, phrase_in

WIDEST = 110


def draw(view: TextView, canvas: Canvas) -> Rows:
    sheet = canvas.sized(min(WIDEST, canvas.width))
    inside = sheet.inside()
    hanging = inside.sized(inside.width - 2)
    rows = [
        Text("  ") + row if index else row + Text("  ")
        for line in view.lines
        for index, row in enumerate(hanging.lines([line], "left"))
    ]
    height = max(1, canvas.height - (2 if len(rows) + 2 <= canvas.height else 3))
    pages = [rows[start : start + height] for start in range(0, len(rows), height)] or [[]]
    page, title = view.page % len(pages), view.title
    if len(pages) > 1:
        title = joined((title, phrase("page {n} of {all}", n=page + 1, all=len(pages))), " · ")
    boxed = sheet.boxed(pages[page], "frame", canvas.text(title, "accent", bold=True))
    if len(pages) > 1:
        more = canvas.text("↓ ", "accent", bold=True) + canvas.text(phrase_in("key", "more"))
        boxed = [touchable(row, "key", Control.NEXT.value) for row in (*boxed, more)]
    return [canvas.row(row, "center") for row in boxed]
