"""Who is in and what they hold."""

from collections.abc import Sequence

from rich.text import Text

from terminal.station.views import LineupView, Seat
from terminal.ui.canvas import Canvas, Rows
from terminal.wording import phrase

NARROWEST_SIDE = 20
WIDEST_SIDE = 44


def draw(view: LineupView, canvas: Canvas) -> Rows:
    prompt = canvas.wrap(canvas.text(view.prompt, "quiet"))
    room = canvas.height - len(prompt) - 1
    sides = _columns(view, canvas, room) or _list(view, canvas, room)
    spare = canvas.height - len(sides + prompt) - 2
    title = canvas.big(view.title, "accent", min(6, spare)) if spare > 3 else []
    return canvas.spaced(title or canvas.title(view.title, "accent"), sides, prompt)


def _columns(view: LineupView, canvas: Canvas, room: int) -> Rows:
    gap = canvas.text(" × " if canvas.width > 50 else "×", "accent")
    count = len(view.sides)
    column = canvas.sized(min(WIDEST_SIDE, (canvas.width - gap.cell_len * (count - 1)) // count))
    inside = column.inside()
    bodies = [_seats(side, inside) for side in view.sides]
    height = max(3, *map(len, bodies))
    if column.width < NARROWEST_SIDE or height + 2 > room:
        return []
    boxes = [
        column.boxed(
            body + inside.blank(height - len(body)),
            "accent" if any(seat.last for seat in side) else "frame",
            canvas.text(phrase("Side {n}", n=number), "quiet"),
        )
        for number, (side, body) in enumerate(zip(view.sides, bodies, strict=True), 1)
    ]
    return canvas.beside(boxes, gap)


def _seats(side: Sequence[Seat], canvas: Canvas) -> Rows:
    if not side:
        return canvas.blank() + canvas.wrap(canvas.text(phrase("waiting…"), "quiet"))
    rows: Rows = []
    for seat in side:
        facts = (_card(seat, canvas), canvas.text(seat.holds))
        together = canvas.text(" · ", "quiet").join(facts)
        rows.append(canvas.row(_name(seat, canvas)))
        for fact in [together] if together.cell_len + 2 <= canvas.width else facts:
            rows.append(canvas.row(Text.assemble("  ", fact)))
    return rows


def _list(view: LineupView, canvas: Canvas, room: int) -> Rows:
    """For a crowd or a small screen: a row a fighter, around the one who came last."""
    seats = [(number, seat) for number, side in enumerate(view.sides, 1) for seat in side]
    rows: Rows = []
    for number, seat in seats:
        facts = (_name(seat, canvas), canvas.text(seat.holds), _card(seat, canvas))
        side = Text.assemble((f" {number} ", canvas.lit("quiet" if number % 2 else "accent")), " ")
        rows.append(canvas.row(side + canvas.text(" · ", "quiet").join(facts)))
    last = next((index for index, (_, seat) in enumerate(seats) if seat.last), 0)
    start = max(0, last + 1 - room)
    return rows[start : start + room]


def _name(seat: Seat, canvas: Canvas) -> Text:
    marker = canvas.text("▶ " if seat.last else "  ", "accent")
    return marker + canvas.text(seat.name, bold=True)


def _card(seat: Seat, canvas: Canvas) -> Text:
    if seat.has_card:
        return canvas.text(phrase("card accepted"), "good")
    return canvas.text(phrase("no card"), "warning")
