"""Fighters scan in. Until the verdict, nothing here tells one skill card from another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from terminal.rules.cards import Card, Control
from terminal.rules.fighters import Fighter
from terminal.rules.lineup import Lineup
from terminal.rules.refusal import Refusal
from terminal.station import asides, labels, rounds, shooting
from terminal.station.defending import defending
from terminal.station.flow import Flow, Option, Scan
from terminal.station.post import Fight, Post
from terminal.station.views import LineupView, Seat, View
from terminal.wording import phrase
from terminal.wording.verdicts import holding, name, receipt


class Lining(Flow):
    """`before` is the pause between rounds that this line-up came from."""

    def __init__(self, post: Post, fight: Fight, before: Flow | None = None) -> None:
        super().__init__(post)
        self.fight = fight
        self._before = before
        self._history: list[Lineup] = []
        self._changing: int | None = None  # showed their badge to change to an ownerless card

    @property
    def lineup(self) -> Lineup:
        return self.fight.lineup

    @property
    def patience(self) -> float:
        if self._lone_noncombat_card():
            return asides.GLANCE
        return 2 * self.post.game.settings.fight_timeout

    def view(self) -> View:
        if asker := self._lone_noncombat_card():
            return asides.noncombat_sign(self.post, asker)
        lineup = self.lineup
        seats = [
            Seat(name(fighter), holding(fighter), bool(fighter.skill), index == lineup.last)
            for index, fighter in enumerate(lineup.fighters)
        ]
        sides = tuple(
            tuple(seat for seat, at in zip(seats, lineup.places, strict=True) if at == place)
            for place in range(max((1, *lineup.places)) + 1)
        )
        prompt = phrase("Show a weapon or another fighter, or resolve.")
        if len(lineup.sides) < 2:
            prompt = phrase("Show a weapon, or an opponent's card.")
        elif self.fight.rounds:
            prompt = phrase("To change a weapon, show your card first.")
        return LineupView(phrase("Round {n}", n=self.fight.rounds + 1), sides, prompt)

    def options(self) -> Sequence[Option]:
        if len(self.lineup.sides) > 1:
            return [*self._ways_to_fight(), *self._changes()]
        return [*self._alone(), *self._changes()]

    def keys(self) -> Sequence[Control]:
        return (Control.SIDE, Control.UNDO, Control.BACK)

    def rules(self) -> Sequence[int]:
        return (25, 2) if self._lone_noncombat_card() else (2, 3, 5, 10, 11, 17, 26, 27)

    def scan(self, scan: Scan) -> Flow:
        card = scan.card
        if card.kind == "drug":
            if len(self.lineup.sides) < 2:
                return self.home().scan(scan)
            return labels.Checking(self, scan.printed, self.fight)
        if card.kind == "blank":
            raise Refusal("unassigned")
        lineup = self._with(card)
        assert lineup.last is not None
        fighter = lineup.fighters[lineup.last]
        # A non-combat card on its own gets an answer even when its owner is down.
        if self.lineup.fighters or not fighter.skill or fighter.skill.combat:
            self.post.referee.ready(fighter)
        self.change(lineup)
        self._changing = lineup.last if card.kind == "badge" and self.fight.rounds else None
        self.post.tell(receipt(fighter, card))
        return self

    def press(self, key: Control) -> Flow:
        if key == Control.UNDO:
            return self._undo()
        if key == Control.SIDE and self.lineup.last is not None:
            place = self.lineup.places[self.lineup.last] + 1
            place %= max((1, *self.lineup.places)) + 1
            return self.change(self.lineup.move(self.lineup.last, place))
        if key == Control.CONFIRM and len(self.lineup.sides) < 2 and not [*self._alone()]:
            raise Refusal("no_opponent")
        return super().press(key)

    def back(self) -> Flow:
        return self._before or self.home()

    def change(self, lineup: Lineup) -> Flow:
        self._history.append(self.lineup)
        self.fight, self.selected, self._changing = replace(self.fight, lineup=lineup), 0, None
        return self if lineup.fighters else self.home()

    def _with(self, card: Card) -> Lineup:
        lineup, game = self.lineup, self.post.game
        holder = lineup.owner_of(card)
        if card.kind == "skill" and not card.owner:
            # Shown twice, it is the same fighter's: it must not start another.
            taker = holder if holder is not None else self._changing
            if taker is not None:
                return lineup.give(game, card, taker)
        if card.kind == "weapon" and holder is not None and lineup.last is not None:
            lineup = replace(lineup.disarm(holder), last=lineup.last)  # it has changed hands
        return lineup.add(game, card, place=1 if lineup.fighters else 0)

    def _undo(self) -> Flow:
        if not self._history or not self._history[-1].fighters:
            return self.back()
        self.fight, self.selected = replace(self.fight, lineup=self._history.pop()), 0
        self._changing = None
        return self

    def _ways_to_fight(self) -> Iterator[Option]:
        yield Option(phrase("Resolve the round"), lambda: rounds.begin(self, self.fight))
        if not self.fight.rounds and self.fight.attacker is None:
            first = name(self.lineup.sides[0][0])
            yield Option(
                phrase("Resolve: {name} interrupts an action", name=first), self._interrupt
            )

    def _interrupt(self) -> Flow:
        elsewhere = (self.post.fight_of(fighter.id) for fighter in self.lineup.fighters)
        if any(fight and fight.interruption for fight in elsewhere):
            raise Refusal("interrupting")
        return rounds.begin(self, replace(self.fight, interruption=True, attacker=0))

    def _alone(self) -> Iterator[Option]:
        if len(self.lineup.fighters) != 1:
            return
        [fighter] = self.lineup.fighters
        if fighter.weapon and fighter.weapon.firearm:
            yield Option(phrase("Shoot from a distance"), lambda: shooting.aim(self, fighter))
        if (character := fighter.character) and fighter.badge_ref:
            yield Option(
                phrase("My health and drugs"), lambda: asides.OwnHealth(self.post, character)
            )
        if self._lone_noncombat_card():
            yield Option(phrase("Done"), self.home)

    def _changes(self) -> Iterator[Option]:
        lineup, last = self.lineup, self.lineup.last
        if len(lineup.sides) < 2:
            return
        if last is not None and len(lineup.fighters) > 2:
            who = name(lineup.fighters[last])
            yield Option(
                phrase("{name} defends an ally…", name=who),
                lambda: defending(self, lineup, self.change),
            )
            if lineup.places.count(lineup.places[last]) > 1:
                apart = lineup.move(last, max(lineup.places) + 1)
                yield Option(
                    phrase("{name} is a side of their own", name=who), partial(self.change, apart)
                )
        for index, fighter in enumerate(lineup.fighters):
            if fighter.weapon:
                words = phrase("{name} puts the weapon away", name=name(fighter))
                yield Option(words, partial(self.change, lineup.disarm(index)))
        for index, fighter in enumerate(lineup.fighters if self.fight.rounds else ()):
            words = phrase("{name} leaves the fight", name=name(fighter))
            yield Option(words, partial(self.change, lineup.without(index)))

    def _lone_noncombat_card(self) -> Fighter | None:
        """On its own it is a question. Once an opponent scans in, it is a card like any other."""
        if len(self.lineup.fighters) != 1 or len(self._history) != 1 or self.fight.rounds:
            return None
        [fighter] = self.lineup.fighters
        return fighter if fighter.skill and not fighter.skill.combat else None
