"""Checking a label, and using a dose (rules 32, 33 and 36)."""

from dataclasses import dataclass
from typing import cast

from msgspec.structs import replace

from terminal.referee.cards import Cards
from terminal.referee.people import People
from terminal.referee.viewpoint import Viewpoint
from terminal.rules.cards import Card
from terminal.rules.drugs import Label, Status, check_label, too_late
from terminal.rules.events import Dose
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.records import id_of
from terminal.rules.game import Character, Drug, Game
from terminal.rules.permissions import Giving, Taking, together
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.proof import Dosing


@dataclass(frozen=True)
class UsedLabel:
    label: Label  # as it was before
    dose: Dose | None = None
    overdose: bool = False


class Drugs:
    def __init__(self, game: Game, view: Viewpoint, cards: Cards, people: People) -> None:
        self._game, self._view, self._cards, self._people = game, view, cards, people

    def check(self, printed: Card) -> Label:
        try:
            card = self._cards.stands_for(printed)
            if card.kind != "drug":
                return Label("not_a_drug")
            self._cards.accept(printed)
        except Refusal as refusal:
            return Label(cast(Status, refusal.code))
        view, drug = self._view, self._game.seems(self._game.drugs[card.subject])
        # Later uses count too: a dose is never usable twice in one run.
        used = len([*view.all_of_run().in_run(view.whole.index.uses(card.ref))])
        ends = drug.expires and too_late(drug.expires, self._game.zone, view.snapshot().began)
        return check_label(drug, used, bool(ends and view.clock_now() >= ends), view.terminal)

    def expiry_is_in_doubt(self, label: Label) -> bool:
        dated = label.status in ("valid", "expired") and label.drug and label.drug.expires
        return bool(dated) and self._view.clock_in_doubt

    def looks_like_an_overdose(self, drug: Drug, to: Character) -> bool:
        """Going only by what the taker believes that they took."""
        return self._people.state(to).believed_body.overdoses_on(self._game.effect(drug))

    def use(
        self, printed: Card, dosing: Dosing, during: Fight | None = None, *, on_word: bool = False
    ) -> UsedLabel:
        """Gives a dose if the label is valid. `during` is the fight on screen."""
        to, giver = dosing.to, dosing.by or dosing.to
        with self._view.playing():
            label = self.check(printed)
            if label.status != "valid" or not label.drug:
                return UsedLabel(label)
            provided = together(
                self._people.may(to, Taking(label.drug, to == giver), during),
                self._people.may(giver, Giving(label.drug, to == giver), during),
            ).require_or_word(self._game, label.drug if to else None, on_word)
            dose = self._dose(printed, to, giver)
            # Only to its taker, and if it is so or seems so: its absence would expose a fake.
            overdose = (
                to is not None
                and to == giver
                and not provided
                and label.drug.otherwise is None
                and (
                    self._people.state(to).body.overdoses_on(dose.effect)
                    or self.looks_like_an_overdose(label.drug, to)
                )
            )
            dose = replace(
                dose, provided=provided, confirmed_by=dose.by if dosing.confirmed else None
            )
            return UsedLabel(label, self._view.record(dose), overdose)

    def use_away(self, printed: Card, to: Character | None) -> Dose:
        """A dose taken away from the terminal. The master vouches for the place, time and giver."""
        with self._view.locked():
            status = self.check(printed).status
            if status not in ("valid", "expired", "elsewhere"):
                raise Refusal(status)
            return self._view.record(self._dose(printed, to, None))

    def _dose(self, printed: Card, to: Character | None, by: Character | None) -> Dose:
        card = self._cards.accept(printed)
        drug = self._game.drugs[card.subject]
        seems = self._game.seems(drug)
        return Dose(
            ref=card.ref,
            doses=seems.doses,
            to=id_of(to),
            by=id_of(by),
            effect=self._game.effect(drug),
            seems=self._game.effect(seems) if drug.looks_like else None,
        )
