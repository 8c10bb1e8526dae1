"""`report`: the debrief, as a page or a table."""

from pathlib import Path

from terminal.cli.arguments import amount
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.disk import write_whole
from terminal.wording import UserError, cause_of, counted, phrase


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
    from terminal.gamefiles import would_read
    from terminal.printing.debrief import GameSummary, csv_report, html_report

    write = {".html": html_report, ".htm": html_report, ".csv": csv_report}.get(out.suffix.lower())
    if write is None:
        raise session.wrong_usage(phrase("--out must end in .html or .csv."))
    if would_read(session.folder.path, out):
        message = phrase("The game would read {path} as a table. Choose another name.", path=out)
        raise UserError("in_the_way", message)

    referee = session.referee
    runs, gaps = referee.runs, [*referee.warnings, *session.journal.losses]
    number = run or runs.number()
    played = runs.numbered(number)
    summary = GameSummary(
        referee.log.ending_of(played), gaps, number if played.start or played.ends else None
    )
    for gap in session.journal.losses:
        session.warn(gap)
    content = write(summary, session.language)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        write_whole(out, content)
    except OSError as error:
        message = phrase(
            "Cannot save the debrief as {path}: {cause}.", path=out, cause=cause_of(error)
        )
        raise UserError("disk", message) from error
    done = counted(
        "{path}: the debrief of {n} event",
        "{path}: the debrief of {n} events",
        len(summary.events),
        path=out,
    )
    session.report({}, done)
