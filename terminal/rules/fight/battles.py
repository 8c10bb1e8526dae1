"""Rules 17-19: a mass battle, and its splits into duels and surrounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from terminal.rules.fight.fighters import Side
from terminal.rules.game import Settings
from terminal.rules.power import Power
from terminal.rules.refusal import Refusal

Group = tuple[Side, Side]
Split = tuple[Group, ...]

LISTED_SIDE = 3
"""Three against three splits in 15 ways. Larger crowds form their groups themselves."""


@dataclass(frozen=True)
class Battle:
    sides: tuple[Side, ...]
    chooser: int | None  # a side, or None for the master
    splits: tuple[Split, ...]


def is_mass_battle(sides: Sequence[Side]) -> bool:
    return len(sides) > 2 or (len(sides) == 2 and all(len(side) > 1 for side in sides))


def battle(settings: Settings, sides: Sequence[Side]) -> Battle:
    sizes = [len(side) for side in sides]
    if not can_split(settings, sizes):
        raise Refusal("side_too_large", most=settings.max_side)
    listed = len(sides) == 2 and max(sizes) <= LISTED_SIDE
    splits = sorted(_splits(settings, *sides), key=len, reverse=True) if listed else []
    return Battle(tuple(sides), _chooser(settings, sides), tuple(splits))


def can_split(settings: Settings, sizes: Sequence[int]) -> bool:
    """Whether sides of these sizes can all be put in groups. Two sides may gang up on a third."""
    total, largest = sum(sizes), max(sizes, default=0)
    if settings.max_side == 1 and total % 2:
        return False
    return largest <= settings.max_side * (total - largest)


def _chooser(settings: Settings, sides: Sequence[Side]) -> int | None:
    def base_power(side: Side) -> Power:
        return max(f.skill.power if f.skill else settings.unskilled_power for f in side)

    claims = [(len(side), base_power(side)) for side in sides]
    return claims.index(max(claims)) if claims.count(max(claims)) == 1 else None


def _splits(settings: Settings, first: Side, second: Side) -> Iterator[Split]:
    if not first or not second:
        if not first and not second:
            yield ()
        return
    # Always placing the first fighter next yields each split once.
    for allies, ours_left in _picks(first[1:], range(settings.max_side)):
        most = 1 if allies else settings.max_side
        for opponents, theirs_left in _picks(second, range(1, most + 1)):
            for rest in _splits(settings, ours_left, theirs_left):
                yield (((first[0], *allies), opponents), *rest)


def _picks(side: Side, sizes: range) -> Iterator[tuple[Side, Side]]:
    # By position: two anonymous fighters may be equal.
    for size in sizes[: len(side) + 1]:
        for picked in combinations(range(len(side)), size):
            rest = tuple(fighter for index, fighter in enumerate(side) if index not in picked)
            yield tuple(side[index] for index in picked), rest
