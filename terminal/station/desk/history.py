"""Undoing anything recent, and overruling a verdict."""

from collections.abc import Iterator
from functools import partial

from terminal.rules.entries import Entry
from terminal.rules.events import WINS, Event, Result, Round
from terminal.rules.game import Character
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Option
from terminal.station.pages import Menu
from terminal.station.views import Line
from terminal.wording import Words, joined, phrase
from terminal.wording.clocks import clock_time
from terminal.wording.events import describe_entry, side_names
from terminal.wording.verdicts import secret_faults

RECENT = 100


def recent(desk: Desk) -> Flow:
    entries = desk.referee.log.undoable(RECENT)
    options = [Option(_story(desk, entry), partial(_page, desk, entry)) for entry in entries]
    return Menu(
        desk, phrase("Which event?") if options else phrase("Nothing has happened yet."), options
    )


def _story(desk: Desk, entry: Entry) -> Words:
    return joined(
        (clock_time(desk.referee.game, entry.date), describe_entry(desk.referee.game, entry)), " "
    )


def _page(desk: Desk, entry: Entry) -> Flow:
    event, round_, log = entry.event, entry.round, desk.referee.log

    def undo(what: Event) -> Flow:
        return desk.done(log.undo(what.id))

    options = []
    if desk.has_changed or entry.undoes:
        # First, so that one Enter too many never takes back what the master has just done.
        options.append(Option(phrase("Leave it as it is"), desk.afresh))
    if entry.undoes and not entry.restores:
        options.append(Option(phrase("Restore it"), partial(undo, event)))
    elif event is not round_:
        options.append(Option(phrase("Undo this"), partial(undo, event)))
    lines = [Line(joined((event.terminal, event.id)), "quiet")]
    if round_:
        options.append(Option(phrase("Undo the whole round"), partial(undo, round_)))
        options += _overrules(desk, round_)
    if round_ and event is not round_:
        lines.append(Line(_story(desk, log.entry(round_))))
    for fighter in (it for side in (round_.sides if round_ else ()) for it in side.fighters):
        lines += (Line(why, "warning") for why in secret_faults(desk.referee.game, fighter))
    return Menu(desk, _story(desk, entry), options, lines)


def _overrules(desk: Desk, round_: Round) -> Iterator[Option]:
    game, log = desk.referee.game, desk.referee.log

    def overrule(result: Result, hit: Character | None = None, damage: int = 0) -> Flow:
        return desk.done(log.overrule(round_.id, result, hit, damage))

    def ask_damage(result: Result) -> Flow:
        blows = [
            Option(
                joined((phrase("Deal {damage} damage", damage=damage), loser.name), " → "),
                partial(overrule, result, loser, damage),
            )
            for loser in filter(None, log.losers(round_, result))
            for damage in dict.fromkeys((game.settings.melee_damage, 1, 2, 3))
        ]
        spare = Option(phrase("No damage"), partial(overrule, result))
        return Menu(desk, phrase("In place of the round's wounds:"), [*blows, spare])

    for result, side in zip(WINS, round_.sides, strict=True):
        words = phrase("Overrule, victory to: {names}", names=side_names(game, side))
        yield Option(words, partial(ask_damage, result))
    yield Option(phrase("Overrule: a draw"), partial(overrule, "draw"))
