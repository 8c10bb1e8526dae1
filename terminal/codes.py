"""Reference <-> 16 digits: a game tag (3), a keyed hash of the reference (12), a check digit.

Printed cards depend on every step here, so none of it may ever change.
"""

import hmac
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from terminal.rules.cards import RESERVED_IDS, Card, Control, issued_cards
from terminal.rules.game import Character, Drug, Game, Skill, Weapon
from terminal.rules.lookalikes import Spellings
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal

LENGTH = 16
TAG_LENGTH = 3
PRIVATE_WORDS = ("private", "личная")

# Damm's quasigroup catches every wrong digit and every swap of two neighbours.
_DAMM = (
    "0317598642",
    "7092154863",
    "4206871359",
    "1750983426",
    "6123045978",
    "3674209581",
    "5869720134",
    "8945362017",
    "9438617205",
    "2581436790",
)


def with_check_digit(digits: str) -> str:
    check = "0"
    for digit in digits:
        check = _DAMM[int(check)][int(digit)]
    return digits + check


def digits_of(text: str) -> str | None:
    """The 16 digits in `text`, which may be grouped as they are printed."""
    digits = re.sub(r"[\s-]", "", text)
    return digits if re.fullmatch(f"[0-9]{{{LENGTH}}}", digits) else None


def grouped(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))


def qr_matrix(text: str) -> list[list[bool]]:
    """The symbol's modules, dark as True, with no quiet zone. A code fits version 1 at level H."""
    import qrcode  # slow to import, and most commands draw nothing

    symbol = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_H, border=0)
    symbol.add_data(text)
    return [[bool(module) for module in row] for row in symbol.get_matrix()]


class Deck:
    """A game's cards and their codes. `printed` holds every reference that was ever printed."""

    def __init__(self, game: Game, key: bytes, printed: Iterable[str] = ()) -> None:
        self.game = game
        self._key = key
        self.cards = tuple(issued_cards(game))
        self._by_ref = {fold(card.ref): card for card in self.cards}
        self.retired = {fold(ref): ref for ref in printed if fold(ref) not in self._by_ref}
        self.tag = self._hash("tag", TAG_LENGTH)
        self.game_id = self._hash("game", 12)

    def code(self, ref: str) -> str:
        return with_check_digit(self.tag + self._card_hash(ref))

    def read(self, text: str) -> Card:
        """The card with this code. A reference is refused, because anyone could print one."""
        code = digits_of(text)
        if code is None:
            raise Refusal("unknown")
        if with_check_digit(code[:-1]) != code:
            raise Refusal("unknown", mistyped=1)
        if not code.startswith(self.tag):
            raise Refusal("foreign")
        refs = self._refs_by_hash.get(code[TAG_LENGTH:-1])
        if not refs:
            raise Refusal("forged")
        return self.find(refs[0])

    def find(self, ref: str) -> Card:
        if card := self._by_ref.get(fold(ref)):
            return card
        if fold(ref) in self.retired:
            raise Refusal("revoked")
        raise Refusal("unknown", ref=ref)

    def bare(self, name: str) -> Card | None:
        """A card of the row with this id or name, whether or not a copy was issued."""
        return self._by_row.get(fold(name))

    @cached_property
    def spellings(self) -> Spellings:
        """Every id and name, and the other words of which references are made."""
        game = self.game
        tables = (game.characters, game.skills, game.weapons, game.drugs)
        rows = (word for table in tables for it in table.values() for word in (it.id, it.name))
        gone = (word for ref in self.retired.values() for word in re.split("/|#.*", ref))
        return Spellings((*rows, *gone, *RESERVED_IDS, *PRIVATE_WORDS, *Control))

    def collisions(self) -> list[list[str]]:
        """Lists of references that share a code. About one game in 800 has any at 50,000 cards."""
        return [refs for refs in self._refs_by_hash.values() if len(refs) > 1]

    @cached_property
    def _by_row(self) -> dict[str, Card]:
        game = self.game
        rows: list[tuple[Character | Skill | Weapon | Drug, Card]] = [
            *((row, Card(row.id, "badge", row.id, row.id)) for row in game.characters.values()),
            *((row, Card(row.id, "skill", row.id)) for row in game.skills.values()),
            *((row, Card(row.id, "weapon", row.id)) for row in game.weapons.values()),
            *((row, Card(row.id, "drug", row.id)) for row in game.drugs.values()),
        ]
        names = Counter(fold(row.name) for row, _ in rows)
        by_name = {fold(row.name): card for row, card in rows if names[fold(row.name)] == 1}
        return by_name | {fold(row.id): card for row, card in rows}

    @cached_property
    def _refs_by_hash(self) -> dict[str, list[str]]:
        refs = defaultdict(list)
        for ref in (*(card.ref for card in self.cards), *self.retired.values()):
            refs[self._card_hash(ref)].append(ref)
        return dict(refs)

    def _card_hash(self, ref: str) -> str:
        return self._hash(f"card:{fold(ref)}", LENGTH - TAG_LENGTH - 1)

    def _hash(self, message: str, length: int) -> str:
        digest = hmac.digest(self._key, message.encode(), "sha256")
        return str(int.from_bytes(digest) % 10**length).zfill(length)
