"""Drives the station with no Textual, which is far quicker: what flows do, not how they look."""

from terminal.rules.cards import Control
from terminal.station.engine.pace import GUARD
from terminal.ui import screens
from terminal.ui.app import KEYS
from terminal.ui.canvas import Canvas
from terminal.ui.theme import NIGHT
from terminal.wording import say
from tests.kiosk.driving import CONFIRMS, station_of


class Visitor:
    def __init__(self, ward, language="en", **errands):
        self.ward, self.station = ward, station_of(ward, language, **errands)
        self.sounds, self._heard = [], None

    @property
    def options(self):
        return [say(label, self.station.language) for label, _ in self.station.frame().options]

    @property
    def marked(self):
        selected = self.station.frame().selected
        return None if selected is None or not self.options else self.options[selected]

    @property
    def screen(self):
        """The view, the options and the notice, with wrapped lines joined."""
        station = self.station
        # Too narrow for boxes side by side, whose lines would interleave.
        rows = screens.draw(station.frame().view, Canvas(69, 200, station.language, NIGHT))
        notice = [say(station.notice.words, station.language)] if station.notice else []
        text = " ".join((*(row.plain for row in rows), *self.options, *notice))
        return " ".join(text.translate(str.maketrans("█▀▄│", "    ")).split())

    def do(self, steps):
        """As `Player.do`; `+12` waits so many seconds."""
        for step in steps.split():
            if step in CONFIRMS:
                self.ward.wait(seconds=GUARD + 0.05)
            if step.startswith("+"):
                self.wait(float(step))
            elif step in KEYS or step == "mash":
                self.station.press(KEYS.get(step, Control.CONFIRM))
            else:
                self.station.scan([self.ward.deck.code(ref) for ref in step.split("&")])
            self._listen()
        return self

    def show(self, *texts):
        self.station.scan(texts)
        self._listen()

    def type(self, text, then="enter"):
        """By hand."""
        for character in text:
            self.station.type(character)
            self.wait(0.15)
        self.do(then)

    def pick(self, *labels):
        """Walks down to each option in turn, and confirms it."""
        for words in labels:
            assert any(words in label for label in self.options), f"no {words!r}: {self.screen}"
            while words not in (self.marked or ""):
                self.do("down")
            self.do("enter")
        return self

    def wait(self, seconds):
        self.ward.wait(seconds=seconds)
        self.station.tick()
        while self.station.flow.busy:
            self.station.tick()
        self._listen()

    def _listen(self):
        if (notice := self.station.notice) and notice is not self._heard:
            self._heard = notice
            self.sounds.append(notice.accepted)


def lineups(ward):
    """Each journalled round, as in `nikita+knife vs artur`."""

    def fighter(it):
        return "+".join(filter(None, (it.character or it.card, it.weapon)))

    return [
        " vs ".join(" ".join(map(fighter, side.fighters)) for side in round_.sides)
        for round_ in ward.on_disk("round")
    ]
