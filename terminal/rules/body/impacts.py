"""All that can be done to a body. The fold knows these, and no event."""

from typing import Literal, NamedTuple

from terminal.rules.body.conditions import Condition
from terminal.rules.body.effects import Effect
from terminal.rules.body.sheets import Reaction, Sheet

Origin = Literal["label", "action", "master", "start", "chain", "automatic"]
"""An action is a card's or a weapon's. A `when` row and all that follows it are automatic."""


class Harm(NamedTuple):
    damage: int  # negative: a master's healing, which raises the dead
    blow: bool  # a hit, which meets armour
    weapon: tuple[str, ...] = ()  # its id and tags
    pierces: bool = False
    ends_a_round: bool = False  # `Fought` comes next, and the two are one moment


class Fought(NamedTuple):
    pass


class Give(NamedTuple):
    effect: Effect
    origin: Origin
    seems: Effect | None = None  # rule 36: for a drug, the one that it looks like, or itself
    provided: Condition = ()  # unless this holds, nothing happens: see rules 55 and 60
    is_self: bool = False
    terminal: str = ""


class End(NamedTuple):
    effect: str


class SetSheet(NamedTuple):
    sheet: Sheet
    reactions: tuple[Reaction, ...]


Impact = Harm | Fought | Give | End | SetSheet
