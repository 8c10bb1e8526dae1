"""The verdict: who won and what happened to whom, as large as they go, and then why."""

from terminal.station.views import Line, SideView, VerdictView
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.lettering import ROWS
from terminal.wording import joined

WIDEST_SIDE = 56


def draw(view: VerdictView, canvas: Canvas) -> Rows:
    headline = canvas.text(view.headline, view.mood, bold=True)
    if view.arithmetic:
        headline += canvas.text(": ", view.mood) + canvas.text(view.arithmetic, bold=True)
    said = canvas.wrap(headline)[:2]
    count = 2 if view.outcome and canvas.height - len(said) > 2 * ROWS else 1
    boxes, notes = _boxes(view, canvas), canvas.lines(view.notes)
    if boxes and len(said + notes + boxes) + count * ROWS + 2 <= canvas.height:
        why = notes + boxes
    else:
        why = canvas.lines(_reasons(view))
    height = max(ROWS, min(3 * ROWS, (canvas.height - len(said + why) - 1) // count))
    banner = next((it for it in view.banners if canvas.big(it, view.mood, ROWS)), view.banners[0])
    banners = canvas.banner(banner, view.mood, height)
    if view.outcome and count == 2:
        banners += canvas.banner(view.outcome, "bad", min(height, len(banners)))
    room = canvas.height - len(banners + said)
    return canvas.spaced(banners, said, why[:1] if room == 1 else canvas.cut(why, room))


def _reasons(view: VerdictView) -> list[Line]:
    """The most important come first, since the end may be cut off."""
    news = [Line(joined(view.news, " "), "bad")] if view.news else []
    faults = [Line(fault, "bad") for side in view.sides for fault in side.faults]
    sums = [words for side in view.sides for words in side.sums]
    return [*news, *faults, *([Line(joined(sums, " · "))] if sums else []), *view.remarks]


def _boxes(view: VerdictView, canvas: Canvas) -> Rows:
    if not view.sides or canvas.width < 70:
        return []
    column = canvas.sized(min(WIDEST_SIDE, (canvas.width - 3) // 2))
    inside = column.inside()
    bodies = [inside.lines(side.lines) for side in view.sides]
    depth = max(map(len, bodies))

    def box(side: SideView, body: Rows) -> Rows:
        ink = "good" if side.won else "quiet"
        title = canvas.text(joined((side.total, side.names), " · "), ink, bold=side.won)
        rows = body + inside.blank(depth - len(body))
        return column.boxed(rows, "good" if side.won else "frame", title, double=side.won)

    boxes = [box(side, body) for side, body in zip(view.sides, bodies, strict=True)]
    return canvas.beside(boxes, canvas.text("   "))
