"""The home screen's chores with a USB stick, and the debrief that it brings."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from terminal.cli.home.errand import Errand
from terminal.cli.report import save_debrief, summary_of
from terminal.upkeep.pi_card.finding import BOOT_LABEL
from terminal.upkeep.sticks.loading import copy_onto, keys_on
from terminal.upkeep.sticks.mounting import NO_STICK, find_sticks, mounted
from terminal.upkeep.sticks.syncing import holds_journal, sync_with
from terminal.upkeep.sticks.usb import Stick
from terminal.wording import Finding, UserError, joined, phrase

DEBRIEF_FOLDER = "debrief"
_PI_VOLUMES = (BOOT_LABEL, "rootfs")  # in a USB reader, a Pi's card looks like two sticks


def prepare_stick(errand: Errand) -> None:
    dialogue, session = errand.dialogue, errand.session()
    game = session.folder
    takes_the_game = dialogue.choose(
        phrase("What is the stick for?"),
        [
            (phrase("To carry results between terminals"), False),
            (phrase("To load this game, or its edits, on a terminal"), True),
        ],
    )
    if takes_the_game:
        session.warn_of_edits()
    with _chosen_stick(errand) as (stick, top):
        if takes_the_game:
            copy_onto(top, game)
            dialogue.tell(
                phrase(
                    "The game is on the stick. At each terminal, plug it in, show the master's "
                    "card, pick “This terminal”, and load the game."
                ),
                Finding("warning", phrase("This stick holds the game's key. Keep it on you.")),
            )
        elif games := keys_on(top):
            message = phrase(
                "This stick holds a game, in {folders}, and whoever carried it could forge cards. "
                "Use another stick, or format this one.",
                folders=joined(map(str, games)),
            )
            raise UserError("in_the_way", message)
        else:
            faults = [it for it in sync_with(session.journal, stick, top) if it.level != "ok"]
            ready = phrase("The stick is ready. It will sync by itself in this game's terminals.")
            dialogue.tell(*faults or [Finding("ok", ready)])


def read_stick(errand: Errand) -> None:
    journal = errand.session().journal
    with _chosen_stick(errand) as (stick, top):
        if not holds_journal(journal, top):
            message = phrase(
                "This stick holds no results of this game. "
                "Choose “Prepare a stick”, then plug it into each terminal."
            )
            raise UserError("no_journal", message)
        errand.dialogue.tell(*sync_with(journal, stick, top))
    open_debrief(errand)


def open_debrief(errand: Errand) -> None:
    session = errand.session()
    if not session.journal.events:
        message = phrase("This laptop knows of no play yet. Read a stick from the terminals first.")
        raise UserError("no_journal", message)
    run = session.referee.runs.number()
    if run > 1:
        runs = [(phrase("Run {n}", n=n), n) for n in range(run, 0, -1)]
        run = errand.dialogue.choose(phrase("Which run?"), runs)
    page = errand.game / DEBRIEF_FOLDER / f"run-{run}.html"
    summary = summary_of(session, run)
    save_debrief(session, page, summary)
    errand.open(page)
    # Last, because Windows refuses to replace a table that is open in Excel.
    save_debrief(session, page.with_suffix(".csv"), summary)


@contextmanager
def _chosen_stick(errand: Errand) -> Iterator[tuple[Stick, Path]]:
    """Even a lone stick is asked about: it may be a backup drive that was left plugged in."""
    found = [it for it in find_sticks() if it.name.lower() not in _PI_VOLUMES]
    if not found:
        raise UserError("no_stick", NO_STICK)
    sticks = [(f"{it.name}  ({it.folder or it.device})", it) for it in found]
    stick = errand.dialogue.choose(phrase("Which stick?"), sticks)
    release: list[Finding] = []
    try:
        with mounted(stick, release, in_use=errand.game) as top:
            yield stick, top
    finally:
        errand.dialogue.tell(*release)
