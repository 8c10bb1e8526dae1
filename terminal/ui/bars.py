"""The rows round the stage: the title and clock, the time left, the last scan."""

import math
from typing import NamedTuple

from rich.text import Text
from textual.renderables.bar import Bar
from textual.widgets import ProgressBar

from terminal.station.views import Notice
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.panel import Panel
from terminal.wording import Finding, Words, phrase

_CAMERA = {
    "starting": ("…", phrase("camera"), "quiet"),
    "live": ("●", phrase("camera"), "good"),
    "lost": ("×", phrase("no camera"), "bad"),
    "off": ("-", phrase("camera off"), "quiet"),
    "ended": ("■", phrase("recording over"), "quiet"),
}

_STICK_INKS = {"ok": "good", "warning": "warning", "error": "bad"}


class Heading(NamedTuple):
    title: Words
    terminal: str
    camera: str
    time: str
    time_confirmed: bool
    for_masters: bool
    is_rehearsal: bool = False


class TopBar(Panel[Heading]):
    def draw(self, heading: Heading, canvas: Canvas) -> Rows:
        mark, state, ink = _CAMERA[heading.camera]
        clock = canvas.text(heading.time, bold=True)
        if not heading.time_confirmed:
            clock += canvas.text("? ", "warning") + canvas.text(phrase("unconfirmed"), "warning")
        name = Text.assemble(
            " ", canvas.text(phrase("MASTERS ONLY") if heading.for_masters else heading.title), " "
        )
        name.stylize(canvas.lit("accent"))
        sign = Text()
        if heading.is_rehearsal:
            sign = Text.assemble(" ", canvas.text(phrase("REHEARSAL")), " ")
        left = Text.assemble(
            sign, " " if sign else "", name, " ", canvas.text(heading.terminal, "quiet")
        )
        camera = canvas.text(f"{mark} ", ink) + canvas.text(state, ink)
        right = Text.assemble("  ", camera, "  ", clock, " ")
        if left.cell_len + right.cell_len > canvas.width and heading.camera == "live":
            # The viewfinder says as much, and the names have no other place.
            right = Text.assemble("  ", canvas.text(mark, ink), "  ", clock, " ")
        row = canvas.sized(canvas.width - right.cell_len).row(left) + right
        if heading.for_masters:
            row.stylize(canvas.lit("master"))
        row.stylize(canvas.lit("warning"), 0, len(sign))  # last, or the desk's colour would hide it
        return [row]


class Status(NamedTuple):
    typed: str
    notice: Notice | None
    flashing: bool
    advice: Words | None
    stick: Finding | None = None


class StatusBar(Panel[Status]):
    """The code being typed; else the flash of the last scan; else advice; else word of a stick."""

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
        elif stick := status.stick:
            rows = canvas.wrap(canvas.text(stick.message, _STICK_INKS[stick.level]))
        else:
            rows = []
        return canvas.blank(canvas.height - len(rows)) + rows

    def rows_needed(self, status: Status, canvas: Canvas) -> int:
        return len(self.draw(status, canvas.sized(canvas.width, 1)))


class _ConsoleBar(Bar):
    """The console's fonts lack Textual's own bar."""

    HALF_BAR_LEFT = HALF_BAR_RIGHT = BAR = "■"


class TimeLeft(ProgressBar):
    BAR_RENDERABLE = _ConsoleBar
    STEPS = 12

    def __init__(self) -> None:
        super().__init__(self.STEPS, show_percentage=False, show_eta=False)

    def show(self, share: float | None) -> None:
        self.display = share is not None
        if share is not None and self.progress != (steps := math.ceil(share * self.STEPS)):
            self.progress = steps
