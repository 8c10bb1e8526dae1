"""The middle of the screen: the current view."""

from textual._compositor import LayoutUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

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

    def paint_ahead(self) -> None:
        """Put the view on the terminal now, where the coming layout will have it.

        Textual first lays out and draws every button, which takes a slow board twice as long.
        """
        place = _coming_place(self)
        if not (size := place.shrink(self.styles.gutter).size):
            return
        pad = Strip.blank(self.styles.padding.left, self.rich_style)
        _, ground = self.background_colors
        strips = [Strip.join((pad, it, pad)) for it in self.strips(size)[: size.height]]
        for change in self.get_line_filters():
            strips = [it.apply_filter(change, ground) for it in strips]
        self.app._display(self.screen, LayoutUpdate([[it] for it in strips], place))
        # Another card may undo the change of layout before Textual has seen it.
        self.screen._compositor._dirty_regions.add(place)


def _coming_place(widget: Widget) -> Region:
    if not isinstance(parent := widget.parent, Widget):
        return widget.app.size.region
    room = _coming_place(parent).shrink(parent.styles.gutter)
    places = parent.layout.arrange(parent, list(parent.displayed_children), room.size)
    return next(it.region for it in places if it.widget is widget).translate(room.offset)
