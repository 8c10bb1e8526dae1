"""A verdict as players may see it, and what has followed from it so far."""

from __future__ import annotations

from dataclasses import dataclass, replace

from terminal.referee import Referee
from terminal.referee.fights import PlayedRound
from terminal.rules.events import Event
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Game
from terminal.rules.seen import SeenSide, Viewer
from terminal.station.views import Line, Mood, SideView, VerdictView
from terminal.wording import Words, phrase, verdicts
from terminal.wording.drugs import UNCONFIRMED
from terminal.wording.rulebook import rules_behind

FORFEIT = "×"


@dataclass(frozen=True)
class VerdictReport:
    view: VerdictView
    rules: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()  # all that it tells of

    @property
    def details(self) -> list[Line]:
        view = self.view
        sums = [Line(view.arithmetic)] if view.arithmetic else []
        scores = (line for side in view.sides for line in side.lines)
        return [Line(view.headline, view.mood), *sums, *scores, *view.notes]

    def noting(self, words: Words, *events: Event) -> VerdictReport:
        view = replace(self.view, news=(*self.view.news, words))
        return VerdictReport(view, self.rules, (*self.events, *events))


WITHDRAWN = VerdictReport(
    VerdictView(
        phrase("Changed"),
        phrase("A master has undone or changed this round"),
        "warning",
        None,
        (),
        (),
    )
)


def report_of(referee: Referee, played: PlayedRound, fight: Fight) -> VerdictReport:
    game, verdict = referee.game, played.verdict
    notes = [Line(UNCONFIRMED, "warning")] if verdict.time_in_doubt else []
    if fight.interruption and not fight.rounds:
        notes.append(Line(phrase("The action is interrupted."), "warning"))
    notes += map(Line, verdicts.specials(verdict))
    headline = verdicts.headline(verdict)
    mood: Mood = "good" if verdict.decider else "warning"
    view = VerdictView(
        verdicts.name(verdict.decider) if verdict.decider else headline,
        headline,
        mood,
        verdicts.arithmetic(game, verdict) if verdict.sides else None,
        tuple(_side(game, side, n == verdict.winner) for n, side in enumerate(verdict.sides)),
        tuple(notes),
    )
    rules = [*rules_behind(verdict), 26] if fight.interruption else rules_behind(verdict)
    report = VerdictReport(view, tuple(rules), (played.event,))
    for fighter, damage in verdict.exchange:
        report = report.noting(wounded(referee, fighter, damage))
    return report


def wounded(referee: Referee, fighter: Fighter, damage: int) -> Words:
    facts = {"name": verdicts.name(fighter), "damage": damage}
    if fighter.character and not referee.people.see(Viewer.PUBLIC, fighter.character).capable:
        return phrase("{name} takes {damage} damage and is incapacitated.", **facts)
    return phrase("{name} takes {damage} damage.", **facts)


def _side(game: Game, side: SeenSide, won: bool) -> SideView:
    total = verdicts.VEILED if side.power is None else str(side.power)
    return SideView(
        verdicts.names(side.fighters),
        FORFEIT if side.forfeits else total,
        won,
        tuple(verdicts.score_line(game, score) for score in side.scores if not score.faults),
        tuple(verdicts.score_line(game, score) for score in side.scores if score.faults),
    )
