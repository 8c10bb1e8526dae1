"""What the screen says of a line-up. Nothing here tells one skill card from another."""

from collections.abc import Iterable, Iterator, Sequence

from terminal.rules.cards import Card
from terminal.rules.fight.draft import Draft
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.lineup import Lineup
from terminal.station.views import FighterView, Line
from terminal.wording import joined, phrase
from terminal.wording.lineups import item_name
from terminal.wording.verdicts import holding, name, names


def sides(lineup: Lineup, missing: Sequence[Fighter]) -> tuple[tuple[FighterView, ...], ...]:
    seats = [
        FighterView(name(it), holding(it), bool(it.skill), index == lineup.last, it in missing)
        for index, it in enumerate(lineup.fighters)
    ]
    return tuple(
        tuple(seat for seat, at in zip(seats, lineup.places, strict=True) if at == place)
        for place in range(max((1, *lineup.places)) + 1)
    )


def hint(draft: Draft) -> Line:
    if not draft.lineup.fighters:
        words = phrase("To act, show your private card or your skill card.")
    elif not draft.fight.goes_on:
        words = phrase("Show a weapon, or an opponent's card.")
    else:
        words = phrase("Show a weapon or another fighter, or go on.")
    return Line(words, "quiet")


def awaited(missing: Sequence[Fighter]) -> tuple[Line, ...]:
    who = names(tuple(missing))
    words = phrase("Show a card for this round, the same or another: {names}", names=who)
    return (Line(words, "warning"),) if missing else ()


def unnamed(lineup: Lineup, shown: Iterable[Card]) -> Iterator[Line]:
    """The sentence reads the same if two such cards are in each other's hands."""
    held = {it.skill_ref: it for it in lineup.fighters if it.character}
    refs = dict.fromkeys(it.ref for it in shown if not it.owner)
    holders = [name(held[ref]) for ref in refs if ref in held]
    if len(holders) > 1:
        yield Line(phrase("Unnamed cards, in the order shown: {who}", who=joined(holders)))


def bystanders(draft: Draft) -> Iterator[Line]:
    if draft.named:
        who = joined(character.name for character in draft.named)
        yield Line(phrase("Only a badge, so not in the fight: {who}", who=who), "warning")
    if draft.loose and not draft.has_question:
        items = joined(item_name(draft.game, item) for item in draft.loose)
        yield Line(phrase("Nobody's yet: {items}", items=items), "warning")
