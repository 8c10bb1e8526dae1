"""The home screen's chores that lead to the kiosk."""

import sys
from dataclasses import fields
from functools import partial

from terminal.cli.home.errand import Errand, Play
from terminal.cli.rehearse import rehearse
from terminal.cli.run import run_kiosk
from terminal.cli.session import Session
from terminal.wording import Words, phrase

_SECOND_CAMERA = "2" if sys.platform == "linux" else "1"  # Linux gives each webcam two numbers
_CAMERAS: list[tuple[Words, str]] = [
    (phrase("Printed cards, shown to the camera"), "auto"),
    (phrase("Printed cards, shown to a second camera"), _SECOND_CAMERA),
]


def try_demo(errand: Errand) -> Play:
    return Play(partial(rehearse, Session(locale=errand.options.locale), "demo"))


def rehearse_game(errand: Errand) -> Play:
    session = _for_the_kiosk(errand.session())
    cameras = [(phrase("Cards on the screen: nothing need be printed"), "demo"), *_CAMERAS]
    camera = errand.dialogue.choose(phrase("With which cards?"), cameras)
    return Play(partial(rehearse, session, camera))


def play(errand: Errand) -> Play:
    dialogue, opened = errand.dialogue, errand.session()
    _ = opened.folder  # a game with errors is refused before any question
    opened.warn_of_edits()
    dialogue.tell(
        phrase("Everything from now on is kept, as part of the real game."),
        phrase(
            "To come back here you need the printed master's card. Show it, type the PIN, "
            "and pick “This terminal”, then “Exit the kiosk”."
        ),
    )
    name = dialogue.type_in(phrase("What is this terminal called?"), opened.terminal)
    cameras = [*_CAMERAS, (phrase("A USB scanner or typed codes, with no camera"), "none")]
    camera = dialogue.choose(phrase("With which cards?"), cameras)
    errand.memory.terminal = name
    # Locked, or any player could press Ctrl+Q and find the master's secrets on the home screen.
    session = _for_the_kiosk(errand.session(name))
    return Play(partial(run_kiosk, session, camera, locked=True), is_unattended=True)


def _for_the_kiosk(session: Session) -> Session:
    """The same options, with no home screen to talk to. A game with errors is refused here."""
    kiosk = Session(**{it.name: getattr(session, it.name) for it in fields(Session) if it.init})
    _ = kiosk.folder
    return kiosk
