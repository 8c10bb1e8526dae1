"""`skill`: use a non-combat skill."""

from dataclasses import replace

import click

from terminal.cli.arguments import card_named, character_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.cli.status import facts_of, lines_of
from terminal.rules.game import Drug
from terminal.rules.refusal import Refusal
from terminal.wording import Words, phrase
from terminal.wording.drugs import ON_WORD
from terminal.wording.events import describe


@subcommand(phrase("Use a non-combat skill."), json=True, at=True)
@click.argument("card")
@option("--to", metavar="CARD", help=phrase("A badge, or a label to identify. Default: its user."))
@option("--by", metavar="BADGE", help=phrase("Who uses a card that has no owner."))
@option(
    "--elsewhere",
    is_flag=True,
    help=phrase("Take the user's word that `target` is met, by news from another terminal."),
)
@option("--with", "weapon", metavar="WEAPON", help=phrase("The weapon in its user's hand."))
@option("--no", is_flag=True, help=phrase("Answer no to the card's question."))
def command(
    session: Session,
    card: str,
    to: str | None,
    by: str | None,
    elsewhere: bool,
    weapon: str | None,
    no: bool,
) -> None:
    referee = session.referee
    attempt = referee.skills.attempt(
        referee.cards.accept(card_named(session, card, bare=True)),
        referee.cards.accept(card_named(session, to)) if to else None,
        character_named(session, by) if by else None,
    )
    held = referee.cards.accept(card_named(session, weapon, bare=True)) if weapon else None
    if held and held.kind != "weapon":
        raise Refusal("not_a_weapon", ref=weapon)
    in_hand = referee.game.weapons[held.subject] if held else None
    attempt = replace(attempt, weapon=in_hand, answer=not no)
    used = referee.skills.use(attempt, on_word=elsewhere)
    if not used.event:
        allowed = phrase("It may be used. With no effect and no limit, it is not recorded.")
        session.answer({"used": True, "event": None, "reveals": None}, allowed)
        return
    lines: list[Words] = [describe(referee.game, used.event)]
    lines += [ON_WORD] if used.event.provided else []
    reveals: dict[str, object] | None = None
    if isinstance(used.reveals, Drug):
        reveals = {"drug": used.reveals.id}
        lines.append(phrase("It really is: {drug}", drug=used.reveals.name))
    elif used.reveals:
        reveals = facts_of(session, used.reveals)
        lines += lines_of(used.reveals)
    lines.append(phrase("Recorded as {id}.", id=used.event.id))
    session.report({"used": True, "event": used.event.id, "reveals": reveals}, *lines)
