"""`drug`: check a label, or use a dose."""

from typing import cast, get_args

import click

from terminal.cli.arguments import card_named, character_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.rules.drugs import Label, Status
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.proof import Dosing
from terminal.wording import Words, phrase
from terminal.wording.drugs import ON_WORD, UNCONFIRMED, label_lines, label_title
from terminal.wording.refusals import user_error


@subcommand(phrase("Check a drug label, or use a dose if it is valid."), json=True, at=True)
@click.argument("card")
@option("--use", is_flag=True, help=phrase("Use one dose."))
@option("--to", metavar="BADGE", help=phrase("Who gets the dose."))
@option("--by", metavar="BADGE", help=phrase("Who gives it. Default: whoever gets it."))
@option(
    "--elsewhere",
    is_flag=True,
    help=phrase("Take the user's word that `target` is met, by news from another terminal."),
)
def command(
    session: Session, card: str, use: bool, to: str | None, by: str | None, elsewhere: bool
) -> None:
    if (to or by) and not use:
        raise session.wrong_usage(phrase("--to and --by need --use."))
    if elsewhere and not use:
        raise session.wrong_usage(phrase("--elsewhere needs --use."))
    referee = session.referee
    try:
        printed = card_named(session, card)
    except Refusal as refusal:
        # A drug with several labels is not an unknown one.
        if refusal.code not in get_args(Status) or ("copy" in refusal.facts and not session.json):
            raise
        _answer(session, Label(cast(Status, refusal.code)), None, user_error(refusal).message)
        return
    if not use:
        _answer(session, referee.drugs.check(printed), None)
        return
    taker, giver = (character_named(session, text) if text else None for text in (to, by))
    used = referee.drugs.use(printed, Dosing(taker, giver), on_word=elsewhere)
    label, dose = used.label, used.dose
    if dose:
        label = Label(label.status, label.drug, (label.doses_left or 1) - 1)
        recorded = phrase("One dose is used. Recorded as {id}.", id=dose.id)
        _answer(session, label, dose.id, *([ON_WORD] if dose.provided else []), recorded)
    else:
        _answer(session, label, None, phrase("Nothing is used."))


def _answer(session: Session, label: Label, event: str | None, *more: Words) -> None:
    name = label.drug.name if label.drug else None
    facts = {"status": label.status, "name": name, "doses_left": label.doses_left}
    doubt = [UNCONFIRMED] if session.referee.drugs.expiry_is_in_doubt(label) else []
    tell = session.report if event else session.answer
    tell(
        facts | {"used": bool(event)} | ({"event": event} if event else {}),
        *(label_title(label), *label_lines(label), *doubt, *more),
    )
