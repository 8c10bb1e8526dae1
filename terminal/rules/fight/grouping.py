"""Rule 19: a crowd too large to list its splits forms its groups one pick at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace

from terminal.rules.fight.battles import Battle, Group, Split, can_split
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.game import Settings


@dataclass(frozen=True)
class Grouping:
    """One fighter steps forward, then those who face them, and so on."""

    settings: Settings
    battle: Battle
    groups: Split = ()
    picked: Side = ()  # for the next group; the first stands alone

    @property
    def free(self) -> Side:
        """Only picks after which everyone can still be put in a group."""
        sides = self._left(self.picked)
        return tuple(f for it in sides if it and self._can_add(self.picked, it[0]) for f in it)

    @property
    def can_close(self) -> bool:
        return len(self.picked) > 1 and self._rest_can_split(self.picked)

    @property
    def is_complete(self) -> bool:
        return not self.picked and not any(self._left(()))

    def pick(self, fighter: Fighter) -> Grouping:
        """A group that nobody else can join closes by itself."""
        grown = replace(self, picked=(*self.picked, fighter))
        return grown if grown.free else grown.close()

    def close(self) -> Grouping:
        alone, others = self.picked[:1], self.picked[1:]
        first = self._side_of(alone[0]) < self._side_of(others[0])
        group: Group = (alone, others) if first else (others, alone)
        return replace(self, groups=(*self.groups, group), picked=())

    def _can_add(self, picked: Side, fighter: Fighter) -> bool:
        if len(picked) > self.settings.max_side:
            return False
        if picked and self._side_of(fighter) == self._side_of(picked[0]):
            return False
        picked = (*picked, fighter)
        if len(picked) > 1 and self._rest_can_split(picked):
            return True
        return any(self._can_add(picked, side[0]) for side in self._left(picked) if side)

    def _rest_can_split(self, picked: Side) -> bool:
        return can_split(self.settings, [len(side) for side in self._left(picked)])

    def _left(self, picked: Side) -> list[Side]:
        placed = {f.id for group in self.groups for side in group for f in side}
        placed |= {fighter.id for fighter in picked}
        return [tuple(f for f in side if f.id not in placed) for side in self.battle.sides]

    def _side_of(self, fighter: Fighter) -> int:
        return next(n for n, side in enumerate(self.battle.sides) if fighter in side)
