"""The cards that someone with no camera or printer can hold up to the decoder."""

from collections.abc import Iterator
from typing import NamedTuple

from terminal.codes import TAG_LENGTH, Deck, with_check_digit
from terminal.rules.cards import NAME_CARDS, Card
from terminal.wording import Words, joined, phrase
from terminal.wording.cards import KINDS, card_name

BOOK_EXAMPLE = ("nikita/wrestling", "artur/brawl", "arseny/boxing", "artem/sambo")
"""First in the demo, and in this order, so that the first four cards are the rulebook's own example."""


class Item(NamedTuple):
    group: Words
    label: Words
    text: str


def tray_of(deck: Deck) -> list[Item]:
    game = deck.game

    def item(group: Words, card: Card) -> Item:
        name = card_name(game, card)
        if card.kind == "skill" and card.owner:
            name = joined((game.characters[card.owner].name, name), ": ")
        elif card.kind in NAME_CARDS:
            name = joined((name, KINDS[card.kind]), ": ")
        elif card.kind == "drug" and (drug := game.drugs[card.subject]).looks_like:
            name = phrase("{name} (a fake)", name=game.seems(drug).name)
        elif "#" in card.ref:
            name = joined((name, card.ref.rpartition("#")[2]), " #")
        return Item(group, name, deck.code(card.ref))

    first = BOOK_EXAMPLE if game.is_built_in else ()
    example = [card for ref in first for card in deck.cards if card.ref == ref]
    items = [item(phrase("The book's example"), card) for card in example]
    for kind in ("skill", "weapon", "drug", "private", "badge", "master", "blank", "control"):
        items += [item(KINDS[kind], c) for c in deck.cards if c.kind == kind and c not in example]
    return items + [Item(phrase("Bad codes"), label, text) for label, text in _bad_codes(deck)]


def _bad_codes(deck: Deck) -> Iterator[tuple[Words, str]]:
    for ref in list(deck.retired.values())[:1]:
        yield phrase("A withdrawn label"), deck.code(ref)
    forged = deck.code("/never issued")
    other_tag = str((int(deck.tag) + 1) % 10**TAG_LENGTH).zfill(TAG_LENGTH)
    yield phrase("A forgery"), forged
    yield phrase("Another game's card"), with_check_digit(other_tag + forged[TAG_LENGTH:-1])
    yield phrase("A stranger's QR code"), "Table 4: two teas"
