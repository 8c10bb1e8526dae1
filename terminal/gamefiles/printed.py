"""printed.json: what is on paper, so that a later edit can be noticed."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from terminal.codes import Deck
from terminal.disk import write_whole
from terminal.gamefiles.parse.grid import file_bytes
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.rules.names import fold, folded
from terminal.wording import LANGUAGES, Words, joined, phrase
from terminal.wording.faces import face_text
from terminal.wording.sheets import CHECKLIST, RULES, sheet_text

PRINTED_FILE = "printed.json"
FORMAT = 1
_REFS_SHOWN = 30


class Impression(NamedTuple):
    """A card or a sheet as it was last printed."""

    game: str  # the deck's game_id, which shows whether the key has changed
    language: Language
    text: str  # a digest of the printed text


@dataclass(frozen=True)
class Record:
    cards: Mapping[str, Impression] = field(default_factory=dict)
    sheets: Mapping[str, Impression] = field(default_factory=dict)

    def __or__(self, later: "Record") -> "Record":
        return Record(_updated(self.cards, later.cards), _updated(self.sheets, later.sheets))


NOTHING_PRINTED = Record()


def read_printed(folder: Path) -> Record:
    try:
        saved = json.loads(file_bytes(folder / PRINTED_FILE))
        if saved["format"] > FORMAT:
            raise Unreadable(
                phrase("A newer larp-terminal wrote printed.json. Update this one to open it.")
            )
        cards, sheets = (
            {name: Impression(**entry) for name, entry in part.items()}
            for part in (saved["cards"], saved.get("sheets", {}))
        )
        if all(entry.language in LANGUAGES for entry in (*cards.values(), *sheets.values())):
            return Record(cards, sheets)
    except FileNotFoundError:
        return NOTHING_PRINTED
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise Unreadable(
        phrase(
            "The record of printed cards is damaged. Restore printed.json from a backup, or move "
            "it away: the cards will work, but edits to those printed so far will go unnoticed."
        )
    )


def write_printed(folder: Path, record: Record) -> None:
    parts = {
        part: {name: entry._asdict() for name, entry in sorted(entries.items())}
        for part, entries in vars(record).items()
    }
    content = json.dumps({"format": FORMAT, **parts}, ensure_ascii=False, indent=1)
    write_whole(folder / PRINTED_FILE, f"{content}\n".encode())


def add_printed(
    folder: Path, deck: Deck, cards: Iterable[Card], sheets: Iterable[str], language: Language
) -> None:
    fresh = Record(
        {card.ref: _impression(deck, card, language) for card in cards},
        {sheet: _impression(deck, sheet, language) for sheet in sheets},
    )
    write_printed(folder, read_printed(folder) | fresh)


def compare_with_paper(deck: Deck, printed: Record, problems: Problems) -> None:
    _compare_cards(deck, printed.cards, problems)
    _compare_sheets(deck, printed.sheets, problems)


def _compare_cards(deck: Deck, printed: Mapping[str, Impression], problems: Problems) -> None:
    """One warning for each row that changed, however many cards it has."""
    gone, stale, foreign = defaultdict(list), defaultdict(list), []
    for ref, entry in printed.items():
        if fold(ref) in deck.retired:
            gone[ref.rpartition("/")[2].partition("#")[0]].append(ref)
        elif entry.game != deck.game_id:
            foreign.append(ref)
        elif entry != _impression(deck, card := deck.find(ref), entry.language):
            stale[card.subject if card.kind != "control" else card.kind].append(card.ref)
    place = Place(PRINTED_FILE)
    for refs in gone.values():
        message = phrase(
            "Printed, but no longer in the game: {refs}. Such a card now reads as revoked. "
            "If that is a mistake, restore its id, its owner or the number of copies.",
            refs=_listed(refs),
        )
        problems.warn(place, message)
    for refs in stale.values():
        message = phrase(
            "The printed text is out of date: {refs}. The codes still work. "
            "To reprint, name these cards after `print --out DIR`.",
            refs=_listed(refs),
        )
        problems.warn(place, message)
    if foreign:
        message = phrase(
            "Printed with another secret.key, so this game cannot read them: {refs}. "
            "Restore that key, or print them again.",
            refs=_listed(foreign),
        )
        problems.warn(place, message)


def _compare_sheets(deck: Deck, printed: Mapping[str, Impression], problems: Problems) -> None:
    entries = {fold(sheet): entry for sheet, entry in printed.items()}

    def is_stale(sheet: str) -> bool:
        entry = entries.get(fold(sheet))
        return entry is not None and entry.text != _impression(deck, sheet, entry.language).text

    if stale := [id for id in deck.game.characters if is_stale(CHECKLIST + id)]:
        message = phrase(
            "The envelope's checklist is out of date: {refs}. "
            "To reprint it with the badge, name the character after `print --out DIR`.",
            refs=_listed(stale),
        )
        problems.warn(Place(PRINTED_FILE), message)
    if is_stale(RULES):
        message = phrase("The rules sheet is out of date. Reprint it: `print --out DIR --rules`.")
        problems.warn(Place(PRINTED_FILE), message)


def _impression(deck: Deck, piece: Card | str, language: Language) -> Impression:
    if isinstance(piece, Card):
        text = face_text(deck.game, piece, language)
    else:
        text = sheet_text(deck.game, piece, language)
    return Impression(deck.game_id, language, hashlib.sha256(text.encode()).hexdigest()[:16])


def _updated(old: Mapping[str, Impression], new: Mapping[str, Impression]) -> dict[str, Impression]:
    replaced = folded(new)
    return {**{name: it for name, it in old.items() if fold(name) not in replaced}, **new}


def _listed(refs: list[str]) -> Words:
    refs = sorted(refs, key=lambda ref: (len(ref), ref))  # #2 before #10
    return joined(refs if len(refs) <= _REFS_SHOWN else [*refs[:_REFS_SHOWN], "…"])
