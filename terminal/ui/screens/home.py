"""The idle screen: an invitation, and what each kind of card does."""

from rich.text import Text

from terminal.station.views import HomeView
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.lettering import ROWS
from terminal.wording import phrase
from terminal.wording.runs import NO_PLAY


def draw(view: HomeView, canvas: Canvas) -> Rows:
    pairs = [(canvas.text(card), canvas.text(use, "quiet")) for card, use in view.invitations]
    left, right = (max((pair[n].cell_len for pair in pairs), default=0) for n in (0, 1))
    menu: Rows = []
    for card, use in pairs:
        card.align("right", left)
        use.align("left", right)
        menu.append(canvas.row(Text.assemble(card, canvas.text(" → ", "accent"), use), "center"))
    invitation = canvas.title(view.call, "accent")
    # Warnings may crowd out the game's title, but not the pause.
    pause = canvas.title(NO_PLAY, "warning") if view.paused else []
    left_over = canvas.height - len(pause + invitation + menu)
    warnings = canvas.cut(canvas.lines(view.lines), left_over - (ROWS if view.paused else 2))
    room = min(9, left_over - len(warnings) - 3)
    if view.paused:
        banner = canvas.banner(phrase("Paused"), "warning", max(ROWS, room))
    else:
        banner = canvas.big(view.title, "accent", room) or canvas.title(view.title)[:2]
    return canvas.spaced(banner, pause, invitation, menu, warnings)
