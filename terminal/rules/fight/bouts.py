"""Rules 4, 13 and 46: a duel or surround whose cards are played, and what must still be asked."""

from __future__ import annotations

from dataclasses import dataclass, replace

from terminal.rules.fight.battles import Group
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.rounds import Verdict, judge
from terminal.rules.game import Settings


@dataclass(frozen=True)
class Bout:
    settings: Settings
    sides: Group
    attacker: int | None = None  # a side
    always_asks: bool = False  # who attacked
    attacker_asked: bool = False
    answered: int = 0  # how many of the cards' questions

    @property
    def asker(self) -> Fighter | None:
        """The next fighter whose card has a question."""
        askers = [f for side in self.sides for f in side if f.skill and f.skill.question]
        return askers[self.answered] if self.answered < len(askers) else None

    def answer(self, yes: bool) -> Bout:
        asker = self.asker

        def answered(side: Side) -> Side:
            return tuple(replace(f, answer=yes) if f is asker else f for f in side)

        sides = (answered(self.sides[0]), answered(self.sides[1]))
        return replace(self, sides=sides, answered=self.answered + 1)

    @property
    def needs_attacker(self) -> bool:
        """Whether the result may turn on who attacked, which has not been asked."""
        if self.attacker is not None or self.attacker_asked:
            return False
        breaks_ties = self.settings.tie in ("attacker", "defender")
        return self.always_asks or (breaks_ties and self.verdict.tied)

    def attacked_by(self, side: int | None) -> Bout:
        """None: nobody has said."""
        return replace(self, attacker=side, attacker_asked=True)

    @property
    def verdict(self) -> Verdict:
        return judge(self.settings, *self.sides, self.attacker)
