"""Setting the clock, by typing or by nudging."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from terminal.referee.timekeeper import typed_time
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option, Scan
from terminal.station.views import Line, PromptView, View
from terminal.wording import joined, phrase
from terminal.wording.cards import day

_NUDGES = (
    (phrase("1 minute"), timedelta(minutes=1)),
    (phrase("10 minutes"), timedelta(minutes=10)),
    (phrase("1 hour"), timedelta(hours=1)),
    (phrase("1 day"), timedelta(days=1)),
)


class SetClock(Flow):
    for_masters = True
    shows_camera = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.services)
        self._desk = desk
        self._shift = timedelta()

    def view(self) -> View:
        time = self._time()
        title = phrase("Is it {day}, {time}?", day=day(time), time=f"{time:%H:%M}")
        how = phrase("Or type HHMM, or YYYYMMDDHHMM, and Enter.")
        return PromptView(title, (Line(how, "quiet"),))

    def options(self) -> Sequence[Option]:
        nudges = (
            Option(joined((sign, words), " "), partial(self._nudge, way * step))
            for words, step in _NUDGES
            for sign, way in (("+", 1), ("-", -1))
        )
        return [Option(phrase("Yes, that is the time"), self._confirm), *nudges]

    def scan(self, scan: Scan) -> Flow:
        return self._desk.scan(scan)

    def type_in(self, digits: str) -> Flow:
        time = typed_time(digits, self._time(), self.referee.game.zone)
        self._shift, self.selected = time - self.referee.clock.now(), 0
        return self

    def back(self) -> Flow:
        return self._desk

    def _time(self) -> datetime:
        return self.referee.game.zone.local(self.referee.clock.now() + self._shift)

    def _nudge(self, step: timedelta) -> Flow:
        self._shift += step
        return self

    def _confirm(self) -> Flow:
        clock = self.referee.clock
        return self._desk.done(clock.set(self._time()) if self._shift else clock.confirm())
