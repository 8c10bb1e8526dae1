"""Rules 50, 57 and 58: which `when` rows give themselves to one character, and how often.

A *streak* counts the times that a row has come in a row. It starts again when something other
than a `when` row leaves the condition unmet. A row that branches is tried only once each time that
its condition becomes true, or a `chance` would be rolled until it came up.
"""

from __future__ import annotations

from collections.abc import Hashable
from copy import copy
from datetime import timedelta
from functools import lru_cache

from terminal.rules.body.conditions import DEAD, Facts, Moment, atoms, meets
from terminal.rules.body.sheets import Reaction
from terminal.rules.game_time import LONG_AGO, GameTime, later
from terminal.rules.names import fold

MOST_RUNNING = 100  # times that an effect gives itself in a row
_MINUTE = timedelta(minutes=1)


class _Rows:
    """What every body with these rows shares."""

    def __init__(self, reactions: tuple[Reaction, ...]) -> None:
        self.all = [(fold(it.effect.id), it, _moments_of(it)) for it in reactions]
        self.keys = frozenset(key for key, _, _ in self.all)
        self.momentary = frozenset(key for key, _, moments in self.all if moments)
        self.unmet = lru_cache(1024)(self._unmet)

    def _unmet(self, facts: Facts) -> frozenset[str]:
        standing = ((key, it) for key, it, moments in self.all if not moments)
        return frozenset(
            key for key, it in standing if DEAD in facts.traits or not meets(facts, it.when)
        )


_rows = lru_cache(16)(_Rows)


class Reactions:
    def __init__(self, reactions: tuple[Reaction, ...]) -> None:
        self._rows = _rows(reactions)
        self._last_given: dict[str, GameTime] = {}
        self._streaks: dict[str, int] = {}
        self._tried: frozenset[str] = frozenset()  # branches, until their condition fails
        self.waiting: list[GameTime] = []  # when those that must wait out their minute are due

    def __bool__(self) -> bool:
        return bool(self._rows.all)

    @property
    def has_streaks(self) -> bool:
        return bool(self._streaks)

    def copy(self) -> Reactions:
        twin = copy(self)
        twin._last_given, twin._streaks = dict(self._last_given), dict(self._streaks)
        return twin

    def state_key(self, now: GameTime) -> Hashable:
        waits = [it for it in self._last_given.items() if now - it[1] < _MINUTE]
        return frozenset((*waits, *self._streaks.items())), self._tried

    def replace(self, reactions: tuple[Reaction, ...]) -> frozenset[str]:
        """Gives the keys of those that must end. What a moment gave stays, as a dose does."""
        gone = self._rows.keys - _rows(reactions).keys
        ended = gone - self._rows.momentary
        self._rows, self._tried, self.waiting = _rows(reactions), self._tried - gone, []
        self._streaks = {key: n for key, n in self._streaks.items() if key not in gone}
        return ended

    def unmet(self, facts: Facts) -> frozenset[str]:
        """The keys of those that must end. A row that names a moment is never among them."""
        return self._rows.unmet(facts)

    def end_streaks(self, facts: Facts) -> None:
        for key in self.unmet(facts):
            self._streaks.pop(key, None)

    def interrupt(self) -> None:
        """Something other than a `when` row is about to happen, so a moment's streak is over."""
        for key in self._rows.momentary:
            self._streaks.pop(key, None)

    def due(
        self, facts: Facts, moments: tuple[Moment, ...], now: GameTime, *, by_itself: bool
    ) -> list[Reaction]:
        """`by_itself`: no event has brought this about, so a row may have set itself off."""
        unmet, present = self.unmet(facts), {it.key for it in facts.doses}
        self._tried, self.waiting = self._tried - unmet, []
        due = []
        for key, row, named in self._rows.all:
            last = self._last_given.get(key, LONG_AGO)
            if self._streaks.get(key, 0) >= MOST_RUNNING:
                continue
            if named:
                has_come = any(it.what in named for it in moments) and DEAD not in facts.traits
                is_echo = by_itself and last == now
                if is_echo or not (has_come and meets(facts._replace(moments=moments), row.when)):
                    continue
            elif key in unmet or key in present or key in self._tried:
                continue
            elif later(last, 1) > now:
                self.waiting.append(later(last, 1))
                continue
            elif row.effect.target:
                self._tried |= {key}
            self._last_given[key], self._streaks[key] = now, self._streaks.get(key, 0) + 1
            due.append(row)
        return due


def _moments_of(reaction: Reaction) -> frozenset[str]:
    return frozenset(it.what for it, _ in atoms(reaction.when) if isinstance(it, Moment))
