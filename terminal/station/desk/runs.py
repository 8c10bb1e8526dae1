"""Pausing the game, a new run, and the question after a long silence."""

from collections.abc import Callable, Iterator
from functools import partial

from terminal.referee.runs import Answer, Silence
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option
from terminal.station.pages import Menu
from terminal.station.views import Line
from terminal.wording import phrase
from terminal.wording.runs import silence_span, silence_toll


def options(desk: Desk) -> Iterator[Option]:
    runs = desk.referee.runs
    if runs.paused:
        yield Option(phrase("Resume the game"), lambda: desk.done(runs.resume()))
    else:
        yield Option(phrase("Pause the game"), lambda: desk.done(runs.pause()))
    means = phrase(
        "Everyone is unhurt, and all doses and uses are restored. Revoked cards stay revoked."
    )
    yield desk.surely(phrase("Begin a new run"), lambda: desk.done(runs.start()), [Line(means)])


def ask_about(desk: Desk, silence: Silence) -> Flow:
    def answer(what: Answer) -> Flow:
        return desk.done(desk.referee.runs.answer(what)[-1])

    answers = [
        Option(phrase("A pause: no time passed"), partial(answer, "pause")),
        Option(phrase("The end of a run: begin a new one"), partial(answer, "start")),
        Option(phrase("Game time: it all counts"), partial(answer, "game")),
        Option(phrase("Answer later"), lambda: desk),
    ]
    lines = [Line(silence_span(desk.referee.game, silence)), Line(silence_toll(silence), "warning")]
    return Menu(desk, phrase("What was the long silence?"), answers, lines).with_no_default()


def offer_pause(desk: Desk, then: Callable[[], Flow]) -> Flow:
    """Before the power goes. Other terminals may play on, so No is marked."""

    def pause() -> Flow:
        desk.referee.runs.pause()
        return then()

    if desk.referee.runs.paused:
        return then()
    answers = [Option(phrase("No"), then), Option(phrase("Yes"), pause)]
    why = phrase("Unless it is paused, timers run while the power is off, and the dying die.")
    return Menu(desk, phrase("Pause the game too?"), answers, [Line(why)])
