"""The rows round the stage: the title and clock, the last scan, the keys."""

from typing import NamedTuple

from rich.text import Text

from terminal.rules.cards import Control
from terminal.station.engine.station import Frame
from terminal.station.views import Notice
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.panel import Panel, touchable
from terminal.wording import Words, phrase, phrase_in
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
_KEY_LABELS: dict[Control, Words] = {
    Control.CONFIRM: phrase_in("key", "OK"),
    Control.SIDE: phrase_in("key", "side"),
    Control.UNDO: phrase_in("key", "undo"),
    Control.BACK: phrase_in("key", "back"),
    Control.EXPLAIN: phrase_in("key", "rules"),
}
_CAMERA = {
    "starting": ("…", phrase("camera"), "quiet"),
    "live": ("●", phrase("camera"), "good"),
    "lost": ("×", phrase("no camera"), "bad"),
    "off": ("-", phrase("camera off"), "quiet"),
    "ended": ("■", phrase("recording over"), "quiet"),
}


class Heading(NamedTuple):
    title: Words
    terminal: str
    camera: str
    time: str
    time_confirmed: bool
    for_masters: bool


class TopBar(Panel[Heading]):
    def draw(self, heading: Heading, canvas: Canvas) -> Rows:
        mark, state, ink = _CAMERA[heading.camera]
        clock = canvas.text(heading.time, bold=True)
        if not heading.time_confirmed:
            clock += canvas.text("? ", "warning") + canvas.text(phrase("unconfirmed"), "warning")
        right = Text.assemble(
            " ", canvas.text(f"{mark} ", ink), canvas.text(state, ink), "  ", clock, " "
        )
        name = Text.assemble(
            " ", canvas.text(phrase("MASTER") if heading.for_masters else heading.title), " "
        )
        name.stylize(canvas.lit("master" if heading.for_masters else "accent"))
        left = Text.assemble(name, " ", canvas.text(heading.terminal, "quiet"))
        return [canvas.sized(canvas.width - right.cell_len).row(left) + right]


class Status(NamedTuple):
    typed: str
    notice: Notice | None
    flashing: bool
    advice: Words | None


class StatusBar(Panel[Status]):
    """The code being typed; else the flash of the last scan; else the camera's advice."""

    def draw(self, status: Status, canvas: Canvas) -> Rows:
        if status.typed:
            field = canvas.text(phrase("Code: "), "quiet") + canvas.text(status.typed, bold=True)
            rows = [canvas.row(field + canvas.text("█", "accent"), "center")]
        elif notice := status.notice:
            rows = canvas.wrap(Text("√ " if notice.accepted else "× ") + canvas.text(notice.words))
            ink = "good" if notice.accepted else "bad"
            for row in rows:
                row.stylize(canvas.lit(ink) if status.flashing else canvas.style(ink))
        elif status.advice:
            rows = canvas.wrap(canvas.text(status.advice, "warning"))
        else:
            rows = []
        return canvas.blank(canvas.height - len(rows)) + rows

    def rows_needed(self, status: Status, canvas: Canvas) -> int:
        return len(self.draw(status, canvas.sized(canvas.width, 1)))


class KeyBar(Panel[Frame]):
    def draw(self, frame: Frame, canvas: Canvas) -> Rows:
        choosing = [Control.CONFIRM] if frame.options else []
        labels = [(key, _KEY_LABELS[key]) for key in (*choosing, *frame.keys)]
        # Name the next language in that language, for someone who cannot read the current one.
        labels.append((Control.LANGUAGE, LANGUAGES[next_language(canvas.language)].own_name))

        def bar(gap: str, language: int) -> Text:
            keys = []
            for key, label in labels:
                words = canvas.text(label, "quiet")
                words.truncate(language if key == Control.LANGUAGE else canvas.width)
                name = canvas.text(KEY_NAMES[key], "accent", bold=True)
                keys.append(touchable(Text.assemble(name, " ", words), "key", key.value))
            return Text(gap).join(keys)

        fits = (
            it
            for it in (bar("   ", 9), bar("  ", 9), bar("  ", 3), bar(" ", 3))
            if it.cell_len <= canvas.width
        )
        return [canvas.row(next(fits, bar(" ", 0)), "center")]
