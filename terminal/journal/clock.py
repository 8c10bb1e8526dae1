"""This terminal's clock, and the marks by which its boot is placed on the timeline."""

from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple

from terminal.journal.files import JournalFiles
from terminal.journal.floor import (
    FLOOR_FILE,
    SAVE_EVERY,
    Floor,
    read_floor,
    save_floor,
)
from terminal.journal.losses import Tally
from terminal.journal.machine import Computer
from terminal.journal.records import new_id
from terminal.journal.upgrade.format_1 import standing_setting
from terminal.rules.time.boots import Boots
from terminal.rules.time.marks import Mark, Reading
from terminal.rules.zones import Zone

CLOSE_ENOUGH = timedelta(minutes=2)
_JITTER = timedelta(seconds=1)  # two readings of one clock may differ by this much


class Moment(NamedTuple):
    boot: str
    uptime: float
    shown: datetime  # in whole seconds; expiry is judged by it
    on_timeline: datetime  # timers are judged by it
    confirmed: bool


class Disagreement(NamedTuple):
    terminal: str
    ahead: timedelta  # of this clock, at the least; negative if it is behind


class Clock:
    def __init__(self, files: JournalFiles, terminal: str, computer: Computer, zone: Zone) -> None:
        self._files, self._terminal, self._computer = files, terminal, computer
        self._folder = files.folder.path.parent
        self._kernel_boot = computer.boot_id()
        self.home = files.folder.seal.name_for(computer.machine_id(), str(self._folder.resolve()))
        self._floor = read_floor(self._folder / FLOOR_FILE, zone)
        self._old_setting = standing_setting(self._folder, zone, self._kernel_boot, self.uptime())
        self.boots = Boots()
        self.tally = Tally(self._floor.counts if self._floor else {})
        self._events_read = self._marks_read = 0
        self._may_have_news = False
        self._boot = ""

    def catch_up(self) -> None:
        """Bring `boots` up to date with the records."""
        events, marks = self._files.events, self._files.marks
        if new := events[self._events_read :] + marks[self._marks_read :]:
            self._events_read, self._marks_read = len(events), len(marks)
            self.boots.add(new)
            self.tally.add(new)
            self._may_have_news |= any(record.boot != self._boot for record in new)

    def uptime(self) -> float:
        return round(self._computer.uptime(), 3)

    def system_time(self) -> datetime:
        return self._computer.now().astimezone(UTC).replace(microsecond=0)

    def now(self) -> datetime:
        return self.moment().shown

    @property
    def confirmed(self) -> bool:
        return self.moment().confirmed

    def moment(self) -> Moment:
        """Leaves a mark first, if anything has been heard or the reading has changed."""
        moment = self._moment(always_mark=False)
        floor = self._floor
        is_this_boots = floor and floor.journal_boot == self._boot
        if not floor or not is_this_boots or abs(self._own_time(moment) - floor.time) >= SAVE_EVERY:
            self._save(moment)
        return moment

    def leave_mark(self) -> None:
        """For a sync: the mark tells other terminals how far this boot had got."""
        self._moment(always_mark=True)

    def save(self) -> None:
        self._save(self._moment(always_mark=False))

    def disagreements(self) -> list[Disagreement]:
        """Other terminals whose confirmed clocks cannot be right if this one is."""
        found = []
        if self.confirmed:
            for terminal, ahead, behind in self.boots.other_clocks(self._boot, self.home):
                if ahead and ahead >= CLOSE_ENOUGH:
                    found.append(Disagreement(terminal, ahead))
                elif behind and behind >= CLOSE_ENOUGH:
                    found.append(Disagreement(terminal, -behind))
        return sorted(found)

    def _moment(self, *, always_mark: bool) -> Moment:
        self.catch_up()
        boots, uptime = self.boots, self.uptime()
        self._boot = self._boot or self._name_boot(uptime)
        reading = self._reading(uptime)
        own = reading.start + timedelta(seconds=uptime)
        news = boots.news_for(self._boot) if self._may_have_news else {}
        self._may_have_news = False
        if always_mark or news or reading != boots.reading(self._boot):
            self._mark(uptime, own, reading, news)
            # With nothing in the journal there is nothing to place, and so no need to write.
            if always_mark or self._files.events or news:
                self._files.save_if_possible()
        on_timeline = self.boots.time(self._boot, uptime)
        confirmed = reading.trust != "guessed"
        shown = own
        if not confirmed:
            others = self.boots.other_clocks(self._boot)  # this terminal's last one too
            shown = max([on_timeline, *(own + it.ahead for it in others if it.ahead is not None)])
        return Moment(self._boot, uptime, shown.replace(microsecond=0), on_timeline, confirmed)

    def _name_boot(self, uptime: float) -> str:
        """A boot belongs to one data folder. Uptime that has run backwards means a new one."""
        seal = self._files.folder.seal
        names = (seal.name_for(self.home, self._kernel_boot, n) for n in count())
        return next(name for name in names if self.boots.uptime_reached(name) <= uptime)

    def _reading(self, uptime: float) -> Reading:
        """When this boot started, by this terminal's own clock."""
        last = self.boots.reading(self._boot) or self._old_setting
        if last and last.trust == "set":
            return last
        by_system = self._computer.now().astimezone(UTC) - timedelta(seconds=uptime)
        keeps_time = self._computer.keeps_time()
        offset = timedelta(seconds=self._floor.offset if self._floor else 0)
        # An earlier boot's setting may hold the system's time back, but does not push it on:
        # the system may since have been corrected.
        start = by_system + min(offset, timedelta())
        if last:
            start = start if start >= last.start + _JITTER else last.start
        elif self._floor:
            resumed = self._floor.resumed(self._kernel_boot, uptime) - timedelta(seconds=uptime)
            if not keeps_time or resumed >= by_system + CLOSE_ENOUGH:
                start = max(start, resumed)
        is_kept = keeps_time and max(abs(start - by_system), abs(offset)) < CLOSE_ENOUGH
        return Reading(start, "kept" if is_kept else "guessed")

    def _mark(self, uptime: float, own: datetime, reading: Reading, news: dict[str, float]) -> None:
        floor = self._floor
        if floor and floor.journal_boot in news:
            # The last boot ran on after its last record.
            news[floor.journal_boot] = max(news[floor.journal_boot], floor.uptime)
        mark = Mark(
            home=self.home,
            heard=news,
            counts=self.tally.unmarked(),
            reading=None if reading == self.boots.reading(self._boot) else reading,
            id=new_id(),
            at=own.replace(microsecond=0),
            serial=self._files.serial + 1,
            terminal=self._terminal,
            boot=self._boot,
            uptime=uptime,
        )
        self._files.add_mark(mark)
        self.catch_up()

    def _own_time(self, moment: Moment) -> datetime:
        """Without what was heard from other clocks, which may yet turn out to be a slip."""
        reading = self.boots.reading(self._boot)
        assert reading
        return (reading.start + timedelta(seconds=moment.uptime)).replace(microsecond=0)

    def _save(self, moment: Moment) -> None:
        offset = self._floor.offset if self._floor else 0
        reading = self.boots.reading(self._boot)
        if reading and reading.trust == "set":
            ahead = moment.shown - self.system_time()
            offset = ahead.total_seconds() if abs(ahead) > _JITTER else 0
        self._floor = Floor(
            self._own_time(moment),
            self._kernel_boot,
            moment.uptime,
            offset,
            self._boot,
            self.tally.unmarked(),
        )
        if not self._files.folder.may_be_a_stick:
            save_floor(self._folder / FLOOR_FILE, self._floor)
