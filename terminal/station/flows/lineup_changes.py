"""What players can say about a line-up that its scans did not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from terminal.rules.cards import Card, asks_for_proof
from terminal.rules.fight.draft import Draft
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.station.flow import Flow, Option
from terminal.station.flows.defending import defending
from terminal.station.pages import Menu
from terminal.wording import Words, joined, phrase
from terminal.wording.lineups import item_name
from terminal.wording.verdicts import name, names


class Change(NamedTuple):
    label: Words
    draft: Draft


class OpenQuestion(NamedTuple):
    title: Words
    answers: Sequence[Change]


def open_question(draft: Draft, shown: Sequence[Card]) -> OpenQuestion | None:
    if not draft.has_question:
        return None
    fighters = [(index, it) for index, it in enumerate(draft.lineup.fighters) if not it.passive]
    if not draft.loose:
        answers = [Change(name(it), draft.alone(index)) for index, it in fighters]
        return OpenQuestion(phrase("Who is alone?"), answers)
    item = draft.loose[0]
    answers = [Change(name(it), draft.hand(item, index)) for index, it in fighters]
    if item.kind == "skill" and not asks_for_proof(draft.game):
        answers.append(Change(phrase("Another fighter's"), draft.stand_apart(item)))
    answers.append(Change(phrase("Nobody's"), draft.hand(item, None)))
    # Only their order tells such cards apart without giving them away.
    unnamed = [*dict.fromkeys(it for it in shown if it.kind == "skill" and not it.owner)]
    if item.kind == "skill" and len(unnamed) > 1:
        title = phrase(
            "Unnamed card {n} of {all}, in the order shown: whose is it?",
            n=unnamed.index(item) + 1,
            all=len(unnamed),
        )
        return OpenQuestion(title, answers)
    return OpenQuestion(phrase("{item}: whose is it?", item=item_name(draft.game, item)), answers)


def moves(draft: Draft) -> Iterator[Change]:
    """One touch each, for the summary."""
    lineup = draft.lineup
    for item, holder in draft.held_items():
        what = item_name(draft.game, item)
        others = [n for n, it in enumerate(lineup.fighters) if n != holder and not it.passive]
        if len(others) == 1:
            label = joined((what, name(lineup.fighters[others[0]])), " → ")
            yield Change(label, draft.hand(item, others[0]))
        elif others:
            yield Change(phrase("{item} → someone else", item=what), draft.loosen(item))
    if len(lineup.fighters) > 2 and not any(it.passive for it in lineup.fighters):
        for index, fighter in enumerate(lineup.fighters):
            label = phrase("{name} → other side", name=name(fighter))
            yield Change(label, draft.with_sides(lineup.move_on(index)))


def attacks(draft: Draft) -> Iterator[Change]:
    """Rule 37: on someone whom a badge has named."""
    for victim in draft.possible_victims():
        label = phrase("Attack {name}, who does not resist", name=victim.name)
        yield Change(label, draft.attack(victim))


def on_a_word(draft: Draft, missing: Sequence[Fighter]) -> Iterator[Change]:
    """Rule 62: on a lone opponent who shows no card. Not later in a fight: they have resisted."""
    if (
        len(missing) == 1
        and not draft.fight.rounds
        and (missing[0],) in draft.lineup.sides
        and len(draft.lineup.sides) == 2
        and all(it.character and not it.passive for it in draft.lineup.fighters)
    ):
        label = phrase("Attack {name}, who does not resist", name=name(missing[0]))
        yield Change(label, draft.without_card(missing[0]))


def allies_of_first(
    parent: Flow, draft: Draft, then: Callable[[Draft], Flow], side: tuple[int, ...] = (0,)
) -> Flow:
    """One pick at a time, until the rest can only be the other side."""
    fighters = draft.lineup.fighters
    places = tuple(int(index not in side) for index in range(len(fighters)))
    done = partial(then, draft.with_sides(replace(draft.lineup, places=places)))
    if side[1:] and len(fighters) - len(side) <= 2:
        return done()
    options = [
        Option(name(it), partial(allies_of_first, parent, draft, then, (*side, index)))
        for index, it in enumerate(fighters)
        if index not in side
    ]
    options += [Option(phrase("Nobody else"), done)] if side[1:] else []
    question = phrase("Who is with {names}?", names=names(tuple(fighters[it] for it in side)))
    return Menu(parent, question, options, rules=(17,)).with_no_default()


def interruptions(fight: Fight, then: Callable[[Fight], Flow]) -> Iterator[Option]:
    for index, side in enumerate(fight.lineup.sides if fight.can_interrupt else ()):
        label = phrase("Fight, to interrupt an action: {names}", names=names(side))
        yield Option(label, partial(then, fight.interrupting(index)))


def defence(parent: Flow, draft: Draft, then: Callable[[Draft], Flow]) -> Iterator[Option]:
    lineup = draft.lineup
    if lineup.last is not None and len(lineup.fighters) > 2:
        label = phrase("{name} defends an ally…", name=name(lineup.fighters[lineup.last]))
        yield Option(
            label, lambda: defending(parent, lineup, lambda it: then(draft.with_sides(it)))
        )


def rare(draft: Draft) -> Iterator[Change]:
    lineup = draft.lineup
    for index, fighter in enumerate(lineup.fighters):
        if fighter.weapon:
            label = phrase("{name} puts the weapon away", name=name(fighter))
            yield Change(label, draft.with_lineup(lineup.disarm(index)))
    for index, fighter in enumerate(lineup.fighters):
        label = phrase("{name} leaves the fight", name=name(fighter))
        yield Change(label, draft.with_lineup(lineup.without(index)))
    last = lineup.last
    if last is not None and lineup.places.count(lineup.places[last]) > 1:
        label = phrase("{name} is a side of their own", name=name(lineup.fighters[last]))
        yield Change(label, draft.with_sides(lineup.move(last, max(lineup.places) + 1)))
