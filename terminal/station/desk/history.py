"""Undoing anything recent, and overruling a verdict."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from terminal.referee import corrections
from terminal.rules.events import Event
from terminal.rules.fight.rounds import WINS, Result
from terminal.rules.game import Character
from terminal.station.desk.desk import Desk
from terminal.station.flow import Flow, Menu, Option
from terminal.station.views import Line
from terminal.wording import Words, joined, phrase
from terminal.wording.events import describe, name_of, side_names

RECENT = 100


def recent(desk: Desk) -> Flow:
    ledger, now = desk.services.referee.ledger, desk.services.referee.now()
    own = desk.services.referee.journal.terminal
    # This terminal's events from the "future" were written before its clock was set back.
    latest = ledger.events[::-1]
    latest.sort(key=lambda e: e.terminal == own and e.at > now)
    events = (e for e in latest if e.kind in corrections.UNDOABLE and ledger.is_in_force(e))
    options = [Option(_story(desk, e), partial(_page, desk, e)) for e in islice(events, RECENT)]
    return Menu(
        desk, phrase("Which event?") if options else phrase("Nothing has happened yet."), options
    )


def _story(desk: Desk, event: Event) -> Words:
    story = describe(desk.services.game, event, desk.services.referee.ledger)
    return joined((f"{event.at:%H:%M}", story), " ")


def _page(desk: Desk, event: Event) -> Flow:
    referee = desk.services.referee

    def undo(what: Event) -> Flow:
        return desk.done(corrections.undo(referee, what.id))

    round_ = event if event.kind == "round" else referee.ledger.event(event.data.get("round") or "")
    options = [] if event is round_ else [Option(phrase("Undo this"), partial(undo, event))]
    lines = [Line(joined((event.terminal, event.id)), "quiet")]
    if round_:
        options += [
            Option(phrase("Undo the whole round"), partial(undo, round_)),
            *_overrules(desk, round_),
        ]
        lines += [] if event is round_ else [Line(_story(desk, round_))]
    return Menu(desk, _story(desk, event), options, lines)


def _overrules(desk: Desk, round_: Event) -> Iterator[Option]:
    game, sides = desk.services.game, round_.data["sides"]

    def overrule(result: Result, *blows: tuple[Character | None, int]) -> Flow:
        return desk.done(corrections.overrule(desk.services.referee, round_, result, list(blows)))

    def damage(result: Result, winner: int) -> Flow:
        losers = (game.characters.get(f["character"]) for f in sides[1 - winner]["fighters"])
        amounts = dict.fromkeys((game.settings.melee_damage, 1, 2, 3))
        blows = [
            Option(
                joined((phrase("Deal {damage} damage", damage=n), name_of(game, loser.id)), " → "),
                partial(overrule, result, (loser, n)),
            )
            for loser in losers
            if loser
            for n in amounts
        ]
        spare = Option(phrase("No damage"), partial(overrule, result))
        return Menu(desk, phrase("In place of the round's wounds:"), [*blows, spare])

    for winner, result in enumerate(WINS):
        words = phrase("Overrule, victory to: {names}", names=side_names(game, sides[winner]))
        yield Option(words, partial(damage, result, winner))
    yield Option(phrase("Overrule: a draw"), partial(overrule, "draw"))
