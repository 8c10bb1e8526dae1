"""From the codes in one frame to the cards that count as shown."""

from collections.abc import Sequence

from terminal.referee import Referee
from terminal.rules.cards import asks_for_proof
from terminal.rules.game import Game
from terminal.rules.refusal import Refusal
from terminal.station.flow import Scan

_FIGHTER_ORDER = ("badge", "private", "skill", "weapon")


def read_frame(referee: Referee, texts: Sequence[str], *, at_desk: bool) -> list[Scan]:
    scans, refusals = [], []
    for text in texts:
        try:
            scans.append(_read(referee, text, at_desk))
        except Refusal as refusal:
            refusals.append(refusal)
    # A poster's QR code behind a card is no reason to refuse the card.
    if not scans or any(refusal.code != "unknown" for refusal in refusals):
        raise max(refusals, key=lambda refusal: refusal.code != "unknown")
    return _without_worn_badges(referee.game, scans)


def one_fighter(scans: Sequence[Scan]) -> Sequence[Scan]:
    """Several cards at once say nothing about sides, so they must all be one fighter's."""
    if len(scans) == 1:
        return scans
    kinds = [scan.card.kind for scan in scans]
    owners = {scan.card.owner for scan in scans} - {None}
    if len(owners) > 1 or len(set(kinds)) < len(kinds) or not set(kinds) <= set(_FIGHTER_ORDER):
        raise Refusal("several_fighters")
    return sorted(scans, key=lambda scan: _FIGHTER_ORDER.index(scan.card.kind))


def _read(referee: Referee, text: str, at_desk: bool) -> Scan:
    printed = referee.deck.read(text)
    card = referee.cards.stands_for(printed)
    # At the desk a revoked card may be looked at, unless it is a master's or a control card.
    if at_desk and card.kind not in ("master", "control"):
        return Scan(printed, card)
    return Scan(printed, referee.cards.accept(printed))


def _without_worn_badges(game: Game, scans: list[Scan]) -> list[Scan]:
    """A badge beside another card is only being worn, unless that card needs it as its holder."""
    held = [scan for scan in scans if scan.card.kind != "badge"]
    need_a_holder = all(it.card.kind in ("skill", "weapon") and not it.card.owner for it in held)
    return scans if not held or (need_a_holder and not asks_for_proof(game)) else held
