"""Text that will not fit its card, found without printing.

Only wordy cards are laid out, so that `check` needs no ReportLab for an ordinary game.
"""

import re
from collections.abc import Iterator

from terminal.codes import Deck
from terminal.printing.misfit import Misfit
from terminal.rules.cards import Card
from terminal.rules.game import Language
from terminal.wording import say
from terminal.wording.faces import face, face_text
from terminal.wording.sheets import CHECKLIST, sheet_text

# Lengths, in letters, that fit with room to spare, even in capitals.
SAFE_NAME, SAFE_POWER, SAFE_LABEL, SAFE_CARD = 40, 5, 200, 450
_MARK = re.compile("[\u0300-\u036f]")  # a text with one has its lines further apart


def misfits(deck: Deck, language: Language) -> list[Misfit]:
    wordy = [card for card in _one_a_row(deck) if _is_wordy(deck, card, language)]
    if not wordy:
        return []
    from terminal.printing.job import Job

    job = Job(deck, "a4", language)
    for start in range(0, len(wordy), 500):  # each batch replaces the last, to spare memory
        job.add_reprint("", wordy[start : start + 500])
    return job.misfits


def _one_a_row(deck: Deck) -> Iterator[Card]:
    """One card for each row: the one whose owner has the longest name, and so the least room."""
    names = {it.id: len(it.name) for it in deck.game.characters.values()}
    cards = sorted(deck.cards, key=lambda card: names.get(card.owner or "", 0))
    yield from {(card.kind, card.subject): card for card in cards}.values()


def _is_wordy(deck: Deck, card: Card, language: Language) -> bool:
    game = deck.game
    it = face(game, card)
    names = (say(name, language) for name in (it.name, it.footer))
    if max(map(len, names)) > SAFE_NAME or len(it.power) > SAFE_POWER:
        return True
    if card.kind == "badge":
        text = sheet_text(deck, CHECKLIST + card.subject, language)
    else:
        text = face_text(game, card, language)
    return len(text) > (SAFE_LABEL if card.kind == "drug" else SAFE_CARD) or bool(
        _MARK.search(text)
    )
