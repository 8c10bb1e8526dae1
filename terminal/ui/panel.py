"""What the kiosk's widgets share: they draw rows, and parts of a row can be touched."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from terminal.rules.game import Language
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.theme import Palette

Shown = TypeVar("Shown")


class Touched(Message):
    def __init__(self, what: str, which: str | int) -> None:
        super().__init__()
        self.what, self.which = what, which


def touchable(text: Text, what: str, which: Hashable = 0) -> Text:
    text = text.copy()
    text.stylize(Style.from_meta({"touch": (what, which)}))
    return text


class Panel(Widget, Generic[Shown]):
    """Redraws only when what it shows, or its size, has changed."""

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette
        self.auto_links = False
        self._shown: tuple[Shown, Language] | None = None
        self._drawn: tuple[object, list[Strip]] = (None, [])

    def draw(self, shown: Shown, canvas: Canvas) -> Rows:
        raise NotImplementedError

    def show(self, shown: Shown, language: Language) -> None:
        if (shown, language) != self._shown:
            self._shown = (shown, language)
            self.redraw()

    def redraw(self) -> None:
        self._drawn = (None, [])
        self.refresh()

    def strips(self, size: Size) -> list[Strip]:
        if self._drawn[0] != size:
            rows, ground = [], self.rich_style
            if self._shown:
                shown, language = self._shown
                rows = self.draw(shown, Canvas(size.width, size.height, language, self.palette))
            drawn = (Strip(row.render(self.app.console)).apply_style(ground) for row in rows)
            strips = [strip.adjust_cell_length(size.width, ground) for strip in drawn]
            blanks = [Strip.blank(size.width, ground)] * (size.height - len(strips))
            self._drawn = size, strips + blanks
        return self._drawn[1]

    def render_line(self, y: int) -> Strip:
        return self.strips(self.size)[y]

    def on_click(self, event: events.Click) -> None:
        if touch := event.style.meta.get("touch"):
            self.post_message(Touched(*touch))
