"""The game as this terminal sees it: at its time, with its tables. All is recorded through here."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple, TypeVar

from msgspec import structs

from terminal.referee.histories import Histories
from terminal.rules.events import Edit, Event
from terminal.rules.game import Game
from terminal.rules.history.dropped_rows import Row, rows_missed
from terminal.rules.history.edits import Version, versions
from terminal.rules.history.history import History
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.refusal import Refusal
from terminal.rules.time.timeline import place_at

Kind = TypeVar("Kind", bound=Event)


class _Offer(NamedTuple):
    """This terminal's tables, before the journal has them."""

    edit: Edit
    version: Version | None  # None: they would change nothing
    time: datetime


class Viewpoint:
    def __init__(self, game: Game, histories: Histories) -> None:
        self._game, self._histories, self._stated = game, histories, histories.stated
        self.journal = journal = histories.journal
        self.terminal, self.new_id = journal.terminal, journal.new_id
        self.uptime = journal.clock.uptime

    @property
    def whole(self) -> History:
        return self._histories.whole

    @property
    def history(self) -> History:
        return self._histories.ruling

    @property
    def by_date(self) -> History:
        return self._histories.by_date

    def snapshot(self) -> Snapshot:
        """An edit that is not recorded yet applies now, unless something is recorded later."""
        now = self.timeline_now()  # first: it may leave a mark that moves events
        snapshot, offer = self._at(now, self.history), self._offer(now)
        if not offer or not offer.version or offer.time > now or self._blocks(offer):
            return snapshot
        return replace(snapshot, pending=offer.version)

    def all_of_run(self) -> Snapshot:
        """With the events of this run that come after the stated time."""
        now, whole = self.timeline_now(), self.whole
        return (
            Snapshot(self._game, whole, now, whole.schedule.run_at(now))
            if self._stated
            else self._at(now, whole)
        )

    def timeline_now(self) -> datetime:
        """The time by which timers run."""
        return self._stated or self.journal.clock.moment().on_timeline

    def clock_now(self) -> datetime:
        """The time by which labels expire."""
        return self._stated or self.journal.clock.now()

    def clock_lead(self) -> timedelta:
        """How far this terminal's clock is ahead of the timeline."""
        if self._stated:
            return timedelta()
        moment = self.journal.clock.moment()
        return timedelta(seconds=round((moment.shown - moment.on_timeline).total_seconds()))

    @property
    def clock_in_doubt(self) -> bool:
        return not self._stated and not self.journal.clock.confirmed

    @property
    def is_behind(self) -> bool:
        """Whether the journal has replaced the tables that this terminal holds."""
        now = self.timeline_now()
        offer, recorded = self._offer(now), self.whole.versions
        if self._game.is_built_in or not recorded or (offer and offer.version):
            return False
        replaced = sum(it.place.time <= now for it in recorded[1:])
        return all(it.tables.digest != self._game.tables.digest for it in recorded[replaced:])

    def rows_missed(self) -> list[Row]:
        now = self.timeline_now()
        if (offer := self._offer(now)) and offer.version:
            return self._missed(offer.time, unrecorded=True)
        return [] if self.is_behind else self._missed(now, unrecorded=False)

    def require_rows(self) -> None:
        if rows := self.rows_missed():
            raise Refusal("row_gone", rows=[row.id for row in rows])

    def require_play(self) -> None:
        """Rules 51 and 52: whether a round, a shot, a dose or a skill may be recorded."""
        now = self.timeline_now()
        if self.history.schedule.break_at(now):
            raise Refusal("paused")
        self.require_rows()

    def locked(self) -> AbstractContextManager[None]:
        """Inside, no other process can record between a check and its event."""
        return self.journal.locked()

    @contextmanager
    def playing(self) -> Iterator[None]:
        with self.locked():
            self.require_play()
            yield

    def record(self, event: Kind, *more: Event, date: datetime | None = None) -> Kind:
        with self.locked():
            self.take_up_tables()
            return self.journal.append(event, *more, date=date or self._stated)

    def take_up_tables(self) -> None:
        """Record that this terminal holds other tables, unless they lack what the run needs."""
        with self.locked():
            offer = self._offer(self.timeline_now())
            if offer and not self._blocks(offer):
                edit = structs.replace(offer.edit, silent=not offer.version)
                self.journal.append(edit, date=self._stated and offer.time)

    def _at(self, instant: datetime, history: History) -> Snapshot:
        """A start that is dated ahead does nothing yet."""
        run = history.schedule.run_at(instant)._replace(ends=None)
        return Snapshot(self._game, history, instant, run)

    def _blocks(self, offer: _Offer) -> bool:
        return bool(offer.version and self._missed(offer.time, unrecorded=True))

    def _missed(self, time: datetime, *, unrecorded: bool) -> list[Row]:
        history = self.by_date if self._stated and time > self._stated else self.history
        return rows_missed(self._at(time, history), unrecorded=unrecorded)

    def _offer(self, now: datetime) -> _Offer | None:
        whole, home, tables = self.whole, self.journal.clock.home, self._game.tables
        edits = whole.index.of_kind(Edit)
        held = max((it for it in edits if it.home == home), key=lambda it: it.serial, default=None)
        if self._game.is_built_in or (held and held.tables.digest == tables.digest):
            return None
        edit = Edit(tables, home, first=not edits, serial=self.journal.files.serial + 1)
        if not edits:
            return _Offer(edit, None, now)
        if self._stated:
            latest = ("latest", len(self.journal.events))
            now = max(
                now, whole.kept(latest, lambda: max(map(whole.calendar.date_of, whole.index)))
            )
        placed = [(whole.timeline.place(it), it) for it in edits]
        taken = versions([*placed, (place_at(now, edit.serial), edit)], whole.calendar.boots)
        return _Offer(edit, next((it for it in taken if not it.event), None), now)
