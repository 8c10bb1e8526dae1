"""One big word: a label's status, a shot, a countdown."""

from terminal.station.views import SignView
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.lettering import ROWS


def draw(view: SignView, canvas: Canvas) -> Rows:
    title, lines = canvas.title(view.title, view.mood)[:3], canvas.lines(view.lines)
    room = max(ROWS, min(5 * ROWS, canvas.height - len(title + lines) - 1))
    banner = canvas.banner(view.banner, view.mood, room)
    return canvas.spaced(banner, title, canvas.cut(lines, canvas.height - len(banner + title)))
