"""`sync`: merge the journal with a stick, both ways."""

from pathlib import Path

import click

from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.journal import UnfinishedSync, sync
from terminal.rules.events import Start
from terminal.rules.history.history import Conflict
from terminal.rules.zones import Zone
from terminal.upkeep.sticks.mounting import is_stick
from terminal.wording import Words, joined, phrase
from terminal.wording.clocks import disagreement
from terminal.wording.events import describe_conflict, describe_doubt


@subcommand(phrase("Merge the journal both ways with a folder, usually a USB stick."), json=True)
@click.argument("folder", metavar="DIR", type=Path)
def command(session: Session, folder: Path) -> int:
    session.expects_a_journal = session.tells_of_tables = False
    journal, fingerprint = session.journal, session.folder.fingerprint
    journal.announce(fingerprint)
    damage, starts = len(journal.warnings), sum(isinstance(it, Start) for it in journal.events)
    try:
        result, unfinished = sync(journal, folder, is_stick=is_stick), None
    except UnfinishedSync as error:
        result, unfinished = error.result, error
    log, peers = session.referee.log, session.referee.other_terminals()
    conflicts, doubts = log.conflicts(), log.remembered_doubts()
    disputes = log.disputes() if session.json else []  # the text has them among its concerns
    differing = [peer.name for peer in peers if peer.fingerprint != fingerprint]
    facts = {
        "received": result.received,
        "sent": result.sent,
        "conflicts": [_conflict(journal.zone, conflict) for conflict in conflicts],
        "doubts": [{"event": it.event.id, "reason": it.reason} for it in doubts],
        "disputes": [[event.id for event in it.events] for it in disputes],
        "tables": differing,
        "rejected": [{"file": file, "message": session.say(why)} for file, why in result.rejected],
    }
    lines: list[Words] = [
        phrase("Events received: {got}. Sent: {sent}.", got=result.received, sent=result.sent),
        *(phrase("{file} is not taken: {why}.", file=f, why=why) for f, why in result.rejected),
        *(describe_conflict(session.folder.game, conflict) for conflict in conflicts),
        *(joined((it.event.id, describe_doubt(session.folder.game, it)), "  ") for it in doubts),
        *(
            phrase("Terminal {name} has other game files than this one.", name=it)
            for it in differing
        ),
        *(() if session.json else session.referee.concerns()),
    ]
    if sum(isinstance(it, Start) for it in journal.events) > starts:
        number = session.referee.runs.number()
        lines.append(phrase("A run was begun on another terminal. This is run {n}.", n=number))
    if clocks := session.referee.clock.disagreements():
        facts["clocks"] = [
            {"terminal": it.terminal, "ahead": round(it.ahead.total_seconds())} for it in clocks
        ]
        lines += (disagreement(*it) for it in clocks)
    if (restored := damage - len(journal.warnings)) > 0:
        lines.append(
            phrase(
                "Damaged journal files restored: {count}. Anything newer than their copies is "
                "lost: compare `log` with what happened.",
                count=restored,
            )
        )
    if unfinished:
        facts |= {"refused": unfinished.code, "message": session.say(unfinished.message)}
        lines.append(unfinished.message)
    if session.json:
        session.warn_of_tables()
    session.report(facts, *lines)
    return 1 if unfinished else 0


def _conflict(zone: Zone, conflict: Conflict) -> dict[str, object]:
    uses = [
        {
            "id": use.id,
            "to": use.to,
            "by": use.by,
            "terminal": use.terminal,
            "at": zone.written(date),
        }
        for date, use in conflict.uses
    ]
    return {"ref": conflict.ref, "doses": conflict.doses, "uses": uses}
