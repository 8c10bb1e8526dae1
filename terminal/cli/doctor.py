"""`doctor`: the check before the doors open."""

from terminal.cli.command import option, subcommand
from terminal.cli.run import run_kiosk
from terminal.cli.session import Session
from terminal.scanner import Scanner
from terminal.upkeep.doctor import examine, examine_machine, game_problems
from terminal.wording import Finding, UserError, Words, joined, phrase

_MARKS = {"ok": "[ok]", "warning": "[! ]", "error": "[XX]"}


@subcommand(phrase("Check this terminal before the game. Exits with 1 on an error."), json=True)
@option("--camera", metavar="SOURCE", default="auto", help=phrase("The camera, as for `run`."))
@option(
    "--setup",
    is_flag=True,
    help=phrase("Open the screen for setting up the camera, in place of the checks."),
)
def command(session: Session, camera: str, setup: bool) -> int:
    if setup:
        return run_kiosk(session, camera, setup=True)
    scanner = Scanner(camera, on_cards=lambda _: None)
    scanner.start()
    try:
        findings = _examine(session, scanner)
    finally:
        scanner.stop()
    for finding in findings:
        lines: list[Words] = [joined((_MARKS[finding.level], finding.message), " ")]
        if finding.fix:
            lines.append(joined(("     ->", finding.fix), " "))
        fix = finding.fix and session.say(finding.fix)
        facts = {"level": finding.level, "message": session.say(finding.message), "fix": fix}
        session.answer(facts, *lines)
    if not session.json:
        session.answer({}, phrase("To aim and focus the camera: larp-terminal doctor --setup"))
    return int(any(finding.level == "error" for finding in findings))


def _examine(session: Session, scanner: Scanner) -> list[Finding]:
    """A game or a journal that will not open is a finding too, and the rest is still checked."""
    try:
        folder = session.folder
    except UserError:
        if session.game is None:
            raise
        return [*examine_machine(scanner), *game_problems(session.game)]
    try:
        journal = session.journal
    except UserError as error:
        fix = phrase("Keep that folder as it is, and choose another with --data.")
        return [*examine_machine(scanner), Finding("error", error.message, fix)]
    return examine(folder, journal, scanner, session.referee.concerns())
