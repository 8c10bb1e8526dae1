"""`print`: PDFs of the whole deck, or of the named cards."""

from __future__ import annotations

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from terminal.cli.arguments import card_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.codes import grouped
from terminal.wording import counted, joined, phrase

if TYPE_CHECKING:
    from terminal.printing.job import Job


@subcommand(phrase("Make PDFs of every card and label, or of the named cards only."))
@option("--out", metavar="DIR", type=Path, required=True, help=phrase("The folder for the PDFs."))
@option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help=phrase("The paper size. Default: a4."),
)
@option("--rules", is_flag=True, help=phrase("Reprint the rules sheet, not the whole deck."))
@click.argument("names", metavar="[CARD]...", nargs=-1)
def command(session: Session, out: Path, paper: str, rules: bool, names: tuple[str, ...]) -> int:
    from terminal.gamefiles import record_printed
    from terminal.printing import out_folder
    from terminal.printing.job import Job

    folder = session.folder
    job = Job(folder.deck, paper, session.language)
    if names:
        job.add_reprint(out_folder.next_reprint(out), [card_named(session, it) for it in names])
    if rules:
        job.add_rules()
    if not (reprint := rules or bool(names)):
        job.add_deck()

    if job.files:
        out_folder.write_files(out, _render(session, job))
        _list_files(session, job, out)
    if reprint:
        _list_reprinted(session, job, out_folder.outdated(out, folder.fingerprint))
    else:
        for path in out_folder.remove_stale(out, job.files):
            session.report({}, phrase("Removed {path}, left by an earlier print.", path=path))
    _warn(session, job)
    if job.files:
        record_printed(folder, job.cards, session.language, job.sheets)
    return 1 if job.misfits else 0


def _render(session: Session, job: Job) -> dict[str, bytes]:
    from terminal.printing.sheets import Edition

    with click.progressbar(
        length=sum(map(len, job.files.values())),
        label=session.say(phrase("Drawing pages")),
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as bar:
        edition = Edition(session.folder.fingerprint, datetime.now())
        return job.render(edition, lambda: bar.update(1))


def _list_files(session: Session, job: Job, out: Path) -> None:
    from terminal.printing.job import title_of

    for name, pages in job.files.items():
        line = counted(
            "{path}: {title}, {n} page",
            "{path}: {title}, {n} pages",
            len(pages),
            path=out / name,
            title=title_of(name),
        )
        session.report({}, line)


def _list_reprinted(session: Session, job: Job, outdated: list[Path]) -> None:
    """A reprint has no register, so this is what tells a fake from the real thing."""
    for card in job.cards:
        session.report({}, f"  {grouped(session.folder.deck.code(card.ref))}  {card.ref}")
    if outdated:
        files = joined(path.name for path in outdated)
        session.warn(phrase("Made from an earlier version of the game: {files}.", files=files))


def _warn(session: Session, job: Job) -> None:
    if session.folder.public_key:
        session.warn(
            phrase(
                "These cards use the demo's public key, so anyone can forge them. "
                "For a real game, start with `larp-terminal new`."
            )
        )
    for warning in job.warnings:
        session.warn(warning)
    for row, column, message in job.misfits:
        session.warn(joined((session.folder.cell(row, column).words(), message), ": "))
    if job.left_out:
        refs = joined(card.ref for card in job.left_out)
        session.warn(phrase("Not printed: {refs}. Correct the text and print again.", refs=refs))
