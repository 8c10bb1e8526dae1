"""Times, and clocks that differ, in words."""

from datetime import datetime, timedelta

from terminal.rules.game import Game
from terminal.wording.cards import day
from terminal.wording.phrases import Words, joined, phrase


def clock_time(game: Game, instant: datetime) -> str:
    return f"{game.zone.local(instant):%H:%M}"


def day_and_time(game: Game, instant: datetime) -> Words:
    return joined((day(game.zone.local(instant)), clock_time(game, instant)), " ")


def disagreement(terminal: str, ahead: timedelta) -> Words:
    hours, minutes = divmod(abs(ahead) // timedelta(minutes=1), 60)
    facts = {"name": terminal, "h": hours, "m": minutes}
    if ahead > timedelta():
        gap = phrase("The clock at {name} is at least {h} h {m} min ahead of this one.", **facts)
    else:
        gap = phrase("The clock at {name} is at least {h} h {m} min behind this one.", **facts)
    return phrase("{gap} Set the one that is wrong, and sync again.", gap=gap)
