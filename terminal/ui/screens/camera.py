"""What stands beside the large viewfinder while the camera is set up."""

from itertools import zip_longest

from rich.text import Text

from terminal.station.views import CameraView, Line
from terminal.ui.canvas import Canvas, Rows


def draw(view: CameraView, canvas: Canvas) -> Rows:
    advice = canvas.title(view.advice)
    table = _table(view, canvas)
    room = min(7, canvas.height - len(advice + table) - 2)
    state = (
        canvas.banner(view.state, view.mood, room)
        if room >= 3
        else canvas.title(view.state, view.mood)
    )
    return canvas.spaced(state, advice, table)[: canvas.height]


def _table(view: CameraView, canvas: Canvas) -> Rows:
    pairs = [
        [canvas.text(*line) for line in pair]
        for pair in zip_longest(view.gauges, view.codes, fillvalue=Line(""))
    ]
    for column in zip(*pairs, strict=True):
        width = max(cell.cell_len for cell in column)
        for cell in column:
            cell.align("left", width)
    return [canvas.row(Text("  ").join(pair), "center") for pair in pairs]
