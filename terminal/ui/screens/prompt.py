"""A question above its answers. The desk's pages are prompts too."""

from terminal.station.views import PromptView
from terminal.ui.canvas import Canvas, Rows


def draw(view: PromptView, canvas: Canvas) -> Rows:
    rows = canvas.title(view.title, "accent") + canvas.lines(view.lines)
    return canvas.cut(rows, canvas.height)
