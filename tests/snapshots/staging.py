"""Plays a scene on the demo game, with nothing in it that depends on the machine."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import PurePosixPath
from types import SimpleNamespace

from terminal.gamefiles import load_demo
from terminal.scanner import CameraStatus, Scanner
from terminal.wording import Finding, phrase, say
from tests.kiosk.visiting import Visitor
from tests.ward import Ward

FINDINGS = (
    Finding("ok", phrase("The decoder {name} reads a test code.", name="zxing-cpp")),
    Finding(
        "warning",
        phrase("The clock says {time}, but nobody has confirmed it.", time="19:00"),
        phrase("Confirm or set it at the master's desk."),
    ),
    Finding(
        "error",
        phrase("A sample label, {ref}, does not read back.", ref="morphine#1"),
        phrase("Install larp-terminal again."),
    ),
)
SYNCED = phrase(
    "Stick “{name}”: events received {received}, sent {sent}.", name="USB", received=12, sent=7
)


@dataclass(frozen=True)
class Scene:
    """`steps` are those of `Visitor.do`, and two more.

    `[Hit: {artur}]` picks an option by its English words, with a row's name for its id.
    `=48` types digits, with no Enter.
    """

    steps: str = ""
    given: Callable[["Actor"], object] = lambda actor: None
    rules: dict = field(default_factory=dict)
    pin: str | None = None
    keeps_time: bool = True


class StillCamera(Scanner):
    """Live, with no picture and no threads."""

    status = CameraStatus("live", "")
    hint = None
    found = None

    def __init__(self):
        super().__init__("none", print)

    def check_up(self):
        return self.found

    def record(self):
        return SimpleNamespace(save=lambda _: PurePosixPath("/data/clips/1"))


@cache
def _demo(language):
    return replace(load_demo(language).game, timezone="UTC")


class Actor(Visitor):
    def __init__(self, folder, language, scene):
        game = _demo(language)
        game = replace(game, master_pin=scene.pin, settings=replace(game.settings, **scene.rules))
        self.folder, self.camera = folder, StillCamera()
        self.has_tray = False
        super().__init__(
            Ward(folder / "bar", game, keeps_time=scene.keeps_time),
            language,
            scanner=lambda: self.camera,
            doctor=lambda: FINDINGS,
            load_game=lambda: (True, []),
            sync=lambda: [Finding("ok", SYNCED)],
        )
        scene.given(self)
        self.play(scene.steps)

    @property
    def options(self):
        """In English, so that one script serves every language."""
        return [say(label, "en") for label, _ in self.station.frame().options]

    def without_ids(self, picture):
        """An event's id changes with the journal's format, which is not how a screen looks."""
        for event in self.ward.journal.events:
            picture = picture.replace(event.id, "0" * len(event.id))
        return picture

    def play(self, steps):
        game = self.ward.deck.game
        names = {id_: row.name for id_, row in {**game.characters, **game.effect_rows}.items()}
        for step in re.findall(r"\[.*?]|\S+", steps):
            if step.startswith("["):
                self.pick(step[1:-1].format_map(names))
            elif step.startswith("="):
                self.type(step[1:], then="")
            else:
                self.do(step)
