"""What has happened, and a master's corrections to it. Nothing is ever erased."""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import cast

from terminal.referee.viewpoint import Viewpoint
from terminal.rules import events
from terminal.rules.entries import Entry
from terminal.rules.events import (
    WINS,
    BodyEvent,
    DeskAct,
    DeskNote,
    Event,
    Overrule,
    Result,
    Round,
    Undo,
)
from terminal.rules.fight.records import wounds_of
from terminal.rules.game import Character, Game
from terminal.rules.history.disputes import Dispute, disputes, over_edits
from terminal.rules.history.doubts import Doubt, doubts
from terminal.rules.history.history import Conflict
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.refusal import Refusal
from terminal.rules.time.schedule import Run
from terminal.rules.zones import LATEST


class Log:
    def __init__(self, game: Game, view: Viewpoint) -> None:
        self._game, self._view = game, view

    def entry(self, event: Event) -> Entry:
        return self._view.whole.entry(event)

    def entries(self, run: Run | None = None) -> list[Entry]:
        history = self._view.by_date
        return [history.entry(event) for event in history.events(run)]

    def undoable(self, most: int) -> list[Entry]:
        """The latest first."""
        history = self._view.whole
        standing = (it for it in history.index if _can_undo(it) and history.is_in_force(it))
        latest = sorted(standing, key=history.when_recorded, reverse=True)
        return [history.entry(event) for event in islice(latest, most)]

    def still_count(self, recorded: Iterable[Event]) -> bool:
        """False once a master has undone or overruled any of them."""
        return all(self._view.history.index.counts(event) for event in recorded)

    def conflicts(self) -> list[Conflict]:
        return [it for run in self._open_runs() for it in self._view.by_date.conflicts(run)]

    def disputes(self) -> list[Dispute]:
        return disputes(self._view.by_date, self._open_runs()[0]._replace(ends=None))

    def edit_disputes(self) -> list[Dispute]:
        return over_edits(self._view.by_date, self._open_runs()[0]._replace(ends=None))

    def doubts(self) -> list[Doubt]:
        history, runs = self._view.by_date, self._open_runs()
        return [it for run in runs for it in doubts(Snapshot(self._game, history, LATEST, run))]

    def remembered_doubts(self) -> list[Doubt]:
        """For a command: a review of a long game takes seconds, and most syncs bring nothing."""
        key = (self._game.tables.digest, len(self._open_runs()))
        found = self._view.journal.remembered(
            key, lambda: [(it.event.id, it.reason) for it in self.doubts()]
        )
        event = self._view.whole.index.event
        return [Doubt(cast(BodyEvent, event(id_)), reason) for id_, reason in found]

    def ending_of(self, run: Run) -> Snapshot:
        """For the debrief. A clock that is behind the journal must not hide the end of a run."""
        now, history = self._view.timeline_now(), self._view.by_date
        end = max([now, *map(history.calendar.date_of, history.play_in(run))])
        return Snapshot(self._game, history, min(end, run.ends.time) if run.ends else end, run)

    def undo(self, event_id: str) -> Undo:
        """Undoing a round takes its damage and shots with it. Undoing an undo restores."""
        with self._view.locked():
            event = self._find(event_id)
            if isinstance(event, events.ClockSetting):
                raise Refusal("not_undoable", id=event.id, clock=1)
            if isinstance(event, events.Edit):
                raise Refusal("not_undoable", id=event.id, edit=1)
            if not _can_undo(event):
                raise Refusal("not_undoable", id=event.id)
            index = self._view.whole.index
            # An overrule of an undone round can still be withdrawn: that settles their dispute.
            if not isinstance(event, Overrule) or index.is_undone(event):
                self._refuse_if_undone(event)
            twins = index.twins_of(event) if isinstance(event, Undo) else []
            return self._view.record(Undo(event.id, tuple(it.id for it in twins)))

    def losers(self, round_: Round, result: Result) -> list[Character | None]:
        """Who would lose if the round went this way. None is someone who keeps no wounds."""
        if result not in WINS:
            return []
        fighters = round_.sides[1 - WINS.index(result)].fighters
        return [self._game.characters.get(fighter.character or "") for fighter in fighters]

    def overrule(
        self,
        round_id: str,
        result: Result,
        hit: Character | None = None,
        damage: int | None = None,
    ) -> Overrule:
        """By default the new losing side's first fighter takes `melee_damage`."""
        with self._view.locked():
            round_ = self._find(round_id)
            if not isinstance(round_, Round):
                raise Refusal("not_a_round", id=round_.id)
            self._refuse_if_undone(round_)
            losers = self.losers(round_, result)
            if hit and hit not in losers:
                raise Refusal("not_a_loser", name=hit.name)
            damage = self._game.settings.melee_damage if damage is None else damage
            wounds = wounds_of(hit or losers[0], damage) if losers else ()
            return self._view.record(Overrule(round_.id, result, wounds))

    def note(self, act: DeskAct) -> DeskNote:
        return self._view.record(DeskNote(act))

    def wrong_pins(self) -> int:
        """How many were tried here since the desk was last opened."""
        notes = self._view.whole.index.of_kind(DeskNote)
        own = (note for note in notes if note.terminal == self._view.terminal)
        latest = sorted(own, key=lambda note: note.serial, reverse=True)
        return len(list(takewhile(lambda note: note.act == "wrong_pin", latest)))

    def _open_runs(self) -> list[Run]:
        """The present one, and any that is dated ahead."""
        now, schedule = self._view.timeline_now(), self._view.by_date.schedule
        return schedule.runs[schedule.runs.index(schedule.run_at(now)) :]

    def _find(self, event_id: str) -> Event:
        event = self._view.whole.index.event(event_id.strip().lower())
        if event is None:
            raise Refusal("no_such_event", id=event_id)
        return event

    def _refuse_if_undone(self, event: Event) -> None:
        if not self._view.whole.is_in_force(event):
            raise Refusal("already_undone", id=event.id)


def _can_undo(event: Event) -> bool:
    return isinstance(
        event,
        BodyEvent | Undo | events.CardEvent | events.TimeEvent | events.Vouch | events.Objection,
    )
