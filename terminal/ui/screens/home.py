"""The idle screen: an invitation, and what each kind of card does."""

from rich.text import Text

from terminal.station.views import HomeView
from terminal.ui.canvas import Canvas, Rows


def draw(view: HomeView, canvas: Canvas) -> Rows:
    pairs = [(canvas.text(card), canvas.text(use, "quiet")) for card, use in view.invitations]
    left, right = (max((pair[n].cell_len for pair in pairs), default=0) for n in (0, 1))
    menu: Rows = []
    for card, use in pairs:
        card.align("right", left)
        use.align("left", right)
        menu.append(canvas.row(Text.assemble(card, canvas.text(" → ", "accent"), use), "center"))
    invitation = canvas.title(view.call, "accent")
    warnings = canvas.cut(canvas.lines(view.lines), canvas.height - len(menu + invitation) - 2)
    room = min(9, canvas.height - len(menu + invitation + warnings) - 3)
    banner = canvas.big(view.title, "accent", room) or canvas.title(view.title)[:2]
    return canvas.spaced(banner, invitation, menu, warnings)
