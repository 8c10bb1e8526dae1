"""What ends an effect early, and which harm that is in time to prevent."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from terminal.printing.overview.supply import Supply, brings, runs_out
from terminal.rules.body.conditions import (
    DOWN,
    WOUNDED,
    Compare,
    Condition,
    Doses,
    Either,
    Moment,
    Not,
    Status,
    Term,
    Under,
    names_a,
)
from terminal.rules.body.effects import Effect
from terminal.wording import Words, phrase
from terminal.wording.conditions import in_words


class Harm(NamedTuple):
    stage: Effect
    cures: tuple[Words, ...]  # those that can come in time


def wounds(effect: Effect) -> bool:
    return effect.health < 0 or effect.state == "dead"


def cripples(effect: Effect) -> bool:
    """Whether it does harm that never passes by itself."""
    return not runs_out(effect) and bool(effect.blocks or min(_gains(effect)) < 0)


def kind_of(effect: Effect) -> Literal["harm", "help", "plain"]:
    """A trait alone may be good or bad."""
    if effect.is_harmful or min(_gains(effect)) < 0:
        return "harm"
    helps = effect.health or effect.extra_health or effect.state or effect.power or effect.cures
    return "help" if helps or max(_gains(effect)) > 0 else "plain"


def leads_to_harm(effect: Effect) -> bool:
    return any(kind_of(it) == "harm" for it in effect.chain())


def _gains(effect: Effect) -> list[float]:
    changes = (it for it in effect.changes if it.what != "time")
    return [
        effect.power.value,
        *(-it.amount if it.what == "wounds" else it.amount for it in changes),
    ]


def _is_dire(effect: Effect) -> bool:
    """A remedy that only stuns or weakens for a while is still a remedy."""
    return any(wounds(it) or cripples(it) for it in effect.chain())


def _passing(when: Condition) -> Words:
    return phrase("its cause passing ({what})", what=in_words(when))


class Cures:
    def __init__(self, supply: Supply) -> None:
        self._supply = supply
        self._can_heal = any(it.health > 0 for it in supply.got.values())
        self._curers: defaultdict[str, list[Effect]] = defaultdict(list)
        for effect in supply.effects.values():
            for cured in set(effect.cures) - {effect.id}:
                self._curers[cured].append(effect)

    def of(self, effect: Effect) -> list[Words]:
        """The real ways out: players can come by them, and are none the worse."""
        found: list[Words] = [*self.drugs(effect)]
        until = effect.until
        can_come = any(self._turns(it, True) for it in until) and self._supply.can_meet(until)
        if can_come and not any(self._is_worse(it, True) for it in until):
            found.append(in_words(until))
        when = self._cause(effect)
        if any(self._turns(it, False) and not self._is_worse(it, False) for it in when):
            found.append(_passing(when))
        return found

    def endings(self, effect: Effect) -> list[Words]:
        """The conditions that end it, for better or worse."""
        found = [in_words(effect.until)] if effect.until else []
        when = self._cause(effect)
        return [*found, _passing(when)] if any(self._turns(it, False) for it in when) else found

    def out_of_reach(self, effect: Effect) -> list[str]:
        """The rows that would cure it, if anyone could get them."""
        return [it.name for it in self._curers[effect.id] if it.id not in self._supply.got]

    def harms(self, effect: Effect, earlier: tuple[Words, ...] = ()) -> Iterator[Harm]:
        """Each harmful stage that may come of it. Health changes as a stage begins."""
        own = (*earlier, *self.of(effect))
        is_timely = effect.delay or self.is_standing(effect)  # or it comes again and again
        if self._supply.can_meet(effect.target):
            if wounds(effect):
                yield Harm(effect, own if is_timely else earlier)
            elif cripples(effect):
                yield Harm(effect, own)
            for follower in effect.then if runs_out(effect) else ():
                yield from self.harms(follower, own if is_timely or effect.duration else earlier)
        if effect.otherwise:
            yield from self.harms(effect.otherwise, earlier)

    def drugs(self, effect: Effect) -> list[str]:
        """A row that gives itself would come straight back after one."""
        curers = () if self.is_standing(effect) else self._curers[effect.id]
        return [it.name for it in curers if it.id in self._supply.got]

    def is_standing(self, effect: Effect) -> bool:
        """Whether it is given again for as long as its `when` holds."""
        when = self._supply.game.effect_rows[effect.id].when
        return bool(when) and not effect.target and not names_a(Moment, when)

    def _cause(self, effect: Effect) -> Condition:
        return self._supply.game.effect_rows[effect.id].when if self.is_standing(effect) else ()

    def _is_worse(self, term: Term, to: bool) -> bool:
        """Whether only harm can make it hold, or make it fail."""
        match term:
            case Not():
                return self._is_worse(term.atom, not to)
            case Either() if to:
                ways = [it for it in term.terms if self._turns(it, True)]
                return bool(ways) and all(self._is_worse(it, True) for it in ways)
            case Either():
                return any(self._is_worse(it, False) for it in term.terms)
            case str() | Under() | Doses() if to:
                rows = [it for it in self._supply.got.values() if brings(it, term)]
                return bool(rows) and all(map(_is_dire, rows))
            case Status() | Moment(what="fell"):
                return to
            case Compare(what="health"):
                falls = term.sign.startswith("<") or (term.sign, term.number) == ("=", 0)
                return to == falls and (falls or term.sign != "=")
        return False

    def _turns(self, term: Term, to: bool) -> bool:
        """Whether play can make it hold, or make it fail. An inborn trait does neither."""
        match term:
            case Not():
                return self._turns(term.atom, not to)
            case Either():
                return any(self._turns(it, to) for it in term.terms)
            case str() | Under() | Doses() if to:
                return self._supply.can_come(term)
            case str() | Under() | Doses():
                rows = (it for it in self._supply.effects.values() if brings(it, term))
                can_meet = self._supply.can_meet
                return any(self.drugs(it) or (it.until and can_meet(it.until)) for it in rows)
            case Moment():
                return self._supply.can_meet((term,))
            case Compare(what="health") if term.sign != "=":
                return self._can_heal or to == term.sign.startswith("<")
        return to or self._can_heal or term not in (WOUNDED, DOWN)
