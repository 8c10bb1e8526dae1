"""Which boots must lie after which: a system of constraints on the times that they started."""

from collections import defaultdict, deque
from collections.abc import Iterable
from datetime import datetime, timedelta

from terminal.rules.game_time import EPOCH

Gaps = dict[str, timedelta]


class Causes:
    def __init__(self) -> None:
        self._later: defaultdict[str, Gaps] = defaultdict(dict)
        self._earlier: defaultdict[str, Gaps] = defaultdict(dict)

    def require(self, earlier: str, later: str, gap: timedelta) -> None:
        """`later` starts at least `gap` after `earlier`. The gap may be negative.

        Crystals drift, so two boots that hear each other can ask for a little more than is
        possible. The new gap then shrinks until it fits.
        """
        if gap <= self._later[earlier].get(later, timedelta.min):
            return
        back = self.after(later).get(earlier)
        if back is not None:
            gap = min(gap, -back)
        self._later[earlier][later] = self._earlier[later][earlier] = gap

    def after(self, boot: str) -> Gaps:
        """For each boot that has heard of this one: the least time between their starts."""
        return _spread(self._later, boot, timedelta(), {})

    def before(self, boot: str) -> Gaps:
        """For each boot that this one has heard of: the least time between their starts."""
        return _spread(self._earlier, boot, timedelta(), {})

    def place(self, wanted: Iterable[tuple[str, datetime]]) -> dict[str, datetime]:
        """Start each boot as near to where it wants as those placed before it allow."""
        starts: dict[str, datetime] = {}
        earliest: Gaps = {}
        negated_latest: Gaps = {}  # negated, so that one function raises both kinds of bound
        for boot, wish in wanted:
            start = max(wish - EPOCH, earliest.get(boot, timedelta.min))
            if boot in negated_latest:
                start = min(start, -negated_latest[boot])
            _spread(self._later, boot, start, earliest)
            _spread(self._earlier, boot, -start, negated_latest)
            starts[boot] = EPOCH + start
        return starts


def _spread(links: defaultdict[str, Gaps], boot: str, bound: timedelta, bounds: Gaps) -> Gaps:
    """Raise one boot's lower bound, and with it those of the boots that its links lead to."""
    queue = deque([(boot, bound)])
    while queue:
        boot, bound = queue.popleft()
        if bound > bounds.get(boot, timedelta.min):
            bounds[boot] = bound
            queue.extend((other, bound + gap) for other, gap in links[boot].items())
    return bounds
