"""`report`: the debrief, as a page or a table."""

from pathlib import Path
from typing import TYPE_CHECKING

from terminal.cli.arguments import amount
from terminal.cli.command import option, subcommand
from terminal.cli.saving import save_for_master
from terminal.cli.session import Session
from terminal.wording import counted, phrase
from terminal.wording.runs import silence_is_open

if TYPE_CHECKING:
    from terminal.printing.debrief import GameSummary


@subcommand(phrase("Write the debrief of the game from the journal."))
@option(
    "--out",
    metavar="FILE",
    type=Path,
    required=True,
    help=phrase("The file to write: .html or .csv."),
)
@option("--run", metavar="N", type=amount(1), help=phrase("Which run. Default: the present one."))
def command(session: Session, out: Path, run: int | None) -> None:
    if out.suffix.lower() not in (".html", ".htm", ".csv"):
        raise session.wrong_usage(phrase("--out must end in .html or .csv."))
    save_debrief(session, out, summary_of(session, run))


def summary_of(session: Session, run: int | None) -> "GameSummary":
    from terminal.printing.debrief import GameSummary

    referee = session.referee
    runs, gaps = referee.runs, [*referee.warnings, *session.journal.losses]
    number = run or runs.number()
    played = runs.numbered(number)
    if number == runs.number() and (silence := runs.silence()):
        gaps.append(silence_is_open(referee.game, silence))
        session.warn(gaps[-1])
    summary = GameSummary(
        referee.log.ending_of(played), gaps, number if played.start or played.ends else None
    )
    for gap in session.journal.losses:
        session.warn(gap)
    return summary


def save_debrief(session: Session, out: Path, summary: "GameSummary") -> None:
    from terminal.printing.debrief import csv_report, html_report

    write = csv_report if out.suffix.lower() == ".csv" else html_report
    save_for_master(session, out, write(summary, session.language))
    done = counted(
        "{path}: the debrief of {n} event",
        "{path}: the debrief of {n} events",
        len(summary.events),
        path=out,
    )
    session.report({}, done)
