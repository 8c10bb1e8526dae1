"""One file a screen. Each draws its view in no more rows than the canvas has."""

from terminal.station import views
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.screens import home, lineup, prompt, reading, sign, verdict


def draw(view: views.View, canvas: Canvas) -> Rows:
    match view:
        case views.HomeView():
            return home.draw(view, canvas)
        case views.LineupView():
            return lineup.draw(view, canvas)
        case views.VerdictView():
            return verdict.draw(view, canvas)
        case views.SignView():
            return sign.draw(view, canvas)
        case views.PromptView():
            return prompt.draw(view, canvas)
        case views.TextView():
            return reading.draw(view, canvas)
