"""Setting the clock, by typing or by nudging."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from terminal.referee import corrections
from terminal.rules.refusal import Refusal
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option, Scan
from terminal.station.views import Line, PromptView, View
from terminal.wording import joined, phrase
from terminal.wording.cards import day

_DAY = timedelta(days=1)
_NUDGES = (
    (phrase("1 minute"), timedelta(minutes=1)),
    (phrase("10 minutes"), timedelta(minutes=10)),
    (phrase("1 hour"), timedelta(hours=1)),
    (phrase("1 day"), _DAY),
)
_YEARS = range(2000, 2200)  # a slip of the finger must not date the journal to the year 207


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
        whole = f"{self._time():%Y%m%d}{digits}" if len(digits) == 4 else digits
        try:
            time = datetime.strptime(whole, "%Y%m%d%H%M")
        except ValueError:
            raise Refusal("not_a_time") from None
        if len(whole) != 12 or time.year not in _YEARS:
            raise Refusal("not_a_time")
        if len(digits) == 4:  # the nearest such time, which may lie across midnight
            time += _DAY * round((self._time() - time) / _DAY)
        self._shift, self.selected = time - self.services.referee.now(), 0
        return self

    def back(self) -> Flow:
        return self._desk

    def _time(self) -> datetime:
        return self.services.referee.now() + self._shift

    def _nudge(self, step: timedelta) -> Flow:
        self._shift += step
        return self

    def _confirm(self) -> Flow:
        time = self._time() if self._shift else None
        return self._desk.done(corrections.set_clock(self.services.referee, time))
