"""Rules 52 and 53: the pauses and the runs, and game time as the timeline less those pauses."""

from bisect import bisect_right
from datetime import datetime, timedelta
from typing import NamedTuple

from terminal.rules.event_index import EventIndex
from terminal.rules.events import Event, Pause, Place, Resume, Start
from terminal.rules.game_time import EPOCH, GameTime
from terminal.rules.time.boots import Boots
from terminal.rules.time.timeline import Timeline
from terminal.rules.zones import LATEST

ONE_START = timedelta(hours=1)


class Break(NamedTuple):
    pause: Pause
    begins: datetime
    ends: datetime
    stands_at: GameTime


class Run(NamedTuple):
    start: Start | None = None
    begins: Place | None = None
    ends: Place | None = None

    def holds(self, place: Place) -> bool:
        return (not self.begins or self.begins < place) and (not self.ends or place < self.ends)


class Schedule:
    def __init__(self, timeline: Timeline, index: EventIndex, boots: Boots) -> None:
        self.undone_starts: set[str] = set()
        starts = []
        for together in _as_one(timeline, index, boots):
            if all(map(index.is_in_force, together)):
                starts.append(together[0])
            else:
                self.undone_starts |= {it.id for it in together}
        places = [*map(timeline.place, starts)]
        self.runs = [*map(Run, [None, *starts], [None, *places], [*places, None])]
        """The first is whatever came before any start."""

        self.breaks: list[Break] = []
        switches: list[Event] = [*index.of_kind(Pause), *index.of_kind(Resume), *starts]
        for event in sorted(
            filter(index.is_in_force, switches), key=lambda it: (timeline.place(it), it.id)
        ):
            last, time = self.breaks[-1] if self.breaks else None, timeline.place(event).time
            if last and last.ends == LATEST:
                if not isinstance(event, Pause):
                    self.breaks[-1] = last._replace(ends=max(time, last.begins))
            elif isinstance(event, Pause):
                time = max(time, last.ends) if last else time
                self.breaks.append(Break(event, time, LATEST, self.game_time(time)))

    def game_time(self, instant: datetime) -> GameTime:
        if not (last := self._last_break(instant)):
            return GameTime(instant - EPOCH)
        return GameTime(last.stands_at + max(timedelta(), instant - last.ends))

    def instant(self, time: GameTime) -> datetime:
        """The first at which it was that game time."""
        last = next((it for it in reversed(self.breaks) if it.stands_at < time), None)
        return last.ends + (time - last.stands_at) if last else EPOCH + time

    def break_at(self, instant: datetime) -> Break | None:
        last = self._last_break(instant)
        return last if last and instant < last.ends else None

    def run_at(self, instant: datetime) -> Run:
        return next(it for it in reversed(self.runs) if not it.begins or it.begins.time <= instant)

    def name_of(self, run: Run) -> str:
        """Its day, and its place in that day: neither changes when an old stick brings a start."""
        if not run.start:
            return ""
        day = run.start.at.date()
        starts = [it.start for it in self.runs if it.start and it.start.at.date() == day]
        return f"{day}/{starts.index(run.start)}"

    def _last_break(self, instant: datetime) -> Break | None:
        count = self.breaks and bisect_right(self.breaks, instant, key=lambda it: it.begins)
        return self.breaks[count - 1] if count else None


def _as_one(timeline: Timeline, index: EventIndex, boots: Boots) -> list[list[Start]]:
    """Masters at two terminals may each begin the same run.

    Starts within an hour, unknown to each other, count as the earliest of them. One that could go
    with two others joins the later.
    """
    groups: list[list[Start]] = []
    for start in sorted(index.of_kind(Start), key=lambda it: (timeline.place(it), it.id)):
        for group in reversed(groups):
            is_near = timeline.place(start).time - timeline.place(group[0]).time <= ONE_START
            if is_near and all(boots.are_strangers(start, it) for it in group):
                group.append(start)
                break
        else:
            groups.append([start])
    return groups
