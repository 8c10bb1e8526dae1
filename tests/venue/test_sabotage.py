"""The simulator is worth only what it can catch: break each point, and it must name that one."""

import pytest

from terminal.rules.event_index import EventIndex
from terminal.rules.time.boots import Boots
from terminal.rules.time.calendar import Calendar
from terminal.rules.time.causes import Causes
from terminal.rules.time.timeline import Timeline
from tests.venue.night import KINDS, Broken, play_night, scratch_folder

NIGHTS = 3


def go_by_the_wall_clock(_):
    return lambda self, event: event.at


def do_nothing(_):
    return lambda *_: None


def keep_the_first_setting(claim):
    def first_only(self, reading, source):
        if not (known := self.reading(source.boot)) or known.trust != "set":
            claim(self, reading, source)

    return first_only


def count_the_undone(counts):
    return lambda self, event: counts(self, event) or not self.is_in_force(event)


def leave_overrules_at_their_own_time(_):
    return lambda self, event: event


def find_nothing(_):
    return lambda *_: iter(())


@pytest.mark.parametrize(
    ("point", "owner", "method", "sabotage"),
    [
        (1, Calendar, "time_of", go_by_the_wall_clock),
        (2, Causes, "require", do_nothing),
        (3, Boots, "_claim", keep_the_first_setting),
        (4, Boots, "other_clocks", find_nothing),
        (5, EventIndex, "counts", count_the_undone),
        (6, Timeline, "_anchor", leave_overrules_at_their_own_time),
        (7, Timeline, "_batches", find_nothing),
    ],
)
def test_a_broken_point_is_caught(monkeypatch, point, owner, method, sabotage):
    monkeypatch.setattr(owner, method, sabotage(getattr(owner, method)))
    with pytest.raises(Broken, match=f"point {point}:"):
        play_nights(point)


def play_nights(point):
    """The same seeds that pass in test_venue.py."""
    for seed in range(NIGHTS):
        for kind in KINDS:
            with scratch_folder() as folder:
                play_night(kind, seed, folder, points=[point])
