"""How the game differs from what is on paper, and how to repack the envelopes."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from terminal.codes import Deck
from terminal.gamefiles.printed import Impression, Record, read_printed, write_printed
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.rules.names import fold
from terminal.wording import Words, joined, packing, say
from terminal.wording.faces import face_text
from terminal.wording.packing import Packing, Reason, Step
from terminal.wording.sheets import (
    CHECKLIST,
    REGISTER,
    RULES,
    code_ending,
    name_on_paper,
    sheet_text,
    sheets_of,
)

_SHEETS = {RULES: packing.RULES_SHEET, REGISTER: packing.REGISTER}


class PaperChange(NamedTuple):
    """A card or sheet that differs from its printed copy, or has none."""

    key: str  # a card's reference or a sheet's name
    is_sheet: bool
    reason: Reason
    old: Impression | None  # None if it is new
    new: Impression | None  # None if it is gone

    @property
    def needs_printing(self) -> bool:
        return self.reason not in ("gone", "moved")


def changes_since(printed: Record, deck: Deck, language: Language) -> list[PaperChange]:
    sheets = sheets_of(deck.game)
    return [
        *_compare(printed.sheets, {name: name for name in sheets}, deck, language, is_sheet=True),
        *_compare(printed.cards, {it.ref: it for it in deck.cards}, deck, language, is_sheet=False),
    ]


def settled(changes: Iterable[PaperChange]) -> Record:
    """The record's entries once the master has been told what to take out and what to move."""
    cards: dict[str, Impression] = {}
    sheets: dict[str, Impression] = {}
    for key, is_sheet, reason, old, new in changes:
        if old and reason in ("gone", "moved"):
            entry = new._replace(place=old.place) if new else old._replace(withdrawn=True)
            (sheets if is_sheet else cards)[key] = entry
    return Record(cards, sheets)


def packing_lists(changes: Sequence[PaperChange], deck: Deck, printed: Record) -> list[Packing]:
    """What to take out and put in, envelope by envelope, and then outside the envelopes."""
    names = {fold(it.envelope): it.name for it in printed.sheets.values() if it.envelope}
    names |= {fold(it.id): it.name for it in deck.game.characters.values()}
    out: dict[str, list[Step]] = defaultdict(list)
    into: dict[str, list[Step]] = defaultdict(list)
    for change in changes:
        ref = "" if change.is_sheet else change.key
        if old := change.old:
            envelope = old.envelope or _owner_in(change)
            names.setdefault(fold(envelope), envelope)
            out[fold(envelope)].append(Step(_name(change, old, deck), change.reason, ref))
        if new := change.new:
            into[fold(new.envelope)].append(Step(_name(change, new, deck), change.reason, ref))
    places = sorted({*out, *into}, key=lambda it: (not it, fold(names.get(it, ""))))
    return [Packing(names.get(it, ""), out[it], into[it]) for it in places]


def add_printed(
    folder: Path,
    deck: Deck,
    places: Mapping[Card, str],
    sheets: Iterable[str],
    language: Language,
    settled: Record,
) -> None:
    fresh = Record(
        {it.ref: impression(deck, it, language)._replace(place=at) for it, at in places.items()},
        {sheet: impression(deck, sheet, language) for sheet in sheets},
    )
    write_printed(folder, read_printed(folder) | settled | fresh)


def impression(deck: Deck, piece: Card | str, language: Language) -> Impression:
    """What printing this card, or the sheet of this name, would put on paper now."""
    game = deck.game
    if isinstance(piece, Card):
        text, name = face_text(game, piece, language), say(name_on_paper(deck, piece), language)
        envelope = piece.owner or game.envelopes.holder(piece.ref)
    else:
        text = sheet_text(deck, piece, language)
        envelope = _holder_of(piece)
        name = game.characters[envelope].name if envelope else ""
    digest = hashlib.sha256(text.encode()).hexdigest()[:16]
    return Impression(deck.game_id, language, digest, name, envelope)


def _compare(
    printed: Mapping[str, Impression],
    pieces: Mapping[str, Card | str],
    deck: Deck,
    language: Language,
    *,
    is_sheet: bool,
) -> Iterator[PaperChange]:
    on_paper = {fold(key): (key, entry) for key, entry in printed.items() if not entry.withdrawn}
    for key, piece in pieces.items():
        _, old = on_paper.pop(fold(key), (key, None))
        now = impression(deck, piece, old.language if old else language)
        if reason := _reason(old, now, key, is_sheet=is_sheet):
            yield PaperChange(key, is_sheet, reason, old, now)
    for key, old in on_paper.values():
        yield PaperChange(key, is_sheet, "gone", old, None)


def _reason(old: Impression | None, now: Impression, key: str, *, is_sheet: bool) -> Reason | None:
    if not old:
        return "new"
    if old.game != now.game and not is_sheet:
        return "foreign"
    if old.text != now.text:
        return "stale"
    is_item = "#" in key  # nothing else can change hands and keep its reference
    return "moved" if is_item and fold(old.envelope) != fold(now.envelope) else None


def _holder_of(sheet: str) -> str:
    return sheet.removeprefix(CHECKLIST) if sheet.startswith(CHECKLIST) else ""


def _owner_in(change: PaperChange) -> str:
    """Release 1.0 noted no envelopes, but its references start with the owner."""
    if change.is_sheet:
        return _holder_of(change.key)
    first = change.key.partition("/")[0]
    return "" if "#" in change.key or first in ("control", "master") else first


def _name(change: PaperChange, entry: Impression, deck: Deck) -> Words:
    if change.is_sheet:
        return _SHEETS.get(change.key, packing.CHECKLIST)
    # Release 1.0 noted no names either.
    return (
        entry.name
        or (change.new and change.new.name)
        or joined((change.key, code_ending(deck, change.key)), " ")
    )
