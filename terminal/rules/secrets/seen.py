"""A character and a verdict as one viewer may see them. What is secret is None or left out."""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import Literal

from terminal.rules.body.effects import Block
from terminal.rules.events import RecordedFighter, Result
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.scores import Fault, Part
from terminal.rules.game import Character
from terminal.rules.limits import Allowance
from terminal.rules.names import fold
from terminal.rules.power import Power


class Viewer(Enum):
    PUBLIC = auto()
    OWNER = auto()  # the player of the character in question
    MASTER = auto()


@dataclass(frozen=True)
class SeenDose:
    id: str
    name: str
    acted: bool
    left: timedelta | None  # until it acts, or else until it ends; None: until something ends it
    blocks: tuple[Block, ...] = ()
    harms: bool = False  # a loss of health or of life is still to come from it


@dataclass(frozen=True)
class SeenCharacter:
    character: Character
    state: Literal["up", "down", "dead"]
    health: int | None = None
    full: int | None = None
    doses: tuple[SeenDose, ...] = ()  # pending and active
    taken: tuple[str, ...] = ()  # the name of every dose so far, for the owner
    last_fought_as: RecordedFighter | None = None  # for the owner: it holds why a card failed
    armour: int = 0
    dies_in: timedelta | None = None
    feels: tuple[str, ...] = ()
    allowances: tuple[tuple[str, Allowance], ...] = ()  # by the skill's name
    paused: bool = False
    stable_for: timedelta | None = None  # timedelta.max: until something ends it
    overdosed: bool = False
    veiled_count: Literal["bleeding", "stable"] | None = None  # in place of a time that would tell

    @property
    def capable(self) -> bool:
        return self.state == "up"

    @property
    def is_blocked(self) -> bool:
        return any(dose.acted and dose.blocks for dose in self.doses)

    @property
    def is_poisoned(self) -> bool:
        return any(dose.harms for dose in self.doses)

    def urgency(self) -> tuple[object, ...]:
        """Sorts those who need a master most to the front, and the dead to the back."""
        calm = (self.capable, not self.is_poisoned, not self.is_blocked, self.health == self.full)
        dies_in = timedelta.max if self.dies_in is None else self.dies_in
        return self.state == "dead", dies_in, *calm, not self.doses, fold(self.character.name)

    @property
    def effects(self) -> list[str]:
        """The ids of the active drugs and effects, each once."""
        return list({fold(dose.id): dose.id for dose in self.doses if dose.acted}.values())


@dataclass(frozen=True)
class SeenScore:
    fighter: Fighter
    parts: tuple[Part, ...]
    faults: tuple[Fault, ...]
    power: Power | None  # None: veiled


@dataclass(frozen=True)
class SeenSide:
    scores: tuple[SeenScore, ...]
    forfeits: bool
    allies: int
    leader: Fighter | None  # these four are None on a forfeit, and under a veil
    leader_power: Power | None
    power: Power | None
    support: int | None = None  # what the allies add

    @property
    def fighters(self) -> Side:
        return tuple(score.fighter for score in self.scores)


@dataclass(frozen=True)
class SeenVerdict:
    result: Result
    winner: int | None
    decider: Fighter | None
    losers: Side
    damage: int | None  # None with a winner: it would give a secret away
    may_shoot: Side  # for the public, every ally with a firearm: training is a secret
    exchange: tuple[tuple[Fighter, int], ...]
    specials: tuple[tuple[Fighter, str], ...]  # rule 6: for the players to apply
    time_in_doubt: bool
    sides: tuple[SeenSide, ...] = ()  # empty when the game reveals only the outcome
    won_a_tie: bool = False
