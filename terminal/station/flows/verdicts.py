"""A verdict as players may see it, and what has followed from it so far."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import Tally, Verdict
from terminal.station.services import Fight, Services
from terminal.station.views import Line, Mood, SideView, VerdictView
from terminal.wording import Words, phrase, verdicts
from terminal.wording.drugs import UNCONFIRMED
from terminal.wording.rulebook import rules_behind

FORFEIT = "×"


class VerdictReport:
    def __init__(self, services: Services, verdict: Verdict, fight: Fight) -> None:
        self.services = services
        referee, (first, second) = services.referee, verdict.sides
        fighters = (*first.fighters, *second.fighters)
        self._veiled = {fighter.id for fighter in fighters if referee.veiled(fighter)}
        notes = [Line(words) for words in verdicts.specials(verdict)]
        if fight.interruption and not fight.rounds:
            notes.insert(0, Line(phrase("The action is interrupted."), "warning"))
        if any(map(referee.rests_on_unconfirmed_clock, fighters)):
            notes.insert(0, Line(UNCONFIRMED, "warning"))

        headline = verdicts.headline(verdict)
        banner = verdicts.name(verdict.decider) if verdict.decider else headline
        mood: Mood = "good" if verdict.decider else "warning"
        self.view = VerdictView(banner, headline, mood, None, (), tuple(notes))
        # Which rules applied would tell what a game that shows only the outcome keeps secret.
        self.rules = [2, 9, 13, 14]
        if verdict.settings.reveal == "arithmetic":
            sums = verdicts.arithmetic(verdict, (self._hides(first), self._hides(second)))
            sides = tuple(self._side(s, n == verdict.winner) for n, s in enumerate(verdict.sides))
            self.view = replace(self.view, arithmetic=sums, sides=sides)
            self.rules = rules_behind(verdict, veiled=bool(self._veiled))
        self.rules += [26] * fight.interruption

    @property
    def details(self) -> list[Line]:
        view = self.view
        sums = [Line(view.arithmetic)] if view.arithmetic else []
        scores = (line for side in view.sides for line in side.lines)
        return [Line(view.headline, view.mood), *sums, *scores, *view.notes]

    def noting(self, words: Words) -> VerdictReport:
        told = copy(self)
        told.view = replace(self.view, news=(*self.view.news, words))
        return told

    def after(self, blows: Iterable[tuple[Fighter, int]]) -> VerdictReport:
        told = self
        for fighter, damage in blows:
            told = told.noting(wounded(self.services, fighter, damage))
        return told

    def _hides(self, side: Tally) -> bool:
        return any(s.fighter.id in self._veiled and not s.faults for s in side.scores)

    def _side(self, side: Tally, won: bool) -> SideView:
        total = verdicts.VEILED if self._hides(side) else str(side.power)
        lines = [
            (
                verdicts.score_line(self.services.game, s, veiled=s.fighter.id in self._veiled),
                s.faults,
            )
            for s in side.scores
        ]
        return SideView(
            verdicts.names(side.fighters),
            total if side.leader else FORFEIT,
            won,
            tuple(words for words, faults in lines if not faults),
            tuple(words for words, faults in lines if faults),
        )


def wounded(services: Services, fighter: Fighter, damage: int) -> Words:
    """How much health is left is the victim's own business, until there is none."""
    facts = {"name": verdicts.name(fighter), "damage": damage}
    if fighter.character and not services.referee.body(fighter.character).capable:
        return phrase("{name} takes {damage} damage and is incapacitated.", **facts)
    return phrase("{name} takes {damage} damage.", **facts)
