"""What the tables say of a body."""

from terminal.rules.body.conditions import Condition
from terminal.rules.body.effects import Effect
from terminal.rules.stored import Stored


class Sheet(Stored, frozen=True):
    name: str
    full: int
    bleed_out: float | None = None  # minutes
    traits: tuple[str, ...] = ()


class Reaction(Stored, frozen=True):
    """Rule 50: an effect that gives itself."""

    effect: Effect
    when: Condition
