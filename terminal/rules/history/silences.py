"""Rule 54: hours with no play, which only a master can explain."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from terminal.rules.events import Event, Pause, PlayedOn, Resume
from terminal.rules.game import Character
from terminal.rules.history.snapshot import Snapshot

LONG = timedelta(hours=3)


@dataclass(frozen=True)
class Silence:
    snapshot: Snapshot
    since: datetime
    until: datetime

    @property
    def goes_on(self) -> bool:
        return self.until == self.snapshot.instant

    def dying(self) -> list[Character]:
        """Who dies in it, if it is game time."""
        before, after = self.snapshot.back_to(self.since), self.snapshot.back_to(self.until)
        return [who for who in before.cast() if not before.body(who).dead and after.body(who).dead]


def silences(snapshot: Snapshot) -> Iterator[Silence]:
    """Those of this run that are not answered, the latest first."""
    history, index = snapshot.history, snapshot.history.index
    place, game_time = history.timeline.place, history.schedule.game_time
    said: list[Event] = [*index.of_kind(Pause), *index.of_kind(Resume), *index.of_kind(PlayedOn)]
    said_in_run = [it for it in said if index.is_in_force(it) and snapshot.run.holds(place(it))]
    answered = {place(it).time for it in said_in_run if isinstance(it, PlayedOn)}
    times = [place(it).time for it in (*history.play_in(snapshot.run), *said_in_run)]
    times += [snapshot.run.begins.time] if snapshot.run.begins else []
    moments = sorted((it for it in times if it <= snapshot.instant), reverse=True)
    for until, since in pairwise([snapshot.instant, *moments]):
        if until - since < LONG or game_time(until) - game_time(since) < LONG or until in answered:
            continue
        before = snapshot.back_to(since)
        if not all(before.body(who).is_whole for who in before.cast()):
            yield Silence(snapshot, since, until)
