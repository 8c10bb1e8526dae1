"""The home screen's chore with a Pi's card."""

from terminal.cli.home.errand import Errand
from terminal.upkeep.pi_card import find_cards, find_files, prepare_card
from terminal.wording import UserError, Words, phrase

_TURNS = {
    0: phrase("Not turned: right for most displays"),
    90: phrase("Turned a quarter to the right"),
    180: phrase("Upside down"),
    270: phrase("Turned a quarter to the left"),
}


def prepare_pi(errand: Errand) -> None:
    dialogue, cards = errand.dialogue, find_cards()
    options = [(str(it.folder), it) for it in cards]
    card = dialogue.choose(phrase("Which Pi's card?"), options) if cards[1:] else cards[0]
    dialogue.tell(phrase("There is a Pi's card in {path}.", path=card.folder))
    if card.report:
        dialogue.tell(card.report)
    if card.obstacle:
        raise UserError("wrong_card", card.obstacle)
    session = errand.session()
    session.warn_of_edits()
    game, files = session.folder, find_files()
    question = phrase("What is this terminal called? Give each its own name, such as “bar”.")
    name = dialogue.type_in(question, card.name or "")
    turns: list[tuple[Words, int | None]] = [(label, it) for it, label in _TURNS.items()]
    if card.turn is not None or not card.is_new:
        turns.insert(0, (phrase("As before"), None))
    turn = dialogue.choose(phrase("How should the Pi show its picture?"), turns)
    dialogue.tell(*prepare_card(card, game, name, files, dialogue.progress, turn=turn))
