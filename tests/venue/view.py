"""Where a terminal's log says that each boot lies."""

import random
from collections import defaultdict

from tests.venue.hardware import seconds

TICK = 1e-4  # less than any clock here can tell, more than a float's error


class View:
    def __init__(self, log, events):
        by_id = {it.id: it for it in events}
        entries = [(by_id[it.id], it) for it in log if it.id in by_id]
        self.log = log
        self.times = {event: seconds(it.time) for event, it in entries}  # in the log's order
        self.undone = {event for event, it in entries if it.undone}
        offsets = defaultdict(list)
        for event, time in self.times.items():
            if event.plain:
                offsets[event.boot].append(time - event.uptime)
        # The log drops fractions of a second, so it gives a boot's start only as a range.
        self.starts = {boot: (max(it), min(it) + 1) for boot, it in offsets.items()}

    def readings(self, tries=300):
        """Starts of the boots that would all give this log, the earliest first."""
        yield {boot: low for boot, (low, _) in self.starts.items()}
        dice = random.Random(0)
        for _ in range(tries):
            yield {
                boot: dice.choice([low, high - TICK, dice.uniform(low, high)])
                for boot, (low, high) in self.starts.items()
            }

    def recorded(self, starts):
        """The moment of each event's recording."""
        return {
            event: round(starts[event.boot] + event.uptime, 5) if event.boot in starts else time
            for event, time in self.times.items()
        }
