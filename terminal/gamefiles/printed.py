"""printed.json: what is on paper, so that a later edit can be noticed, and whose each id is."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from terminal.disk import OWNER_ONLY, write_whole
from terminal.gamefiles import limits
from terminal.gamefiles.parse.grid import file_bytes
from terminal.gamefiles.problems import Unreadable
from terminal.rules.game import Game, Language
from terminal.rules.names import fold, folded
from terminal.wording import LANGUAGES, Words, phrase

PRINTED_FILE = "printed.json"
FORMAT = 3
_NO_PRIVATE_CARDS = phrase(
    "This deck was printed without private cards, and players need them to act. "
    "Choose “Print” on the laptop's home screen, or run `print --changed`. "
    'To play with badges alone, write proof = "badge" under [rules] in game.toml.'
)

Entry = TypeVar("Entry")


class Impression(NamedTuple):
    """A card or a sheet as it was last printed."""

    game: str  # the deck's game_id, which shows whether the key has changed
    language: Language
    text: str  # a digest of the printed text
    name: str = ""  # what to look for in a pile, once the row has changed or gone
    envelope: str = ""  # the id of the character in whose envelope it is
    withdrawn: bool = False  # it has left the game, and the master has been told to take it out
    place: str = ""  # a card's file, page and place on the page


@dataclass(frozen=True)
class Record:
    cards: Mapping[str, Impression] = field(default_factory=dict)
    sheets: Mapping[str, Impression] = field(default_factory=dict)
    joinrpg: Mapping[str, int] = field(default_factory=dict)  # the number that each id stays with

    def __or__(self, later: "Record") -> "Record":
        return Record(
            _updated(self.cards, later.cards),
            _updated(self.sheets, later.sheets),
            _updated(self.joinrpg, later.joinrpg),
        )

    @property
    def has_paper(self) -> bool:
        return bool(self.cards or self.sheets)

    def envelopes(self) -> dict[str, str]:
        """For each card that is still in use, whose envelope it is in, or "" for nobody's."""
        return {ref: it.envelope for ref, it in self.cards.items() if not it.withdrawn}


NOTHING_PRINTED = Record()


def read_printed(folder: Path) -> Record:
    try:
        saved = json.loads(file_bytes(folder / PRINTED_FILE))
        if saved["format"] > FORMAT:
            raise Unreadable(
                phrase("A newer larp-terminal wrote printed.json. Update this one to open it.")
            )
        cards = _entries(saved["cards"], saved.get("cards_notes", {}))
        sheets = _entries(saved.get("sheets", {}), saved.get("sheets_notes", {}))
        joinrpg = saved.get("joinrpg", {})
        numbers_are_sound = all(type(it) is int for it in joinrpg.values())
        if numbers_are_sound and all(map(_is_sound, (*cards.values(), *sheets.values()))):
            return Record(cards, sheets, joinrpg)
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
    saved: dict[str, Any] = {"format": FORMAT}
    for part, entries in (("cards", record.cards), ("sheets", record.sheets)):
        saved[part] = {name: entry._asdict() for name, entry in sorted(entries.items())}
    saved["joinrpg"] = dict(sorted(record.joinrpg.items()))
    content = f"{json.dumps(saved, ensure_ascii=False, indent=1)}\n".encode()
    if len(content) > limits.FILE_BYTES:  # the game would never open again
        raise Unreadable(
            phrase("printed.json would grow too large. Use shorter ids, or fewer cards.")
        )
    write_whole(folder / PRINTED_FILE, content, mode=OWNER_ONLY)  # names hold codes' endings


def notices_about(game: Game, printed: Record) -> tuple[Words, ...]:
    """What stops this game from being played with the deck that was printed."""
    on_paper = folded(printed.envelopes())
    has_badges = any(fold(id) in on_paper for id in game.characters)
    has_private_cards = any(fold(f"private/{id}") in on_paper for id in game.characters)
    lacking = game.settings.proof == "private" and has_badges and not has_private_cards
    return (_NO_PRIVATE_CARDS,) if lacking else ()


def _entries(saved: Mapping[str, Any], notes: Mapping[str, Any]) -> dict[str, Impression]:
    """Format 1 kept `name`, `envelope` and `withdrawn` apart, as `notes`, or not at all."""
    return {name: Impression(**it, **notes.get(name, {})) for name, it in saved.items()}


def _is_sound(entry: Impression) -> bool:
    texts = entry.name, entry.envelope, entry.place
    return entry.language in LANGUAGES and all(type(it) is str for it in texts)


def _updated(old: Mapping[str, Entry], new: Mapping[str, Entry]) -> dict[str, Entry]:
    replaced = folded(new)
    return {**{name: it for name, it in old.items() if fold(name) not in replaced}, **new}
