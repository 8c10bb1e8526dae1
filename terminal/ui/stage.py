"""The middle of the screen: the current view, with its options under it."""

from rich.text import Text

from terminal.station.engine.station import Frame
from terminal.station.views import PromptView
from terminal.ui import screens
from terminal.ui.bars import KEY_NAMES
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.panel import Panel, touchable

WIDEST = 170
FEWEST_OPTIONS = 3


class Stage(Panel[Frame]):
    def draw(self, frame: Frame, canvas: Canvas) -> Rows:
        page = canvas.sized(min(WIDEST, canvas.width))
        wanted = len(frame.options)
        share = FEWEST_OPTIONS if page.height < 22 else page.height // 5
        if isinstance(frame.view, PromptView):
            share = max(share, page.height // 2)
        kept = min(wanted, share) + (wanted > 0 and page.height > 16)
        view = screens.draw(frame.view, page.sized(page.width, page.height - kept))
        room = page.height - len(view)
        rows = page.spaced(view, _options(frame, page, room - (room > FEWEST_OPTIONS)))
        rows = page.blank((page.height - len(rows)) // 2) + rows
        return [canvas.row(row, "center") for row in rows]


def _options(frame: Frame, canvas: Canvas, room: int) -> Rows:
    labels = [
        canvas.text(label) + canvas.text(f"  {KEY_NAMES[key]}" if key else "", "accent")
        for label, key in frame.options
    ]
    if not labels or room < 1:
        return []
    # The marked option wraps, since long ones may differ only at the end.
    marked = canvas.sized(canvas.width - 8).wrap(labels[frame.selected], "left")[:room]
    count = room - len(marked) + 1
    start = max(0, min(frame.selected - count // 2, len(labels) - count))
    shown = range(start, min(len(labels), start + count))
    scrolls = len(shown) < len(labels)
    entry = canvas.sized(min(canvas.width - 4, max(28, *(it.cell_len + 4 for it in labels))))
    rows = []
    for index in shown:
        for number, text in enumerate(marked if index == frame.selected else [labels[index]]):
            text.rstrip()
            row = entry.row(Text(" ▶ " if index == frame.selected and not number else "   ") + text)
            if index == frame.selected:
                row.stylize(canvas.lit("master" if frame.for_masters else "accent"))
            row = touchable(row, "option", index)
            if scrolls:
                row += _scroller(canvas, index, shown, len(labels))
            rows.append(canvas.row(row, "center"))
    return rows


def _scroller(canvas: Canvas, index: int, shown: range, count: int) -> Text:
    if index == shown[0] and index > 0:
        return touchable(canvas.text("  ▲ ", "accent"), "leap", -len(shown))
    if index == shown[-1] and index < count - 1:
        return touchable(canvas.text("  ▼ ", "accent"), "leap", len(shown))
    return canvas.text("  │ ", "frame")
