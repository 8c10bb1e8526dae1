"""The demo's tray of cards: a strip that is always there, and a list where there is room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.text import Text

from terminal.station.engine.tray import Item
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.panel import Panel, touchable
from terminal.wording import phrase, phrase_in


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
    def draw(self, tray: Tray, canvas: Canvas) -> Rows:
        entries: list[tuple[Text, int | None]] = []
        for index, item in enumerate(tray.items):
            if not index or item.group != tray.items[index - 1].group:
                entries.append((canvas.text(item.group, "accent"), None))
            entries.append(
                (Text("▶ " if index == tray.at else "  ") + canvas.text(item.label, "quiet"), index)
            )
        here = next(row for row, (_, index) in enumerate(entries) if index == tray.at)
        start = max(0, min(here - canvas.height // 2, len(entries) - canvas.height))
        rows = []
        for text, index_ in entries[start : start + canvas.height]:
            row = canvas.row(text)
            if index_ == tray.at:
                row.stylize(canvas.style("plain", bold=True))
            rows.append(row if index_ is None else touchable(row, "tray", index_))
        return rows
