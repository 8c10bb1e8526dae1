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
from terminal.referee.histories import Histories
from terminal.referee.log import Log
from terminal.referee.news import News
from terminal.referee.people import People
from terminal.referee.runs import Runs
from terminal.referee.shots import Shots
from terminal.referee.skills import Skills
from terminal.referee.timekeeper import Timekeeper
from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Reset
from terminal.rules.fight.fights import OpenFights
from terminal.rules.history.disputes import Dispute
from terminal.rules.refusal import Refusal
from terminal.wording import Words
from terminal.wording.refusals import user_error
from terminal.wording.runs import BEHIND, describe_dispute, silence_is_open


class Referee:
    """With a `stated` time, the referee rules as of then and leaves later events out."""

    def __init__(self, deck: Deck, journal: Journal, stated: datetime | None = None) -> None:
        self._journal = journal
        self._histories = Histories(journal, stated)
        self._open_fights = OpenFights()
        self.terminal = journal.terminal
        self._take_up(deck)

    def with_deck(self, deck: Deck) -> Referee:
        """The same journal with other tables."""
        other = copy(self)
        other._take_up(deck)
        return other

    @property
    def warnings(self) -> Sequence[Words]:
        """What is wrong with the journal."""
        return self._journal.warnings

    @property
    def is_behind(self) -> bool:
        return self._view.is_behind

    def require_rows(self) -> None:
        """Rule 51: refuses tables that lack a row which the run still needs."""
        self._view.require_rows()

    def take_up_tables(self) -> None:
        self._view.take_up_tables()

    def table_troubles(self) -> list[Words]:
        try:
            self.require_rows()
        except Refusal as refusal:
            return [user_error(refusal).message]
        # Neither copy is then the newer one, and loading either would lose an edit.
        taken_back = [*map(self._in_words, self.log.edit_disputes())]
        return taken_back or ([BEHIND] if self.is_behind else [])

    def concerns(self) -> list[Words]:
        """What a master must look into, beside doubts and the journal's `warnings`."""
        silence = self.runs.silence()
        unanswered = [silence_is_open(self.game, silence)] if silence else []
        return [*self.table_troubles(), *unanswered, *self.journal_troubles()]

    def journal_troubles(self) -> list[Words]:
        disputes = (it for it in self.log.disputes() if it.about != "edit")
        return [*self._journal.losses, *map(self._in_words, disputes)]

    def _in_words(self, dispute: Dispute) -> Words:
        return describe_dispute(self.game, dispute.about, [*map(self.log.entry, dispute.events)])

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
        self._view = Viewpoint(deck.game, self._histories)
        self.clock = Timekeeper(self._journal, deck.game.zone, self._view.take_up_tables)
        self.runs = Runs(self._view, self._open_fights)
        self.news = News(self._view)
        self.cards = Cards(deck, self._view)
        self.people = People(deck.game, self._view, self._open_fights)
        self.fights = Fights(deck.game, self._view, self.people, self._open_fights)
        self.shots = Shots(deck.game, self._view, self.people)
        self.drugs = Drugs(deck.game, self._view, self.cards, self.people)
        self.skills = Skills(deck.game, self._view, self.cards, self.people)
        self.log = Log(deck.game, self._view)
