"""Steps inside a round, where nobody may gain by a key."""

from collections.abc import Sequence

from terminal.rules.cards import Control
from terminal.rules.events import Event
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Scan, Services, Turn
from terminal.station.flows.verdicts import VerdictReport
from terminal.station.views import Line, View
from terminal.wording import Words, phrase

SAME_FIGHT = phrase("The same fight, or a new one?")
BY_AGREEMENT = phrase("End the fight: both sides agree")


class Committed(Flow):
    """Back chooses nothing, and walking away never depends on the mark."""

    shows_camera = False
    guarded = True
    takes_badges = False

    def __init__(self, services: Services, about: Words) -> None:
        super().__init__(services)
        self.seconds = services.game.settings.fight_timeout
        self._about = about

    def keys(self) -> Sequence[Control]:
        return ()

    def scan(self, scan: Scan) -> Flow:
        raise Refusal("round_in_progress")

    def turn(self, scan: Scan) -> Turn | None:
        return Turn(SAME_FIGHT, self._about)

    def back(self) -> Flow:
        raise Refusal("answer_first")


class VerdictStep(Committed):
    """A step that keeps the verdict on screen."""

    def __init__(self, services: Services, report: VerdictReport) -> None:
        super().__init__(services, report.view.headline)
        self.report = report

    def view(self) -> View:
        return self.report.view

    def rules(self) -> Sequence[int]:
        return self.report.rules

    def details(self) -> Sequence[Line]:
        return self.report.details

    def reports(self) -> Sequence[Event]:
        return self.report.events
