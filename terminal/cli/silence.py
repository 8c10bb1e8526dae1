"""`silence`: say what a long time with no play was."""

from typing import get_args

import click

from terminal.cli.command import subcommand
from terminal.cli.log import report_event
from terminal.cli.session import Session
from terminal.referee.runs import Answer
from terminal.rules.refusal import Refusal
from terminal.wording import phrase
from terminal.wording.runs import silence_span, silence_toll


@subcommand(
    phrase("Show a long silence, or say what it was: a pause, the end of a run, or game time."),
    json=True,
    at=True,
)
@click.argument("answer", required=False, type=click.Choice(get_args(Answer), case_sensitive=False))
def command(session: Session, answer: Answer | None) -> None:
    runs, game = session.referee.runs, session.referee.game
    if answer:
        for event in runs.answer(answer):
            report_event(session, event)
    elif silence := runs.silence():
        facts = {
            "since": game.zone.written(silence.since),
            "until": game.zone.written(silence.until),
            "dying": [who.id for who in silence.dying()],
        }
        how = phrase("Answer with `silence pause`, `silence start` or `silence game`.")
        session.answer(facts, silence_span(game, silence), silence_toll(silence), how)
    else:
        raise Refusal("no_silence")
