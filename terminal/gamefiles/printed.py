"""printed.json: what is on paper, so that a later edit can be noticed."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from terminal.codes import Deck
from terminal.disk import write_whole
from terminal.gamefiles.grid import file_bytes
from terminal.gamefiles.problems import Place, Problems, Unreadable
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.rules.names import fold
from terminal.wording import LANGUAGES, Words, joined, phrase

PRINTED_FILE = "printed.json"
FORMAT = 1
_REFS_SHOWN = 30


class Impression(NamedTuple):
    """One card as it was last printed."""

    game: str  # tells one key from another
    language: Language
    text: str  # a digest


def read_printed(folder: Path) -> dict[str, Impression]:
    try:
        record = json.loads(file_bytes(folder / PRINTED_FILE))
        if record["format"] > FORMAT:
            raise Unreadable(
                phrase("A newer larp-terminal wrote printed.json. Update this one to open it.")
            )
        printed = {ref: Impression(**entry) for ref, entry in record["cards"].items()}
        if all(entry.language in LANGUAGES for entry in printed.values()):
            return printed
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise Unreadable(
        phrase(
            "The record of printed cards is damaged. Restore printed.json from a backup, or move "
            "it away: the cards will work, but edits to those printed so far will go unnoticed."
        )
    )


def add_printed(folder: Path, deck: Deck, cards: Iterable[Card], language: Language) -> None:
    fresh = {card.ref: _impression(deck, card, language) for card in cards}
    replaced = set(map(fold, fresh))
    kept = {ref: entry for ref, entry in read_printed(folder).items() if fold(ref) not in replaced}
    entries = {ref: entry._asdict() for ref, entry in sorted((kept | fresh).items())}
    content = json.dumps({"format": FORMAT, "cards": entries}, ensure_ascii=False, indent=1)
    write_whole(folder / PRINTED_FILE, f"{content}\n".encode())


def compare_with_paper(deck: Deck, printed: Mapping[str, Impression], problems: Problems) -> None:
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


def _impression(deck: Deck, card: Card, language: Language) -> Impression:
    from terminal.wording.faces import face_text

    digest = hashlib.sha256(face_text(deck.game, card, language).encode()).hexdigest()
    return Impression(deck.game_id, language, digest[:16])


def _listed(refs: list[str]) -> Words:
    refs = sorted(refs, key=lambda ref: (len(ref), ref))  # #2 before #10
    return joined(refs[:_REFS_SHOWN] + ["…"] * (len(refs) > _REFS_SHOWN))
