"""The demo's tray of cards: a strip that is always there, and a list where there is room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.text import Text
from textual import events

from terminal.station.engine.tray import Item
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.panel import Panel, touchable
from terminal.wording import phrase, phrase_in

WHEEL = 3  # rows for each notch


@dataclass(frozen=True)
class Tray:
    items: Sequence[Item]
    at: int = 0
    can_start_afresh: bool = False

    def moved(self, step: int) -> "Tray":
        return replace(self, at=(self.at + step) % len(self.items))

    def next_group(self) -> "Tray":
        tray = self
        while tray.items[tray.at].group == self.items[self.at].group:
            tray = tray.moved(1)
        return tray


class TrayStrip(Panel[Tray]):
    def draw(self, tray: Tray, canvas: Canvas) -> Rows:
        def key(name: str, label: Text, what: str, which: int = 0) -> Text:
            return touchable(
                Text.assemble(" ", canvas.text(name, "accent", bold=True), " ", label, " "),
                what,
                which,
            )

        keys = key(
            canvas.text(phrase("Space")).plain,
            canvas.text(phrase_in("key", "show"), "quiet"),
            "tray",
            tray.at,
        )
        extras = [key("F3", canvas.text(phrase_in("key", "next kind"), "quiet"), "tray_group")]
        if tray.can_start_afresh:
            extras.append(key("F9", canvas.text(phrase_in("key", "afresh"), "quiet"), "afresh"))
        for extra in extras:
            if keys.cell_len + extra.cell_len + 30 <= canvas.width:
                keys += extra
        slot = canvas.sized(min(36, canvas.width - keys.cell_len - 6))
        card = slot.row(canvas.text(tray.items[tray.at].label), "center")
        card.stylize(canvas.lit("quiet"))
        left, right = (
            touchable(canvas.text(arrow, "accent", bold=True), "tray_move", step)
            for arrow, step in ((" ← ", -1), (" → ", 1))
        )
        return [
            canvas.row(Text.assemble(left, touchable(card, "tray", tray.at), right, keys), "center")
        ]


class TrayList(Panel[Tray]):
    """Keys scroll it to keep the mark in view. Under the mouse, only the wheel moves it."""

    follows_the_mark = True
    _top = 0  # the first row in view
    _length = 0

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_wheel(event, WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_wheel(event, -WHEEL)

    def draw(self, tray: Tray, canvas: Canvas) -> Rows:
        entries: list[tuple[Text, int | None]] = []
        for index, item in enumerate(tray.items):
            if not index or item.group != tray.items[index - 1].group:
                entries.append((canvas.text(item.group, "accent"), None))
            entries.append(
                (Text("▶ " if index == tray.at else "  ") + canvas.text(item.label, "quiet"), index)
            )
        here = next(row for row, (_, index) in enumerate(entries) if index == tray.at)
        if self.follows_the_mark:
            self._top = max(min(self._top, here - 1), here + 1 - canvas.height)
        self._length = len(entries)
        rows = []
        for text, index_ in entries[self._top : self._top + canvas.height]:
            row = canvas.row(text)
            if index_ == tray.at:
                row.stylize(canvas.style("plain", bold=True))
            rows.append(row if index_ is None else touchable(row, "tray_list", index_))
        return rows

    def _turn_wheel(self, event: events.MouseEvent, rows: int) -> None:
        event.stop()  # or it would move the mark among the options too
        height = self.size.height
        step = max(-height, min(height, rows))  # a short list must not skip a card
        self._top = max(0, min(self._top + step, self._length - height))
        self.follows_the_mark = False
        self.redraw()
