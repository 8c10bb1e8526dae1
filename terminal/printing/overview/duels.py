"""Each character against each other, one on one, as the game begins.

Weapons are in plain sight. So the attacker takes up one from their envelope, or none, and the
defender answers with one of theirs. Then each plays their best legal card.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice, product
from typing import Literal

from terminal.printing.overview.hands import ILLEGAL, Hand, Hands, Stance
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.rounds import Verdict, judge
from terminal.rules.game import Character, Game, Skill
from terminal.rules.power import Power

Outcome = Literal["won", "even", "lost"]


@dataclass(eq=False)
class Group:
    """Characters who look alike to every card, and reach the same power against everyone."""

    stances: tuple[Stance, ...]
    members: list[list[Hand]] = field(default_factory=list)  # each with a hand for each stance
    record: Counter[Outcome] = field(default_factory=Counter)  # of one member's duels
    used: set[tuple[int, int, bool]] = field(default_factory=set)  # stance, their look, attacking

    @property
    def people(self) -> list[Character]:
        return [hands[0].who for hands in self.members]

    def plays(self, hands: list[Hand]) -> list[Fighter]:
        """Each card and weapon that is this member's best against someone."""
        cards = ((n, hands[n].best_card(look, attacks)) for n, look, attacks in sorted(self.used))
        found = {(n, card and card.id): (hands[n].fighter, card) for n, card in cards}
        return [replace(fighter, skill=card) for fighter, card in found.values()]


def outcome(verdict: Verdict, side: int = 0) -> Outcome:
    return "even" if verdict.winner is None else "won" if verdict.winner == side else "lost"


class Duels:
    def __init__(self, game: Game) -> None:
        self._settings, self._hands = game.settings, Hands(game)
        self._outcomes = cache(self._outcomes_at)
        self.unable = [game.characters[who] for who, hands in self._hands.of.items() if not hands]
        groups: dict[tuple[Stance, ...], Group] = {}
        for hands in filter(None, self._hands.of.values()):
            # A weapon that changes nothing is left in the envelope.
            distinct = {hand.stance: hand for hand in reversed(hands)}
            stances = tuple(dict.fromkeys(hand.stance for hand in hands))
            group = groups.setdefault(stances, Group(stances))
            group.members.append([distinct[it] for it in stances])
        for attackers, defenders in product(groups.values(), repeat=2):
            self._count(attackers, defenders)
        self.groups = sorted(groups.values(), key=lambda it: it.record["lost"] - it.record["won"])
        """The strongest first."""
        self.are_fought = len(game.characters) - len(self.unable) > 1

    def verdict(self, attackers: Group, defenders: Group) -> Verdict:
        """Between the first member of one group and the last of another, or of the same."""
        _, first, second = _meeting(attackers.stances, defenders.stances)
        mine, theirs = attackers.members[0][first], defenders.members[-1][second]
        attacker = replace(mine.fighter, skill=mine.best_card(theirs.stance.look, True))
        defender = replace(theirs.fighter, skill=theirs.best_card(mine.stance.look, False))
        return judge(self._settings, (attacker,), (defender,))

    def can_play(self, skill: Skill, holders: Iterable[Character]) -> bool:
        return any(max(it.attack) > ILLEGAL for _, it in self._stances_with(skill, holders))

    def can_win(self, skill: Skill, holders: Iterable[Character]) -> bool:
        """Whether it beats anyone's best answer, in attack or in defence."""
        beaten = cache(
            lambda stance: [*islice(self._beaten_by(stance), 2)]
        )  # one may be its holder
        stances = self._stances_with(skill, holders)
        return any(it is not who for who, stance in stances for it in beaten(stance))

    def _stances_with(
        self, skill: Skill, holders: Iterable[Character]
    ) -> Iterator[tuple[Character, Stance]]:
        for hand in (hand for who in holders for hand in self._hands.of.get(who.id, ())):
            yield hand.who, self._hands.stance(hand.fighter, hand.stance.look, skill)

    def _beaten_by(self, stance: Stance) -> Iterator[Character]:
        for group in self.groups:
            attacking = self._outcomes(_meeting((stance,), group.stances)[0])[0]
            defending = self._outcomes(_meeting(group.stances, (stance,))[0])[1]
            if "won" in (attacking, defending):
                yield from group.people

    def _count(self, attackers: Group, defenders: Group) -> None:
        itself = attackers is defenders
        if itself and len(attackers.members) == 1:
            return
        margin, first, second = _meeting(attackers.stances, defenders.stances)
        attacking, defending = self._outcomes(margin)
        attackers.record[attacking] += len(defenders.members) - itself
        defenders.record[defending] += len(attackers.members) - itself
        attackers.used.add((first, defenders.stances[second].look, True))
        defenders.used.add((second, attackers.stances[first].look, False))

    def _outcomes_at(self, margin: int) -> tuple[Outcome, Outcome]:
        """For the attacker and the defender, when the attacker is so much the stronger."""
        first, second = (Fighter(skill=Skill("", "", power=Power(it))) for it in (margin, 0))
        verdict = judge(self._settings, (first,), (second,))
        return outcome(verdict, 0), outcome(verdict, 1)


def _meeting(attacker: tuple[Stance, ...], defender: tuple[Stance, ...]) -> tuple[int, int, int]:
    """The attacker's margin, and the stance that each takes."""
    best = (2 * ILLEGAL, 0, 0)
    for first, (look, attack, _) in enumerate(attacker):
        margins = [attack[it.look] - it.defence[look] for it in defender]
        if (margin := min(margins)) > best[0]:
            best = margin, first, margins.index(margin)
    return best
