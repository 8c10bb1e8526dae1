"""Rule 28: the head start."""

import math
from collections.abc import Callable, Sequence

from terminal.rules.fight.fighters import Side
from terminal.rules.fight.fights import Fight
from terminal.station.flow import Flow, Option
from terminal.station.views import Line, SignView, View
from terminal.wording import phrase
from terminal.wording.verdicts import names


class HeadStart(Flow):
    """A count of three comes first, so that the head start is not spent on reading."""

    LEAD_IN = 3
    shows_camera = False
    takes_badges = False

    def __init__(
        self, between: Flow, fight: Fight, runners: Side, caught: Callable[[], Flow]
    ) -> None:
        super().__init__(between.services)
        self._between, self._runners, self._caught = between, runners, caught
        self._surrounded = fight.lineup.is_surrounded(runners)
        self._start = self.services.uptime() + self.LEAD_IN
        self._chase = self._start + self.services.game.settings.head_start
        self._signals = 0
        self.seconds = self._chase - self.services.uptime() + between.seconds

    def view(self) -> View:
        now, who = self.services.uptime(), names(self._runners)
        lines: tuple[Line, ...] = ()
        if self._surrounded:
            lines = (
                Line(phrase("Whoever runs from a surround will most likely be caught."), "warning"),
            )
        if now < self._start:
            count = str(math.ceil(self._start - now))
            return SignView(count, "warning", phrase("Get ready to run: {names}", names=who), lines)
        if now < self._chase:
            title = phrase(
                "Run: {names}! Head start: {n} s", names=who, n=math.ceil(self._chase - now)
            )
            return SignView(phrase("Run!"), "good", title, lines)
        return SignView(phrase("Chase!"), "bad", phrase("The head start is over."), lines)

    def options(self) -> Sequence[Option]:
        if self._signals < 2:
            return ()
        return [
            Option(phrase("Got away: end the fight"), self.home),
            Option(phrase("Caught: fight on"), self._caught),
        ]

    def rules(self) -> Sequence[int]:
        return (28,)

    def tick(self) -> Flow:
        signals = sum(self.services.uptime() >= moment for moment in (self._start, self._chase))
        if signals > self._signals:
            self._signals = signals
            self.services.tell(
                phrase("Run!") if signals == 1 else phrase("Chase!"), accepted=signals == 1
            )
        return self

    def back(self) -> Flow:
        return self._between
