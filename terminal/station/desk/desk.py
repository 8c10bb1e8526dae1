"""What the desk's pages share."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from terminal.referee import Referee
from terminal.rules.events import DeskAct, Event
from terminal.station.desk.services import DeskServices
from terminal.station.flow import Flow, Option, Services
from terminal.station.pages import Menu
from terminal.station.views import Line
from terminal.wording import UserError, Words, joined, phrase
from terminal.wording.events import describe_entry


class Desk(Flow):
    """The page that the others return to."""

    for_masters = True

    def __init__(self, services: Services, own: DeskServices, before: "Desk | None" = None) -> None:
        super().__init__(services)
        self.own = own
        self.has_changed: bool = bool(before and before.has_changed)  # in this visit
        self.silence = self.referee.runs.silence()
        self.asked_about: datetime | None = (
            before.silence.since if before and before.silence else None
        )
        self.is_troubled = bool(self.referee.journal_troubles())
        self.conflicts = len(self.referee.log.conflicts())
        self.doubts = len(self.referee.log.doubts())

    def afresh(self) -> Flow:
        return type(self)(self.services, self.own, self).first_page()

    def first_page(self) -> Flow:
        return self

    def done(self, event: Event) -> Flow:
        self.has_changed = True
        self.services.tell(describe_entry(self.referee.game, self.referee.log.entry(event)))
        return self.afresh()

    def surely(self, words: Words, then: Callable[[], Flow], about: Sequence[Line] = ()) -> Option:
        """An option that asks again, so that one Enter too many cannot take it."""
        answers = [Option(phrase("Yes"), then), Option(phrase("No"), lambda: self)]
        question = joined((words, "?"), "")
        return Option(words, lambda: Menu(self, question, answers, about).with_no_default())


def note(referee: Referee, act: DeskAct) -> None:
    """A full disk must not lock the master out of the one place that can deal with it."""
    with suppress(UserError):
        referee.log.note(act)
