"""What a printed card stands for, and a master's changes to that."""

from dataclasses import replace

from terminal.codes import Deck
from terminal.referee.viewpoint import Viewpoint
from terminal.rules.cards import NAME_CARDS, Card
from terminal.rules.events import Assignment, Revocation
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal


class Cards:
    def __init__(self, deck: Deck, view: Viewpoint) -> None:
        self._deck, self._view = deck, view

    def accept(self, printed: Card) -> Card:
        """What the card stands for in play, unless it has been withdrawn."""
        if self.is_revoked(printed):
            raise Refusal("revoked")
        return self.stands_for(printed)

    def is_revoked(self, printed: Card) -> bool:
        return bool(self._view.history.index.revocations(printed.ref))

    def stands_for(self, printed: Card) -> Card:
        """The card itself, or what a blank was assigned to."""
        is_blank = printed.kind == "blank"
        assignment = self._view.history.assignment(printed.ref) if is_blank else None
        if assignment is None:
            return printed
        if not assignment.copy_of:
            try:
                return self._deck.find(assignment.ref)
            except Refusal:
                raise Refusal("revoked") from None
        if row := self._deck.bare(assignment.copy_of):
            return replace(row, ref=assignment.ref)
        raise Refusal("revoked")

    def character(self, card: Card) -> Character:
        if card.kind not in NAME_CARDS:
            raise Refusal("not_a_badge")
        return self._deck.game.characters[card.subject]

    def revoke(self, printed: Card) -> Revocation:
        with self._view.locked():
            self.accept(printed)
            if self._masters_cards() == [printed]:
                raise Refusal("last_master_card")
            return self._view.record(Revocation(printed.ref))

    def assign(self, blank: Card, model: Card, *, withdraw: bool = False) -> Assignment:
        """A printed `model` is replaced, and shares its doses. A bare one gets a new copy."""
        with self._view.locked():
            self.check_blank(blank)
            card = self.stands_for(model)
            if card.kind == "blank":
                raise Refusal("blank_model")
            new = card.kind in ("skill", "weapon", "drug") and card.ref == card.subject
            ref = blank.ref if new else card.ref
            assignment = Assignment(
                blank=blank.ref,
                ref=ref,
                copy_of=card.subject if ref.startswith("blank#") else None,
                revokes=model.ref if withdraw and not new else None,
            )
            return self._view.record(assignment)

    def check_blank(self, blank: Card) -> None:
        if blank.kind != "blank":
            raise Refusal("not_a_blank")
        if self._view.whole.assignment(blank.ref):
            raise Refusal("already_assigned", ref=blank.ref)
        self.accept(blank)

    def _masters_cards(self) -> list[Card]:
        def opens_desk(card: Card) -> bool:
            try:
                return self.accept(card).kind == "master"
            except Refusal:
                return False

        return [it for it in self._deck.cards if it.kind in ("blank", "master") and opens_desk(it)]
