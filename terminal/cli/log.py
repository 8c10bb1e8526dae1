"""`log`: the journal in order."""

from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.rules.events import Event
from terminal.wording import joined, phrase
from terminal.wording.events import describe


@subcommand(phrase("List the journal's events in order."), json=True)
def command(session: Session) -> None:
    events = session.referee.ledger.events
    for event in events:
        tell(session, event)
    if not events and not session.json:
        session.warn(phrase("The journal is empty."))


def tell(session: Session, event: Event) -> None:
    ledger = session.referee.whole_ledger
    undone = not ledger.is_in_force(event)
    at = f"{event.at:%Y-%m-%d %H:%M:%S}"
    story = describe(session.referee.game, event, ledger)
    facts = {"id": event.id, "kind": event.kind, "at": event.at.isoformat()}
    session.answer(
        {**facts, "terminal": event.terminal, "undone": undone, **event.data},
        joined((event.id, at, event.terminal, *[phrase("[undone]")] * undone, story), "  "),
    )
