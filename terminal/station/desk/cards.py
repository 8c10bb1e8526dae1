"""Printed things: the truth about one, revoking it, and blanks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from terminal.rules.cards import Card, Kind
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option, Scan
from terminal.station.pages import Menu
from terminal.station.views import Line
from terminal.wording import Words, joined, phrase, say
from terminal.wording.cards import KINDS, card_name, conditions, skill_type
from terminal.wording.drugs import STATUSES, label_lines
from terminal.wording.effects import deeds
from terminal.wording.languages import ENGLISH

IN_PLAY: tuple[Kind, ...] = ("badge", "private", "skill", "weapon", "drug", "blank", "master")


def lost(desk: Desk) -> Flow:
    return pick(desk, phrase("Which card is lost?"), partial(sheet, desk))


def cards_of(desk: Desk, character: str) -> Flow:
    owned = [card for card in desk.referee.deck.cards if _meaning(desk, card).owner == character]
    return _list(desk, phrase("Which card is lost?"), owned, partial(sheet, desk))


def pick(
    desk: Desk, title: Words, then: Callable[[Card], Flow], kinds: Sequence[Kind] = IN_PLAY
) -> Flow:
    """By kind and then from a list, or by showing the card."""
    deck = desk.referee.deck

    def of_kind(kind: Kind) -> Flow:
        return _list(desk, title, [c for c in deck.cards if _meaning(desk, c).kind == kind], then)

    if len(kinds) == 1:
        return of_kind(kinds[0])
    issued = {card.kind for card in deck.cards}
    options = [Option(KINDS[kind], partial(of_kind, kind)) for kind in kinds if kind in issued]
    return Menu(desk, title, options, on_scan=lambda scan: then(scan.printed))


def sheet(desk: Desk, printed: Card) -> Flow:
    referee, card = desk.referee, _meaning(desk, printed)
    revoked = referee.cards.is_revoked(printed)
    options = []
    if card.kind == "blank" and not revoked:
        options += _assignments(desk, printed)
    elif card.kind != "blank":
        replace = partial(ask_for_blank, desk, lambda blank: _assign(desk, blank, printed))
        options.append(Option(phrase("Replace it with a blank label"), replace))
    if not revoked:
        revoke = partial(_revoke, desk, printed)
        options.append(desk.surely(phrase("Revoke it"), revoke, [Line(_title(desk, printed))]))
    lines = []
    if card.kind == "skill":
        skill = referee.game.skills[card.subject]
        power = phrase("power {power}", power=str(skill.power))
        lines = [Line(joined((skill_type(skill), power, *conditions(referee.game, skill)), "; "))]
    if card.kind == "drug":
        label, drug = referee.drugs.check(printed), referee.game.drugs[card.subject]
        lines = [Line(joined((STATUSES[label.status], *label_lines(label)[:1])))]
        if does := deeds(referee.game, drug, for_masters=True):
            lines.append(Line(joined(does)))
        if drug.looks_like:
            seems = phrase("Players see it as: {name}", name=referee.game.seems(drug).name)
            lines.append(Line(seems, "warning"))
    return Menu(desk, _title(desk, printed), options, lines)


def ask_for_blank(desk: Desk, then: Callable[[Card], Flow] | None = None) -> Flow:
    def scanned(scan: Scan) -> Flow:
        desk.referee.cards.check_blank(scan.printed)
        return then(scan.printed) if then else sheet(desk, scan.printed)

    return Menu(desk, phrase("Show a blank label"), [], on_scan=scanned)


def _assignments(desk: Desk, blank: Card) -> list[Option]:
    game, assign = desk.services.game, partial(_assign, desk, blank)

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


def _revoke(desk: Desk, printed: Card) -> Flow:
    return desk.done(desk.referee.cards.revoke(printed))


def _assign(desk: Desk, blank: Card, model: Card) -> Flow:
    """The lost card is withdrawn too: whoever finds it must not be able to use it."""
    return desk.done(desk.referee.cards.assign(blank, model, withdraw=True))


def _list(desk: Desk, title: Words, cards: Sequence[Card], then: Callable[[Card], Flow]) -> Flow:
    def order(card: Card) -> tuple[str, int, str]:
        """By name, with copy 2 before copy 10."""
        return fold(say(_name(desk, card), ENGLISH)), len(card.ref), card.ref

    options = [Option(_title(desk, it), partial(then, it)) for it in sorted(cards, key=order)]
    return Menu(desk, title, options, on_scan=lambda scan: then(scan.printed))


def _name(desk: Desk, printed: Card) -> Words:
    game, card = desk.services.game, _meaning(desk, printed)
    owner = [game.characters[card.owner].name] if card.owner and card.kind == "skill" else []
    kind = [KINDS[card.kind]] if card.kind in ("badge", "private") else []
    return joined((*kind, *owner, card_name(game, card)), ": ")


def _title(desk: Desk, printed: Card) -> Words:
    revoked = [STATUSES["revoked"]] if desk.referee.cards.is_revoked(printed) else []
    return joined((joined((_name(desk, printed), f"({printed.ref})"), " "), *revoked), " · ")


def _meaning(desk: Desk, printed: Card) -> Card:
    with suppress(Refusal):  # assigned to something that has left the tables
        return desk.referee.cards.stands_for(printed)
    return printed
