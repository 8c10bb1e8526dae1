"""The verdict: the winner and the totals as large as they go, and then why."""

from terminal.station.views import Line, SideView, VerdictView
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.lettering import ROWS
from terminal.wording import joined

WIDEST_SIDE = 56


def draw(view: VerdictView, canvas: Canvas) -> Rows:
    headline = canvas.text(view.headline, view.mood, bold=True)
    if view.arithmetic:
        headline += canvas.text(": ", view.mood) + canvas.text(view.arithmetic, bold=True)
    said = canvas.wrap(headline)
    return _with_sides(view, canvas, said) or _compact(view, canvas, said)


def _with_sides(view: VerdictView, canvas: Canvas, said: Rows) -> Rows:
    if not view.sides or canvas.width < 70:
        return []
    column = canvas.sized(min(WIDEST_SIDE, (canvas.width - 3) // 2))
    inside = column.inside()
    bodies = [inside.lines(side.lines) for side in view.sides]
    notes, depth = canvas.lines(view.notes), max(map(len, bodies))
    room = canvas.height - len(said + notes) - depth - 2
    if room < 2 * ROWS:
        return []
    share = min(4 * ROWS, (room - 4) // 2) if room > 4 * ROWS else ROWS
    banner = canvas.banner(view.banner, view.mood, share)
    # Both totals at the size that the longer one allows.
    height = min(len(inside.big(side.total, "plain", share)) for side in view.sides)
    gap = inside.blank(room - len(banner) - height > 3)

    def box(side: SideView, body: Rows) -> Rows:
        total = inside.big(side.total, _ink(side), height)
        rows = total + gap + body + inside.blank(depth - len(body))
        title = canvas.text(side.names, _ink(side), bold=side.won)
        return column.boxed(rows, "good" if side.won else "frame", title, double=side.won)

    boxes = [box(side, body) for side, body in zip(view.sides, bodies, strict=True)]
    return canvas.spaced(banner, said, canvas.beside(boxes, canvas.text("   ")), notes)


def _compact(view: VerdictView, canvas: Canvas, said: Rows) -> Rows:
    faults = [Line(fault, "bad") for side in view.sides for fault in side.faults]
    sums = [words for side in view.sides for words in side.sums]
    # The most important lines come first, since the end may be cut off.
    arithmetic = [Line(joined(sums, " · "), "quiet")] if sums else []
    why = canvas.lines([*faults, *view.notes, *arithmetic])
    room = max(ROWS, canvas.height - len(said + why))
    totals = " : ".join(c.total for c in sorted(view.sides, key=lambda side: not side.won))
    if totals and room >= 2 * ROWS:
        banner = canvas.banner(view.banner, view.mood, room // 2)
        banner += canvas.big(totals, "plain", room // 2)
    else:
        banner = canvas.banner(view.banner, view.mood, min(room, 4 * ROWS))
    return canvas.spaced(banner, said, canvas.cut(why, canvas.height - len(banner + said)))


def _ink(side: SideView) -> str:
    return "good" if side.won else "quiet"
