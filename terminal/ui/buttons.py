"""The options and the keys, as buttons big enough for a finger."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, OptionList

from terminal.rules.cards import Control
from terminal.station.engine.station import Frame
from terminal.ui.canvas import Canvas
from terminal.ui.panel import Touched
from terminal.wording import say
from terminal.wording.cards import CONTROLS
from terminal.wording.languages import LANGUAGES, next_language

KEY_NAMES = {
    Control.CONFIRM: "Enter",
    Control.NEXT: "↓",
    Control.PREVIOUS: "↑",
    Control.SIDE: "Tab",
    Control.UNDO: "Bksp",
    Control.BACK: "Esc",
    Control.EXPLAIN: "F1",
    Control.LANGUAGE: "F2",
    Control.AGAIN: "F5",
}
BUTTON_ROWS = 3  # 9 mm on the 7-inch display: two rows of text, and an edge
MOST_BUTTONS = 12
WIDEST = 120
MARK = "▶ "


class TouchButton(Button, can_focus=False):
    """The station keeps the mark, since control cards move it too."""

    def __init__(self, what: str, which: str | int, label: str = "") -> None:
        super().__init__(Content(label), compact=True)
        self.active_effect_duration = 0
        self.touch = (what, which)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.post_message(Touched(*self.touch))

    def relabel(self, label: str) -> None:
        if label != str(self.label):
            self.label = Content(label)


class LongList(OptionList, can_focus=False):
    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(Touched("option", event.option_index))


class Layout(NamedTuple):
    columns: int  # 0: a list
    rows: int


class Options(Vertical):
    """Buttons when they all fit, and otherwise a list."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons = [TouchButton("option", index) for index in range(MOST_BUTTONS)]
        self._grid, self._list = Grid(*self._buttons), LongList(markup=False, compact=True)
        self._up, self._down = TouchButton("leap", 0, "▲"), TouchButton("leap", 0, "▼")
        self._paged = Horizontal(self._list, Vertical(self._up, self._down, id="arrows"))
        self._shown: object = None
        self._listed: Sequence[str] = ()

    def compose(self) -> ComposeResult:
        yield self._grid
        yield self._paged

    def show(self, frame: Frame, canvas: Canvas) -> None:
        """`canvas` is the room that the options may take."""
        if self._shown == (shown := (frame.options, frame.selected, canvas)):
            return
        self._shown = shown
        labels = [
            say(label, canvas.language) + (f" ({KEY_NAMES[key]})" if key else "")
            for label, key in frame.options
        ]
        canvas = canvas.sized(min(WIDEST, canvas.width))
        layout = _layout(labels, canvas)
        self.styles.height = layout.rows
        self._grid.display, self._paged.display = bool(layout.columns), not layout.columns
        if layout.columns:
            inside = _inside(canvas, layout.columns)
            self._show_buttons(
                [_broken(it, inside) for it in labels], frame.selected, layout.columns
            )
        else:
            self._show_list(labels, frame.selected, layout.rows)

    def _show_buttons(self, labels: Sequence[str], selected: int | None, columns: int) -> None:
        self._grid.styles.grid_size_columns = columns
        for index, button in enumerate(self._buttons):
            button.display = index < len(labels)
            if button.display:
                button.relabel(MARK + labels[index] if index == selected else labels[index])
                button.set_class(index == selected, "-marked")

    def _show_list(self, labels: Sequence[str], selected: int | None, rows: int) -> None:
        rows_of = [(MARK if n == selected else "  ") + label for n, label in enumerate(labels)]
        if len(rows_of) != len(self._listed):
            self._list.set_options(map(Content, rows_of))
        else:
            for index, (new, old) in enumerate(zip(rows_of, self._listed, strict=True)):
                if new != old:
                    self._list.replace_option_prompt_at_index(index, Content(new))
        self._listed, self._list.highlighted = rows_of, selected
        self._up.touch, self._down.touch = ("leap", -rows // 2), ("leap", rows // 2)
        self._list.call_after_refresh(self._list.scroll_to_highlight)


def _layout(labels: Sequence[str], canvas: Canvas) -> Layout:
    """The fewest rows in which every label is whole."""
    for columns in range(min(4, max(1, len(labels))), 0, -1):
        rows = BUTTON_ROWS * -(-len(labels) // columns)
        inside = _inside(canvas, columns)
        has_room = rows <= canvas.height and len(labels) <= MOST_BUTTONS
        if has_room and all(_fits(MARK + label, inside) for label in labels):
            # Four buttons look better as two and two than as three and one.
            return Layout(-(-len(labels) * BUTTON_ROWS // rows) if rows else 1, rows)
    wide = canvas.sized(canvas.width - 8)
    rows = sum(len(wide.wrap(Text(MARK + label))) for label in labels[: canvas.height])
    return Layout(0, min(canvas.height, rows))


def _inside(canvas: Canvas, columns: int) -> Canvas:
    return canvas.sized((canvas.width - columns + 1) // columns - 2)


def _broken(label: str, canvas: Canvas) -> str:
    """A label that needs both rows breaks at its semicolon, so that a pair of fighters is whole."""
    rows = label.replace("; ", ";\n", 1)
    widest = max(Text(row).cell_len for row in (MARK + rows).splitlines())
    return rows if widest <= canvas.width < Text(MARK + label).cell_len else label


def _fits(label: str, canvas: Canvas) -> bool:
    whole_words = all(Text(word).cell_len <= canvas.width for word in label.split())
    return whole_words and len(canvas.wrap(Text(label))) < BUTTON_ROWS


GAP = 3  # columns: with fewer, two names read as one


class KeyBar(Horizontal):
    """Each key under its name, which is its control card's unless the flow has a better one."""

    _ORDER = (
        Control.CONFIRM,
        Control.SIDE,
        Control.UNDO,
        Control.BACK,
        Control.EXPLAIN,
        Control.LANGUAGE,
    )

    def __init__(self) -> None:
        self._buttons = {key: TouchButton("key", key.value) for key in self._ORDER}
        for button in self._buttons.values():
            button.styles.line_pad = 0  # a stylesheet cannot say zero
        super().__init__(*self._buttons.values())
        self._shown: object = None

    def show(self, frame: Frame, canvas: Canvas) -> None:
        if self._shown == (shown := (frame.keys, bool(frame.options), canvas)):
            return
        self._shown, language = shown, canvas.language
        confirm = {Control.CONFIRM: CONTROLS[Control.CONFIRM]} if frame.options else {}
        names = {**confirm, **frame.keys}
        labels = {key: [say(name, language), KEY_NAMES[key]] for key, name in names.items()}
        # Name the next language in that language, for someone who cannot read the current one.
        labels[Control.LANGUAGE][1] += " " + LANGUAGES[next_language(language)].own_name
        widths = {key: max(map(len, lines)) for key, lines in labels.items()}
        if sum(widths.values()) + GAP * len(widths) > canvas.width:
            widths.pop(Control.CONFIRM, None)  # the marked option itself can be touched
        spare = min(6, (canvas.width - sum(widths.values())) // len(widths))
        for key, button in self._buttons.items():
            button.display = key in widths
            if button.display:
                button.relabel("\n".join(labels[key]))
                button.styles.width = widths[key] + max(0, spare - 1)
