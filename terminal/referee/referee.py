"""The referee, in parts. Whoever holds one needs neither the journal nor the rules."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime

from terminal.codes import Deck
from terminal.journal import Journal, Peer
from terminal.referee.cards import Cards
from terminal.referee.drugs import Drugs
from terminal.referee.fights import Fights
from terminal.referee.log import Log
from terminal.referee.people import People
from terminal.referee.shots import Shots
from terminal.referee.skills import Skills
from terminal.referee.timekeeper import Timekeeper
from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Reset
from terminal.rules.fight.fights import OpenFights
from terminal.wording import Words


class Referee:
    """With a `stated` time, the referee rules as of then and leaves later events out."""

    def __init__(self, deck: Deck, journal: Journal, stated: datetime | None = None) -> None:
        self._journal = journal
        self._view = Viewpoint(journal, stated)
        self._open_fights = OpenFights()
        self.terminal = journal.terminal
        self.clock = Timekeeper(journal, deck.game.zone)
        self._take_up(deck)

    def with_deck(self, deck: Deck) -> Referee:
        """The same game in another language's edition."""
        other = copy(self)
        other._take_up(deck)
        return other

    @property
    def warnings(self) -> Sequence[Words]:
        """What is wrong with the journal."""
        return self._journal.warnings

    def other_terminals(self) -> list[Peer]:
        return [
            replace(it, last_heard=self.game.zone.instant(it.last_heard))
            for it in self._journal.peers()
            if not it.is_self
        ]

    def refresh(self) -> None:
        """Take in what other processes have recorded."""
        self._journal.refresh()

    def start_afresh(self) -> None:
        self._view.record(Reset())
        self._open_fights.end_all()

    def _take_up(self, deck: Deck) -> None:
        self.deck, self.game = deck, deck.game
        self.cards = Cards(deck, self._view)
        self.people = People(deck.game, self._view, self._open_fights)
        self.fights = Fights(deck.game, self._view, self.people, self._open_fights)
        self.shots = Shots(deck.game, self._view, self.people)
        self.drugs = Drugs(deck.game, self._view, self.cards, self.people)
        self.skills = Skills(deck.game, self._view, self.cards, self.people)
        self.log = Log(deck.game, self._view)
