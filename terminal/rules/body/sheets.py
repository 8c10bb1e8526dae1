"""What the tables say of bodies, as the journal keeps it (rule 51)."""

from terminal.rules.body.conditions import Condition
from terminal.rules.body.effects import Effect
from terminal.rules.stored import Stored


class Sheet(Stored, frozen=True):
    name: str
    full: int
    bleed_out: float | None = None  # minutes
    traits: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()  # rule 61: given as each run begins


class Reaction(Stored, frozen=True):
    """Rules 50 and 57: an effect that gives itself."""

    effect: Effect
    when: Condition


class Tables(Stored, frozen=True):
    """All of the tables that state depends on. The rest is recorded with each ruling."""

    digest: str  # of every row and rule, to tell one version from another
    sheets: dict[str, Sheet]  # by the character's id
    reactions: tuple[Reaction, ...] = ()
    effects: tuple[str, ...] = ()  # the ids of drugs, and of effects with no `when`
    limited: tuple[str, ...] = ()  # the ids of skills and firearms whose uses are counted
