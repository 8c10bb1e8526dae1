"""Edits, pauses, silences and disputes, as a master reads them."""

from collections.abc import Sequence
from dataclasses import replace

from terminal.rules.entries import Entry
from terminal.rules.game import Game
from terminal.rules.history.silences import Silence
from terminal.wording.clocks import day_and_time
from terminal.wording.events import describe_entry
from terminal.wording.phrases import Words, counted, joined, phrase

BEHIND = phrase(
    "This terminal's tables are behind: they were edited on another. Load the newer game here."
)
PAUSED = phrase("The game is paused.")
NO_PLAY = phrase("The game is paused: no fights, shots, doses or skills.")
_DISPUTES = {
    "ruling": phrase("Masters disagree: {what}. Undo the ruling that is wrong."),
    "blank": phrase("One blank was assigned twice: {what}. The first holds until it is undone."),
    "pause": phrase(
        "There was play during a pause: {what}. It stands. Undo the pause if it is wrong."
    ),
    "start": phrase("A new run took in earlier play: {what}. Undo the start if it is wrong."),
    "edit": phrase(
        "An edit of an older copy of the tables took back another edit: {what}. "
        "Make both changes in one copy, and load it on every terminal."
    ),
}
_NAMED = 3


def describe_dispute(game: Game, about: str, entries: Sequence[Entry]) -> Words:
    told: list[Words] = [
        phrase(
            "{story} ({terminal}, {time}, {id})",
            story=describe_entry(game, it),
            terminal=it.event.terminal,
            time=day_and_time(game, it.date),
            id=it.event.id,
        )
        for it in entries[:_NAMED]
    ]
    if more := len(entries[_NAMED:]):
        told.append(counted("and {n} more event", "and {n} more events", more))
    return replace(_DISPUTES[about], values={"what": joined(told, "; ")})


def silence_span(game: Game, silence: Silence) -> Words:
    return phrase(
        "Nothing was played from {since} to {until}.",
        since=day_and_time(game, silence.since),
        until=day_and_time(game, silence.until),
    )


def silence_toll(silence: Silence) -> Words:
    if names := [silence.snapshot.body(who).sheet.name for who in silence.dying()]:
        return phrase("If it was game time, these die in it: {names}.", names=joined(names))
    return phrase("If it was game time, nobody dies in it, but effects run their course.")


def silence_is_open(game: Game, silence: Silence) -> Words:
    advice = phrase(
        "It counts as game time until you say what it was, at the desk or with the command "
        "“silence”."
    )
    return joined((silence_span(game, silence), advice), " ")
