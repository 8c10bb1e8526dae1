"""One file a screen. Each draws its view in no more rows than the canvas has."""

from terminal.station import views
from terminal.ui.canvas import Canvas, Rows
from terminal.ui.screens import camera, home, lineup, prompt, sign, text, verdict

PICTURE_ROWS = 8  # big letters, and a few lines
PROMPT_ROWS = 3  # with fewer, a viewfinder beside it is only its lid


def least_rows(view: views.View, canvas: Canvas) -> int:
    """What the options must leave to the view."""
    if isinstance(view, views.PromptView):
        return min(max(PROMPT_ROWS, len(prompt.draw(view, canvas))), canvas.height - 6)
    return max(PICTURE_ROWS, canvas.height // 2)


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
            return text.draw(view, canvas)
        case views.CameraView():
            return camera.draw(view, canvas)
