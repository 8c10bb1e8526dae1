"""Checking a label, and using a dose (rules 32, 33 and 36)."""

from typing import cast

from terminal.referee.archive import Archive
from terminal.referee.cards import Cards
from terminal.referee.people import People
from terminal.rules.cards import Card
from terminal.rules.drugs import Label, Status, check_label
from terminal.rules.effects import Effect
from terminal.rules.events import Dose
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.records import id_of
from terminal.rules.game import Character, Game
from terminal.rules.permissions import Giving, Taking
from terminal.rules.refusal import Refusal


class Drugs:
    def __init__(self, game: Game, archive: Archive, cards: Cards, people: People) -> None:
        self._game, self._archive, self._cards, self._people = game, archive, cards, people

    def check(self, printed: Card) -> Label:
        try:
            card = self._cards.stands_for(printed)
            if card.kind != "drug":
                return Label("not_a_drug")
            self._cards.accept(printed)
        except Refusal as refusal:
            return Label(cast(Status, refusal.code))
        archive, drug = self._archive, self._game.seems(self._game.drugs[card.subject])
        # Later uses count too: a dose is never usable twice.
        used = len(archive.whole.ledger.uses(card.ref))
        return check_label(drug, used, archive.clock_now(), archive.terminal)

    def expiry_is_in_doubt(self, label: Label) -> bool:
        dated = label.status in ("valid", "expired") and label.drug and label.drug.expires
        return bool(dated) and self._archive.clock_in_doubt

    def use(
        self,
        printed: Card,
        to: Character | None,
        by: Character | None = None,
        during: Fight | None = None,
    ) -> tuple[Label, Dose | None]:
        """The label as it was, and the dose if it was valid. `during` is the fight on screen."""
        with self._archive.locked():
            label, giver = self.check(printed), by or to
            if label.status != "valid" or not label.drug:
                return label, None
            self._people.may(to, Taking(label.drug), during).require()
            self._people.may(giver, Giving(label.drug), during).require()
            return label, self._record(printed, to, giver)

    def use_elsewhere(self, printed: Card, to: Character | None) -> Dose:
        """A dose taken away from the terminal. The master vouches for the place, time and giver."""
        with self._archive.locked():
            status = self.check(printed).status
            if status not in ("valid", "expired", "elsewhere"):
                raise Refusal(status)
            return self._record(printed, to, None)

    def _record(self, printed: Card, to: Character | None, by: Character | None) -> Dose:
        card = self._cards.accept(printed)
        drug = self._game.drugs[card.subject]
        seems = self._game.seems(drug)
        dose = Dose(
            ref=card.ref,
            doses=seems.doses,
            to=id_of(to),
            by=id_of(by),
            effect=Effect.of(drug),
            seems=Effect.of(seems) if drug.looks_like else None,
        )
        return self._archive.record(dose)
