"""Printed things: the truth about one, revoking it, and blanks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from terminal.rules.cards import Card, Kind
from terminal.rules.refusal import Refusal
from terminal.station import corrections
from terminal.station.desk.page import Front
from terminal.station.flow import Flow, Menu, Option, Scan
from terminal.station.views import Line
from terminal.wording import Words, joined, phrase
from terminal.wording.cards import KINDS, card_name
from terminal.wording.drugs import STATUSES, label_lines

IN_PLAY: tuple[Kind, ...] = ("badge", "skill", "weapon", "drug", "blank", "master")


def lost(desk: Front) -> Flow:
    return pick(desk, phrase("Which card is lost?"), partial(sheet, desk))


def cards_of(desk: Front, character: str) -> Flow:
    owned = [
        card for card in desk.post.referee.deck.cards if _meaning(desk, card).owner == character
    ]
    return _list(desk, phrase("Which card is lost?"), owned, partial(sheet, desk))


def pick(
    desk: Front, title: Words, then: Callable[[Card], Flow], kinds: Sequence[Kind] = IN_PLAY
) -> Flow:
    """By kind and then from a list, or by showing the card."""
    deck = desk.post.referee.deck

    def of_kind(kind: Kind) -> Flow:
        return _list(desk, title, [c for c in deck.cards if _meaning(desk, c).kind == kind], then)

    if len(kinds) == 1:
        return of_kind(kinds[0])
    options = [Option(KINDS[kind], partial(of_kind, kind)) for kind in kinds]
    return Menu(desk, title, options, on_scan=lambda scan: then(scan.printed))


def sheet(desk: Front, printed: Card) -> Flow:
    referee, card = desk.post.referee, _meaning(desk, printed)
    revoked = referee.ledger.revoked(printed.ref)
    options = []
    if card.kind == "blank" and not revoked:
        options += _assignments(desk, printed)
    elif card.kind != "blank":
        replace = partial(ask_for_blank, desk, lambda blank: _assign(desk, blank, printed))
        options.append(Option(phrase("Replace it with a blank label"), replace))
    if not revoked:
        options.append(
            Option(phrase("Revoke it"), lambda: desk.done(corrections.revoke(referee, printed)))
        )
    lines = []
    if card.kind == "drug":
        label, drug = referee.check(printed), referee.game.drugs[card.subject]
        lines = [Line(joined((STATUSES[label.status], *label_lines(label)[:1])))]
        if drug.looks_like:
            lines.append(
                Line(
                    phrase("Players see it as: {name}", name=referee.game.seems(drug).name),
                    "warning",
                )
            )
    return Menu(desk, _title(desk, printed), options, lines)


def ask_for_blank(desk: Front, then: Callable[[Card], Flow] | None = None) -> Flow:
    def scanned(scan: Scan) -> Flow:
        corrections.check_blank(desk.post.referee, scan.printed)
        return then(scan.printed) if then else sheet(desk, scan.printed)

    return Menu(desk, phrase("Show a blank label"), [], on_scan=scanned)


def _assignments(desk: Front, blank: Card) -> list[Option]:
    game, assign = desk.post.game, partial(_assign, desk, blank)

    def new(kind: Kind, ids: Sequence[str]) -> Flow:
        return _list(
            desk, phrase("A new copy of what?"), [Card(id_, kind, id_) for id_ in ids], assign
        )

    return [
        Option(phrase("A new dose of a drug"), partial(new, "drug", list(game.drugs))),
        Option(
            phrase("A replacement for a lost card"),
            lambda: pick(desk, phrase("Which card is lost?"), assign),
        ),
        Option(phrase("A new weapon"), partial(new, "weapon", list(game.weapons))),
        Option(phrase("A new skill card"), partial(new, "skill", list(game.skills))),
    ]


def _assign(desk: Front, blank: Card, model: Card) -> Flow:
    """The lost card is withdrawn too: whoever finds it must not be able to use it."""
    return desk.done(corrections.assign(desk.post.referee, blank, model, withdraw=True))


def _list(desk: Front, title: Words, cards: Sequence[Card], then: Callable[[Card], Flow]) -> Flow:
    options = [Option(_title(desk, card), partial(then, card)) for card in cards]
    return Menu(desk, title, options, on_scan=lambda scan: then(scan.printed))


def _title(desk: Front, printed: Card) -> Words:
    game, card = desk.post.game, _meaning(desk, printed)
    owner = [game.characters[card.owner].name] if card.owner and card.kind == "skill" else []
    revoked = [STATUSES["revoked"]] * desk.post.referee.ledger.revoked(printed.ref)
    return joined(
        (joined((*owner, card_name(game, card)), ": "), f"({printed.ref})", *revoked), " "
    )


def _meaning(desk: Front, printed: Card) -> Card:
    with suppress(Refusal):  # assigned to something that has left the tables
        return desk.post.referee.stands_for(printed)
    return printed
