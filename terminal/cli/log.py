"""`log`: the journal in order."""

from datetime import datetime

import msgspec

from terminal.cli.arguments import amount
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.rules.entries import Entry
from terminal.rules.events import Event, kind_of
from terminal.rules.zones import Zone
from terminal.wording import Words, joined, phrase
from terminal.wording.events import describe_entry

_BOOKKEEPING = (
    "serial",
    "boot",
    "uptime",
    "dated",
    "date",
    "place",
    "home",
    "first",
    "silent",
    "news",
    "fought",
)


@subcommand(phrase("List the journal's events in order."), json=True)
@option("--run", metavar="N", type=amount(1), help=phrase("Only this run. The first is 1."))
def command(session: Session, run: int | None) -> None:
    entries = session.referee.log.entries(session.referee.runs.numbered(run) if run else None)
    for entry in entries:
        session.answer(_facts(session.folder.game.zone, entry), _line(session, entry))
    if not entries and not session.json:
        session.warn(phrase("The journal is empty."))


def report_event(session: Session, event: Event, *more: Words) -> None:
    entry = session.referee.log.entry(event)
    session.report(_facts(session.folder.game.zone, entry), _line(session, entry), *more)


def _facts(zone: Zone, entry: Entry) -> dict[str, object]:
    event = entry.event
    facts: dict[str, object] = {
        "id": event.id,
        "kind": kind_of(event),
        "at": zone.written(event.at),
        "terminal": event.terminal,
        "undone": not entry.in_force,
    }
    if entry.date != event.at.replace(microsecond=0):
        facts["corrected"] = zone.written(entry.date)
    for key, value in msgspec.to_builtins(event, builtin_types=[datetime]).items():
        if key not in (*facts, *_BOOKKEEPING):
            facts[key] = zone.written(value) if isinstance(value, datetime) else value
    return facts


def _line(session: Session, entry: Entry) -> Words:
    event = entry.event
    undone = [] if entry.in_force else [phrase("[undone]")]
    if entry.in_force and entry.replaced_by:
        undone = [phrase("[overruled by {id}]", id=entry.replaced_by.id)]
    story = describe_entry(session.referee.game, entry)
    return joined(
        (
            event.id,
            f"{session.folder.game.zone.local(entry.date):%Y-%m-%d %H:%M:%S}",
            event.terminal,
            *undone,
            story,
        ),
        "  ",
    )
