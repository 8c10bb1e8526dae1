"""What the desk's pages share."""

from contextlib import suppress

from terminal.rules.events import Event
from terminal.station.flow import Flow
from terminal.station.services import Post
from terminal.wording import Trouble
from terminal.wording.events import describe


class Desk(Flow):
    """The page that the others return to."""

    for_masters = True

    def __init__(self, post: Post) -> None:
        super().__init__(post)
        self.conflicts = len(post.referee.conflicts())

    def afresh(self) -> Flow:
        return type(self)(self.post)

    def done(self, event: Event) -> Flow:
        self.post.tell(describe(self.post.game, event, self.post.referee.ledger))
        return self.afresh()


def note(post: Post, act: str) -> None:
    """A full disk must not lock the master out of the one place that can deal with it."""
    with suppress(Trouble):
        post.referee.record("desk", {"act": act})
