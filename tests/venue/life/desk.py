"""A terminal with the tables that it holds, and what the oracle says that it knows."""

from tests.venue.cards import JournalFiles
from tests.venue.checks import Broken
from tests.venue.life.editions import Editions, ids
from tests.venue.life.story import TABLES, Event, Story, places
from tests.venue.terminal import Refusal, Terminal


class Desk(JournalFiles):
    def __init__(self, night, name, board, tables):
        super().__init__(night.folder / name)
        self.night, self.name, self.board, self.tables = night, name, board, tables
        self.boot = self.terminal = None
        self.held = ()  # the tables with which it has started a kiosk or recorded, in order

    def restart(self, tables):
        self.tables = tables
        self.terminal = Terminal(self.folder, self.name, self.night.deck(tables), self.boot)

    def at(self, time):
        return self.terminal if time is None else self.terminal.at(self.night.zone.local(time))

    def known(self, *kinds):
        """In the order of recording, so that no choice depends on a random id."""
        return sorted((it for it in self.events if it.kind in kinds), key=lambda it: it.number)

    def require(self, holds, message, *details):
        if not holds:
            raise Broken(0, f"{self.name} at {self.night.elapsed()}: {message.format(*details)}")

    # What it should make of things

    def recorded(self, at=None):
        """The story that its journal tells."""
        return self.night.story(self.events, at)

    def story(self, at=None):
        """51: a question also applies an edit that has yet to be recorded."""
        edit = self.due_tables(at)
        return self.night.story(self.events | {edit} if edit else self.events, at)

    def is_behind(self):
        editions = self.recorded().editions
        if not editions.replaced(self.tables) or self._has_edit():
            return False
        last = max((it.moment for it in self._planned()), default=None)
        return not last or self.tables not in Story(self.events, last).editions[len(editions) :]

    def lacks_a_row(self):
        story = self.recorded()
        lacking = self.dropped_ids() | story.missed - ids(self.tables)
        return bool(lacking and lacking & story.needs()) and not self.is_behind()

    def dropped_ids(self):
        """By the edit that it has yet to record."""
        return self.recorded().editions.dropped(self.tables) if self._has_edit() else set()

    def _has_edit(self):
        editions = self.events and self.recorded().editions
        if not editions:
            return False
        if planned := [it.tables for it in self._planned() if it.desk == self.name]:
            editions = Editions([*editions, *planned])
        return editions.is_edit(self.tables, self.held)

    def _planned(self):
        """53: the edits that are dated ahead."""
        place = places(self.events)
        return [it for it in self.known(*TABLES) if place[it] > self.night.truth.now]

    def due_tables(self, at=None):
        """What recording something would first put in the journal.

        New tables that are no edit as far as it knows may yet be one on the whole timeline.
        """
        if self._has_edit():
            kind = None if self.lacks_a_row() else "edit"
        else:
            kind = None if self.held[-1:] == (self.tables,) else "tables"
        date = at and max([at, *(it.moment for it in self.events)])
        return kind and self._event(None, kind, date=date, held=self.held)

    # What it does

    def open_kiosk(self):
        self.night.note(self, "open_kiosk")
        self.terminal.open_kiosk()
        self.take_up_tables()

    def take_up_tables(self, at=None):
        if event := self.due_tables(at):
            self._add(event)
            self.held += (self.tables,)

    def attempt(self, reasons, at, command, *words, **options):
        """The command's answer, or None. It must be refused just if there are `reasons`."""
        self.night.note(self, command, *words, *options.items(), at=at)
        try:
            answer = getattr(self.at(at), command)(*words, **options)
            refused = None if answer else "spent"
        except Refusal as refusal:
            answer, refused = None, refusal.code
        holds = refused in (reasons or [None])
        self.require(holds, "{} {} is refused as {}, not {}", command, words, refused, reasons)
        self.night.tally["rulings checked"] += 1
        self.night.tally[f"refused: {refused}"] += bool(refused)
        return answer

    def record(self, id, kind, at=None, **facts):
        self.take_up_tables(at)
        self.night.tally["recorded while behind"] += self.is_behind()
        event = self._add(self._event(id, kind, date=at, **facts))
        if kind == "start":  # the new run needs no row of the old one
            self.take_up_tables(at)
        return event

    def _event(self, id, kind, **facts):
        when = len(self.night.events), self.night.truth.now, self.boot, self.boot.uptime()
        return Event(id, kind, *when, self.events, desk=self.name, tables=self.tables, **facts)

    def _add(self, event):
        self.events |= {event}
        self.night.add(event)
        return event
