"""What the desk's pages share."""

from contextlib import suppress

from terminal.rules.events import Event
from terminal.station.flow import Flow
from terminal.station.services import Services
from terminal.wording import UserError
from terminal.wording.events import describe


class Desk(Flow):
    """The page that the others return to."""

    for_masters = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.conflicts = len(services.referee.conflicts())

    def afresh(self) -> Flow:
        return type(self)(self.services)

    def done(self, event: Event) -> Flow:
        self.services.tell(describe(self.services.game, event, self.services.referee.ledger))
        return self.afresh()


def note(services: Services, act: str) -> None:
    """A full disk must not lock the master out of the one place that can deal with it."""
    with suppress(UserError):
        services.referee.record("desk", {"act": act})
