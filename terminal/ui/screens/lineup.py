"""The line-up screen: the fighters on each side, and what they hold."""

from collections.abc import Sequence

from rich.text import Text

from terminal.station.views import FighterView, LineupView
from terminal.ui.canvas import Canvas, Rows
from terminal.wording import phrase

NARROWEST_SIDE = 20
WIDEST_SIDE = 44


def draw(view: LineupView, canvas: Canvas) -> Rows:
    prompt = canvas.lines(view.lines)[: canvas.height // 2]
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
    bodies = [_fighters(side, inside) for side in view.sides]
    height = max(3, *map(len, bodies))
    if column.width < NARROWEST_SIDE or height + 2 > room:
        return []
    boxes = [
        column.boxed(
            body + inside.blank(height - len(body)),
            "accent" if any(fighter.last for fighter in side) else "frame",
            canvas.text(phrase("Side {n}", n=number), "quiet"),
        )
        for number, (side, body) in enumerate(zip(view.sides, bodies, strict=True), 1)
    ]
    return canvas.beside(boxes, gap)


def _fighters(side: Sequence[FighterView], canvas: Canvas) -> Rows:
    if not side:
        return canvas.blank() + canvas.wrap(canvas.text(phrase("waiting…"), "quiet"))
    rows: Rows = []
    for fighter in side:
        facts = (_card(fighter, canvas), canvas.text(fighter.holds))
        together = canvas.text(" · ", "quiet").join(facts)
        rows.append(canvas.row(_name(fighter, canvas)))
        for fact in [together] if together.cell_len + 2 <= canvas.width else facts:
            rows.append(canvas.row(Text.assemble("  ", fact)))
    return rows


def _list(view: LineupView, canvas: Canvas, room: int) -> Rows:
    """One row for each fighter, scrolled to show the newest. For a crowd or a small screen."""
    fighters = [(number, fighter) for number, side in enumerate(view.sides, 1) for fighter in side]
    rows: Rows = []
    for number, fighter in fighters:
        facts = (_name(fighter, canvas), canvas.text(fighter.holds), _card(fighter, canvas))
        side = Text.assemble((f" {number} ", canvas.lit("quiet" if number % 2 else "accent")), " ")
        rows.append(canvas.row(side + canvas.text(" · ", "quiet").join(facts)))
    last = next((index for index, (_, fighter) in enumerate(fighters) if fighter.last), 0)
    start = max(0, last + 1 - room)
    return rows[start : start + room]


def _name(fighter: FighterView, canvas: Canvas) -> Text:
    marker = canvas.text("▶ " if fighter.last else "  ", "accent")
    return marker + canvas.text(fighter.name, bold=True)


def _card(fighter: FighterView, canvas: Canvas) -> Text:
    if fighter.is_awaited:
        return canvas.text(phrase("show it again"), "warning")
    if fighter.has_card:
        return canvas.text(phrase("card accepted"), "good")
    return canvas.text(phrase("no card"), "warning")
