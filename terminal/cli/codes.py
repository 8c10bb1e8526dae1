"""`codes`: the master's register."""

from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.codes import grouped
from terminal.wording import joined, phrase
from terminal.wording.cards import card_name


@subcommand(phrase("List every card with its code. For masters' eyes only."), json=True)
def command(session: Session) -> None:
    deck = session.folder.deck
    session.keep_ids()
    width = max(len(card.ref) for card in deck.cards)
    for card in deck.cards:
        code, name = deck.code(card.ref), card_name(deck.game, card)
        session.answer(
            {
                "ref": card.ref,
                "kind": card.kind,
                # JSON escapes a master's own text, so it goes out exactly as written.
                "name": name if isinstance(name, str) else session.say(name),
                "code": code,
            },
            joined((grouped(code), card.ref.ljust(width), name), "  "),
        )
