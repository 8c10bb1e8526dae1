"""`clock`: this terminal's time."""

import re
from datetime import datetime, timedelta

import click

from terminal.cli.command import subcommand
from terminal.cli.session import Session
from terminal.gamefiles import parse_day_and_time
from terminal.referee.timekeeper import nearest, typed_time
from terminal.rules.lookalikes import mended
from terminal.rules.names import fold
from terminal.rules.refusal import Refusal
from terminal.wording import UserError, joined, phrase, phrase_in, say
from terminal.wording.clocks import disagreement
from terminal.wording.languages import LANGUAGES
from terminal.wording.refusals import user_error

_NOW = phrase_in("clock", "now")

_FAR = timedelta(hours=12)  # a time with no date cannot put this right


@subcommand(
    phrase(
        "Show or set this terminal's clock. "
        "TIME is “2027-03-06 19:30”, “19:30” for the nearest such time, or “now” for the system's."
    ),
    json=True,
)
@click.argument("words", nargs=-1, metavar="[TIME]")
def command(session: Session, words: tuple[str, ...]) -> None:
    clock, text = session.referee.clock, " ".join(words).strip()
    was = clock.now()
    if not words:
        time = was
    elif fold(mended(text)) in (say(_NOW, language) for language in LANGUAGES):
        time = clock.set_to_system_time().at
    else:
        time = clock.set(_time(session, text)).at
    zone = session.folder.game.zone
    shown = f"{zone.local(time):%Y-%m-%d %H:%M:%S}"
    line = phrase("{time}, confirmed", time=shown)
    if not clock.confirmed:
        line = phrase("{time}, unconfirmed. Set it with `clock TIME`.", time=shown)
    tell = session.report if words else session.answer
    tell({"time": zone.written(time), "confirmed": clock.confirmed}, line)
    if abs(time - was) >= _FAR:
        moved = phrase(
            "It read {was}. If this is a slip, set it again, with the date.",
            was=f"{was:%Y-%m-%d %H:%M:%S}",
        )
        session.warn(moved)
    for other in clock.disagreements():
        session.warn(disagreement(*other))
    if words:
        session.warn_of_silence()


def _time(session: Session, text: str) -> datetime:
    now, zone = session.referee.clock.now(), session.folder.game.zone
    try:
        if len(re.findall("[0-9]+", text)) > 2 and not re.fullmatch("[0-9:]+", text):  # has a date
            return nearest([parse_day_and_time(text)], now, zone)
        return typed_time(text, now, zone)
    except (Refusal, UserError) as error:
        if error.code == "wrong_year":
            raise
        raise session.wrong_usage(joined(("TIME", user_error(error).message), ": ")) from None
