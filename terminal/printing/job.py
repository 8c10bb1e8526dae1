"""One run of `print`: which files there are, what is on their pages and what went wrong."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from terminal.codes import Deck
from terminal.printing import camera_sheet, packing_list, register, rules_sheet
from terminal.printing.artwork import Artwork
from terminal.printing.cards import FOOTER, NAME, POWER, card_artwork, checklists
from terminal.printing.labels import blank_artwork, label_artwork
from terminal.printing.misfit import Misfit
from terminal.printing.sheets import PAPERS, Edition, Page, Piece, paginate, render
from terminal.printing.typeset import DoesNotFit
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.rules.names import fold
from terminal.wording import Words, joined, phrase, phrase_in, say
from terminal.wording.excerpt import excerpt
from terminal.wording.faces import face
from terminal.wording.packing import Packing
from terminal.wording.sheets import CHECKLIST, REGISTER, RULES

TITLES = {
    "characters.pdf": phrase("Badges and personal cards"),
    "cards.pdf": phrase("Weapons and cards with no owner"),
    "labels.pdf": phrase("Drug labels and blanks"),
    "controls.pdf": phrase("Control cards and the master's card"),
    "rules.pdf": rules_sheet.HEADING,
    "test-sheet.pdf": camera_sheet.HEADING,
    "master-register.pdf": register.HEADING,
}
REPRINT, CHANGES = "reprint", "changes"  # the two series of numbered files
_SERIES = {REPRINT: phrase_in("file", "Reprint"), CHANGES: packing_list.HEADING}
_TITLE_IN_MARGIN = 30  # characters


class Job:
    """Lay out with the `add_` methods, then `render`."""

    def __init__(self, deck: Deck, paper: str, language: Language) -> None:
        self._deck, self._game, self._language = deck, deck.game, language
        self._paper = PAPERS[paper]
        self.files: dict[str, list[Page]] = {}
        self.sheets: list[str] = []  # the pages with no code, named as in printed.json
        self.left_out: list[Card] = []
        self.misfits: list[Misfit] = []
        self._noted: set[str] = set()

    @property
    def cards(self) -> list[Card]:
        return list(self.places)

    @property
    def places(self) -> dict[Card, str]:
        """Each card's file, page and place. Of two, the one in the earlier file."""
        places: dict[Card, str] = {}
        for name, pages in self.files.items():
            for number, page in enumerate(pages, 1):
                for place, piece in enumerate(page.pieces, 1):
                    if piece.card:
                        places.setdefault(piece.card, f"{name}, {number}, {place}")
        return places

    def add_deck(self) -> None:
        pieces: dict[str, list[Piece]] = {name: [] for name in TITLES}
        for card in self._in_order(self._deck.cards):
            pieces[_file_of(card)] += self._pieces(card)
        for name, found in pieces.items():
            self._add(name, paginate(found, self._paper))
        self.add_rules()
        self.add_register({})
        self._add_uncut("test-sheet.pdf", lambda: [camera_sheet.camera_artwork(self._language)])

    def add_register(self, earlier: Mapping[str, str]) -> None:
        """Call it once the cards are laid out. `earlier` has the places of others, by reference."""
        deck, now = self._deck, self.places
        before = {fold(ref): place for ref, place in earlier.items()}
        by_file = sorted(self._in_order(deck.cards), key=lambda it: [*TITLES].index(_file_of(it)))
        places = {card: now.get(card) or before.get(fold(card.ref), "") for card in by_file}
        if self._add_uncut(
            "master-register.pdf",
            lambda: register.register_artwork(deck, places, self._paper, self._language),
        ):
            self.sheets.append(REGISTER)

    def add_rules(self, name: str = "rules.pdf") -> None:
        game, paper, language = self._game, self._paper, self._language
        if self._add_uncut(name, lambda: rules_sheet.rules_artwork(game, paper, language)):
            self.sheets.append(RULES)

    def add_reprint(self, name: str, cards: Iterable[Card]) -> None:
        pieces = (piece for card in self._in_order(cards) for piece in self._pieces(card))
        self._add(name, paginate(pieces, self._paper))

    def add_changes(self, name: str, cards: Iterable[Card], sheets: Collection[str]) -> None:
        """Exactly these cards and sheets: here a badge does not bring its checklist."""
        wanted, pieces = set(cards), list[Piece]()
        for card in self._in_order(self._deck.cards):
            if card.kind == "badge" and CHECKLIST + card.subject in sheets:
                pieces += self._checklist(card)
            if card in wanted:
                pieces += self._card(card)
        self._add(name, paginate(pieces, self._paper))
        if RULES in sheets:
            self.add_rules(name)

    def add_packing_list(self, name: str, notes: Sequence[Words], lists: Sequence[Packing]) -> None:
        """Put it before the file's other pages."""
        others = self.files.pop(name, [])
        self._add_uncut(
            name, lambda: packing_list.list_artwork(notes, lists, self._paper, self._language)
        )
        self._add(name, others)

    def render(self, edition: Edition, page_done: Callable[[], None]) -> dict[str, bytes]:
        game = excerpt(self._game.title, _TITLE_IN_MARGIN)
        return {
            name: render(
                pages,
                self._paper,
                joined(filter(None, [game, title_of(name)]), " · "),
                edition,
                self._language,
                page_done,
            )
            for name, pages in self.files.items()
        }

    def _add(self, name: str, pages: Iterable[Page]) -> None:
        if found := list(pages):
            self.files.setdefault(name, []).extend(found)

    def _add_uncut(self, name: str, compose: Callable[[], Iterable[Artwork]]) -> bool:
        pages = [Page([Piece(art)], cut=False) for art in self._composed(name, None, compose)]
        self._add(name, pages)
        return bool(pages)

    def _in_order(self, cards: Iterable[Card]) -> list[Card]:
        """The cards in printing order, without repeats.

        Labels are sorted by the drug that they seem to be, then by code, so that a label's position
        does not give away a fake.
        """
        rows = {drug: row for row, drug in enumerate(self._game.drugs)}

        def place(card: Card) -> tuple[int, str]:
            if card.kind == "drug":
                seems = self._game.seems(self._game.drugs[card.subject])
                return rows[seems.id], self._deck.code(card.ref)
            return len(rows) if card.kind == "blank" else -1, ""

        return sorted(dict.fromkeys(cards), key=place)

    def _pieces(self, card: Card) -> Iterator[Piece]:
        if card.kind == "badge":
            yield from self._checklist(card)
        yield from self._card(card)

    def _card(self, card: Card) -> Iterator[Piece]:
        found = self._composed(self._row_of(card) or card.ref, card, lambda: [self._artwork(card)])
        if not found:
            self.left_out.append(card)
        yield from (Piece(art, card, self._deck.code(card.ref)) for art in found)

    def _row_of(self, card: Card) -> str:
        """The row to edit, which for a disguised drug is the one that it imitates."""
        if card.kind == "drug":
            return self._game.seems(self._game.drugs[card.subject]).id
        return card.subject

    def _artwork(self, card: Card) -> Artwork:
        if card.kind == "blank":
            return blank_artwork(self._language)
        if card.kind == "drug":
            form = self._game.seems(self._game.drugs[card.subject]).form
            return label_artwork(form, face(self._game, card), self._language)
        return card_artwork(self._game, card, face(self._game, card), self._language)

    def _checklist(self, badge: Card) -> Iterator[Piece]:
        character = self._game.characters[badge.subject]
        what = phrase("Checklist of {character}", character=character.id)
        slips = self._composed(
            what, badge, lambda: checklists(self._deck, character, self._language)
        )
        if slips:
            self.sheets.append(CHECKLIST + character.id)
        return map(Piece, slips)

    def _composed(
        self, what: Words, card: Card | None, compose: Callable[[], Iterable[Artwork]]
    ) -> Sequence[Artwork]:
        """The artwork, or none if its text does not fit. That fault is noted."""
        try:
            return list(compose())
        except DoesNotFit as failure:
            message = phrase(
                "{card}: “{field}” does not fit even in the smallest type. Shorten it.",
                card=what,
                field=failure.field,
            )
            misfit = Misfit(*self._cell_behind(card, failure.field), message)
            if repr(misfit) not in self._noted:  # every copy of a card fails in the same way
                self._noted.add(repr(misfit))
                self.misfits.append(misfit)
            return []

    def _cell_behind(self, card: Card | None, field: str) -> tuple[str, str | None]:
        columns = {say(NAME, self._language): "name", say(POWER, self._language): "power"}
        if card and field != say(FOOTER, self._language):
            return self._row_of(card), columns.get(field)
        return (
            (card.owner, "name") if card and card.kind == "skill" and card.owner else ("", "title")
        )


def title_of(name: str) -> Words:
    return TITLES.get(name) or _SERIES[name.removesuffix(".pdf").partition("-")[0]]


def _file_of(card: Card) -> str:
    if card.owner:
        return "characters.pdf"
    if card.kind in ("drug", "blank"):
        return "labels.pdf"
    return "controls.pdf" if card.kind in ("control", "master") else "cards.pdf"
