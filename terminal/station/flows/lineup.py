"""Fighters scan in. Until the verdict, nothing here tells one skill card from another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from terminal.rules.cards import Control
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import Lineup
from terminal.rules.permissions import Fighting
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.flows import labels, rounds, single_card
from terminal.station.flows.defending import defending
from terminal.station.pages import Menu
from terminal.station.views import FighterView, LineupView, View
from terminal.wording import phrase
from terminal.wording.verdicts import holding, name, receipt


class LineUpStep(Flow):
    """`before` is the pause between rounds that this line-up came from."""

    def __init__(self, services: Services, fight: Fight, before: Flow | None = None) -> None:
        super().__init__(services)
        self.fight = fight
        self._before = before
        self._history: list[Lineup] = []
        self._scans: list[Scan] = []

    @property
    def lineup(self) -> Lineup:
        return self.fight.lineup

    @property
    def patience(self) -> float:
        """A lone fighter clears in half the time, so that the next person does not join them."""
        return min(2, len(self.lineup.sides)) * self.services.game.settings.fight_timeout

    def view(self) -> View:
        lineup = self.lineup
        seats = [
            FighterView(name(fighter), holding(fighter), bool(fighter.skill), index == lineup.last)
            for index, fighter in enumerate(lineup.fighters)
        ]
        sides = tuple(
            tuple(seat for seat, at in zip(seats, lineup.places, strict=True) if at == place)
            for place in range(max((1, *lineup.places)) + 1)
        )
        prompt = phrase("Show a weapon or another fighter, or resolve.")
        if not self.fight.goes_on:
            prompt = phrase("Show a weapon, or an opponent's card.")
        elif self.fight.rounds:
            prompt = phrase("To change a weapon, show your card first.")
        return LineupView(phrase("Round {n}", n=self.fight.rounds + 1), sides, prompt)

    def options(self) -> Sequence[Option]:
        fighters = self.lineup.fighters
        if not self.fight.goes_on:
            return single_card.options(self, fighters[0]) if len(fighters) == 1 else []
        # Between rounds too, a badge and Enter shows health. It must not start a round.
        asking = self.fight.rounds and [scan.card.kind for scan in self._scans] == ["badge"]
        who = self.services.game.characters[self._scans[0].card.subject] if asking else None
        health = (
            [single_card.own_health(self.back(), who)] if who and len(self._history) == 1 else []
        )
        return [*health, *self._ways_to_fight(), *self._changes()]

    def keys(self) -> Sequence[Control]:
        return (Control.SIDE, Control.UNDO, Control.BACK)

    def rules(self) -> Sequence[int]:
        return (2, 3, 5, 10, 11, 17, 26, 27)

    def scan(self, scan: Scan) -> Flow:
        card = scan.card
        if card.kind == "drug":
            if not self.fight.goes_on:
                return self.home().scan(scan)
            return labels.CheckLabel(self, scan.printed, self.fight)
        if card.kind == "blank":
            raise Refusal("unassigned")
        known = card.kind == "weapon" or self.lineup.owner_of(card) is not None
        if self.fight.rounds and self._scans and not known:
            return self._ask_about_stranger(scan)
        return self._take(
            scan, self.lineup.add(self.services.game, card, int(bool(self.lineup.fighters)))
        )

    def press(self, key: Control) -> Flow:
        if key == Control.UNDO:
            return self._undo()
        if key == Control.SIDE and self.lineup.last is not None:
            place = self.lineup.places[self.lineup.last] + 1
            place %= max((1, *self.lineup.places)) + 1
            return self.change(self.lineup.move(self.lineup.last, place))
        if key == Control.CONFIRM and not self.options():
            raise Refusal("no_opponent")
        return super().press(key)

    def back(self) -> Flow:
        return self._before or self.home()

    def change(self, lineup: Lineup) -> Flow:
        self._history.append(self.lineup)
        self.fight, self.selected = replace(self.fight, lineup=lineup), 0
        return self if lineup.fighters else self.home()

    def _take(self, scan: Scan, lineup: Lineup) -> Flow:
        assert lineup.last is not None
        fighter = lineup.fighters[lineup.last]
        self.referee.people.may(fighter, Fighting()).require()
        self._scans.append(scan)
        self.services.tell(receipt(fighter, scan.card))
        return self.change(lineup)

    def _ask_about_stranger(self, scan: Scan) -> Flow:
        """A card from outside the fight may start a new one, join this one or replace a card."""
        game, lineup = self.services.game, self.lineup
        joined = lineup.join(Fighter(game.characters.get(scan.card.owner or "")), 1)
        joined = joined.give(game, scan.card, len(lineup.fighters))
        options = [
            Option(phrase("A new fight"), partial(self.turn_to, [*self._scans, scan], self.fight)),
            Option(phrase("Someone joins this fight"), partial(self._take, scan, joined)),
        ]
        if not scan.card.owner and lineup.last is not None:
            words = phrase("{name} changes to this card", name=name(lineup.fighters[lineup.last]))
            changed = lineup.give(game, scan.card, lineup.last)
            options.insert(0, Option(words, partial(self._take, scan, changed)))
        title = phrase("This card was not in the fight")
        return Menu(self, title, options, on_scan=lambda more: options[0].then().scan(more))

    def _undo(self) -> Flow:
        if not self._history or not self._history[-1].fighters:
            return self.back()
        self.fight, self.selected = replace(self.fight, lineup=self._history.pop()), 0
        self._scans = self._scans[: len(self._history)]
        return self

    def _ways_to_fight(self) -> Iterator[Option]:
        yield Option(phrase("Resolve the round"), lambda: rounds.begin(self.services, self.fight))
        if self.fight.can_interrupt:
            first = name(self.lineup.sides[0][0])
            yield Option(
                phrase("Resolve: {name} interrupts an action", name=first), self._interrupt
            )

    def _interrupt(self) -> Flow:
        return rounds.begin(self.services, self.fight.interrupting())

    def _changes(self) -> Iterator[Option]:
        lineup, last = self.lineup, self.lineup.last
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
