"""Rule 27: the fighter who came last steps in for an ally."""

from collections.abc import Callable
from functools import partial

from terminal.rules.fight.defence import Defence, defended
from terminal.rules.fight.lineup import Lineup
from terminal.station.flow import Flow, Option
from terminal.station.pages import Menu
from terminal.wording import Words, phrase
from terminal.wording.verdicts import name


def defending(parent: Flow, lineup: Lineup, then: Callable[[Lineup], Flow]) -> Flow:
    assert lineup.last is not None
    defender, rest = lineup.fighters[lineup.last], lineup.without(lineup.last)

    def after(ally: int, way: Defence) -> Flow:
        return then(defended(rest, defender, ally, way))

    def ask(ally: int) -> Flow:
        ways = parent.referee.fights.defences(rest, ally)
        options = [Option(_words(rest, ally, way), partial(after, ally, way)) for way in ways]
        question = phrase("{name}: do you accept the help?", name=name(rest.fighters[ally]))
        return Menu(parent, question, options, rules=[27])

    allies = [Option(name(ally), partial(ask, index)) for index, ally in enumerate(rest.fighters)]
    return Menu(parent, phrase("{name} defends whom?", name=name(defender)), allies, rules=[27])


def _words(rest: Lineup, ally: int, way: Defence) -> Words:
    leaving = name(rest.fighters[ally if way.leaving is None else way.leaving])
    return {
        "replaces": phrase("Yes: {name} leaves the fight", name=leaving),
        "beside": phrase("No: they fight side by side"),
        "replaces_other": phrase("No: {name} leaves instead", name=leaving),
        "stays_out": phrase("No, and the side is full: the defender stays out"),
    }[way.outcome]
