"""A data folder with its terminal, and what it must know after the syncs that it has had."""

import shutil
from dataclasses import dataclass

from tests.venue.cast import DECK
from tests.venue.hardware import seconds
from tests.venue.terminal import Terminal


@dataclass(frozen=True)
class News:
    """The last thing that a boot wrote down."""

    name: str
    time: int  # true
    shown: float | None  # by its clock, if that was confirmed
    heard: dict  # for each boot, the true time of the last news that it had from it
    journalled: bool  # until its first event or sync, a boot saves only the time to resume from


class JournalFiles:
    """What a stick or a card holds."""

    def __init__(self, folder):
        folder.mkdir(parents=True)
        self.folder = folder
        self.events = frozenset()
        self.news = {}  # by boot

    def learn(self, other):
        self.events |= other.events
        for boot, news in other.news.items():
            if boot not in self.news or news.time > self.news[boot].time:
                self.news[boot] = news


class Card(JournalFiles):
    def __init__(self, folder, name, board, truth):
        super().__init__(folder)
        self.name, self.board, self._truth = name, board, truth
        self.boot = self.terminal = self._offset = None

    def copy_of(self, other):
        shutil.copytree(other.folder, self.folder, dirs_exist_ok=True)
        self.learn(other)

    def power_on(self, boot):
        self.boot = boot
        self.start_process()
        self.read_clock()

    def read_clock(self):
        """Take the terminal's word for whether the system's time can be trusted."""
        shown, confirmed = self.terminal.clock()
        self._offset = None
        if confirmed:
            self.trust(seconds(shown))
        self.write_down(journalled=self.boot in self.news and self.news[self.boot].journalled)

    def power_off(self):
        self.boot = self.terminal = None

    def start_process(self):
        self.terminal = Terminal(self.folder, self.name, DECK, self.boot)

    def trust(self, time):
        self._offset = time - self.boot.uptime()

    def own_time(self):
        """What a confirmed clock must show. None if it is not confirmed."""
        return None if self._offset is None else self._offset + self.boot.uptime()

    def write_down(self, journalled=True):
        heard = {boot: news.time for boot, news in self.news.items()}
        self.news[self.boot] = News(self.name, self._truth.now, self.own_time(), heard, journalled)

    def sync(self, stick):
        """How many events were received and sent, and how many should have been."""
        due = len(stick.events - self.events), len(self.events - stick.events)
        counts = self.terminal.sync(stick.folder)
        self.write_down()
        stick.learn(self)
        self.learn(stick)
        return counts, due

    def known(self, *kinds):
        """In the order of recording, so that no choice depends on a random id."""
        return sorted((it for it in self.events if it.kind in kinds), key=lambda it: it.number)
