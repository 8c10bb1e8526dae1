"""All that can be done to a body. The fold knows these, and no event."""

from typing import Literal, NamedTuple

from terminal.rules.body.conditions import Condition
from terminal.rules.body.effects import Effect
from terminal.rules.body.sheets import Reaction, Sheet

Origin = Literal["label", "action", "master", "chain", "automatic"]
"""An action is a winner's or a skill's. A `when` row and all that follows it are automatic."""


class Harm(NamedTuple):
    damage: int  # negative: a master's healing, which raises the dead
    blow: bool  # meets armour


class Give(NamedTuple):
    effect: Effect
    origin: Origin
    seems: Effect | None = None  # rule 36: for a drug, the one that it looks like, or itself
    provided: Condition = ()  # rule 55: it was given on someone's word that this held


class End(NamedTuple):
    effect: str


class SetSheet(NamedTuple):
    sheet: Sheet
    reactions: tuple[Reaction, ...]


Impact = Harm | Give | End | SetSheet
