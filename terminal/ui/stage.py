"""The middle of the screen: the current view."""

from terminal.station.views import View
from terminal.ui import screens
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.panel import Panel

WIDEST = 170


class Stage(Panel[View]):
    def draw(self, view: View, canvas: Canvas) -> Rows:
        page = canvas.sized(min(WIDEST, canvas.width))
        rows = screens.draw(view, page)
        rows = page.blank((page.height - len(rows)) // 2) + rows
        return [canvas.row(row, "center") for row in rows]
