"""Pauses, runs and long silences (rules 52 to 54)."""

from datetime import timedelta
from typing import Literal

from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Event, Pause, PlayedOn, Resume, Start
from terminal.rules.fight.fights import OpenFights
from terminal.rules.history.silences import Silence, silences
from terminal.rules.refusal import Refusal
from terminal.rules.time.schedule import Run

__all__ = ["Answer", "Runs", "Silence"]

Answer = Literal["pause", "start", "game"]


class Runs:
    def __init__(self, view: Viewpoint, open_fights: OpenFights) -> None:
        self._view, self._open_fights = view, open_fights
        self.require_play = view.require_play

    @property
    def paused(self) -> bool:
        now = self._view.timeline_now()
        return self._view.history.schedule.break_at(now) is not None

    def number(self) -> int:
        """Of the present run."""
        now = self._view.timeline_now()
        return max(
            1, sum(not it.begins or it.begins.time <= now for it in self._view.by_date.runs())
        )

    def numbered(self, number: int) -> Run:
        runs = self._view.by_date.runs()
        if number > len(runs):
            raise Refusal("no_such_run", number=number, last=len(runs))
        return runs[number - 1]

    def pause(self) -> Pause:
        with self._view.locked():
            if self.paused:
                raise Refusal("paused", already=True)
            return self._view.record(Pause())

    def resume(self) -> Resume:
        with self._view.locked():
            if not self.paused:
                raise Refusal("not_paused")
            return self._view.record(Resume())

    def start(self) -> Start:
        with self._view.locked():
            # In one instant, so that the run opens on those tables.
            start = self._view.record(Start(), *self._view.held_back())
        self._open_fights.end_all()
        return start

    def silence(self) -> Silence | None:
        return next(silences(self._view.snapshot()), None)

    def died_in_silence(self, character: str) -> bool:
        dying = (who for it in silences(self._view.snapshot()) for who in it.dying())
        return any(who.id == character for who in dying)

    def answer(self, answer: Answer) -> list[Event]:
        """A run that ended is paused at its last play, so that nobody dies in it afterwards."""
        view = self._view
        with view.locked():
            if not (silence := self.silence()):
                raise Refusal("no_silence")
            end = None if silence.goes_on else silence.until
            before = end and end.replace(microsecond=0) - timedelta(seconds=1)
            if answer == "game":
                return [view.record(PlayedOn(), date=before)]
            runs_into_a_pause = view.history.schedule.break_at(silence.until) is not None
            pause = view.record(Pause(), date=silence.since)
            if answer == "pause":
                return [pause] if runs_into_a_pause else [pause, view.record(Resume(), date=end)]
            return [pause, view.record(Start(), date=before) if before else self.start()]
