"""After a pause, the next card may be a stranger's."""

from collections.abc import Sequence
from functools import partial

from terminal.rules.refusal import Refusal
from terminal.rules.secrets.presence import SILENCE
from terminal.station.flow import Flow, Option, Scan, Turn
from terminal.station.pages import Page
from terminal.station.views import Line, PromptView, View
from terminal.wording import counted, phrase
from terminal.wording.runs import NO_PLAY


class SameOrNew(Page):
    """Cards go on being accepted while the question is open, and wait for its answer."""

    seconds = SILENCE  # or it would need to be asked about in its turn
    guarded = True
    shows_camera = True

    def __init__(self, parent: Flow, turn: Turn, scans: Sequence[Scan]) -> None:
        super().__init__(parent)
        self.selected, self.takes_badges = None, True
        self._turn, self._scans = turn, scans

    def view(self) -> View:
        earlier = phrase("Already here: {what}", what=self._turn.about)
        waiting = counted(
            "{n} new card is waiting for the answer.",
            "{n} new cards are waiting for the answer.",
            len(self._scans),
        )
        return PromptView(self._turn.question, (Line(earlier), Line(waiting, "quiet")))

    def options(self) -> Sequence[Option]:
        return [
            Option(phrase("New: clear what was here"), self._begin_anew),
            Option(phrase("The same: go on"), partial(self.parent.scan_all, self._scans)),
        ]

    def scan(self, scan: Scan) -> Flow:
        return SameOrNew(self.parent, self._turn, [*self._scans, scan])

    def turn(self, scan: Scan) -> Turn | None:
        return None

    def _begin_anew(self) -> Flow:
        """Ending the old turn may end its round, which forgets who has shown a card."""
        flow = self.give_way(self._scans)
        for scan in self._scans:
            self.services.presence.note(self.services.game, scan.card)
        return flow


class CoveredDesk(Page):
    """The master's card brings back `parent`. A player's card locks the desk for good."""

    seconds = 20
    shows_camera = True

    def __init__(self, parent: Flow) -> None:
        super().__init__(parent)
        self.for_masters = False

    def view(self) -> View:
        as_usual = Line(phrase("Players: show your cards as usual."), "quiet")
        lines = (
            Line(phrase("Master: show your card again to go on.")),
            Line(NO_PLAY, "warning") if self.referee.runs.paused else as_usual,
        )
        return PromptView(phrase("The desk is locked"), lines)

    def scan(self, scan: Scan) -> Flow:
        if scan.card.kind == "blank":
            raise Refusal("needs_master")
        return self.give_way([scan])

    def back(self) -> Flow:
        return self.walk_away()
