"""What a master's tables and settings say.

Ids are kept as the master spelt them and compared with `fold`. A field that names another row
holds that row's exact id.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from terminal.rules.power import NO_POWER, Power

UNARMED, ARMED = "unarmed", "armed"
SURROUNDED, SURROUNDING = "surrounded", "surrounding"

Language = str  # a code in `wording.LANGUAGES`
Form = Literal["syringe", "pill", "liquid", "other"]
Arms = tuple[str, ...]
"""A weapon condition: UNARMED, ARMED, weapon ids or tags, of which one must match. Empty: any."""


@dataclass(frozen=True)
class Settings:
    """The `[rules]` section of `game.toml`."""

    tie: Literal["draw", "both_hit", "attacker", "defender"] = "draw"
    illegal_card: Literal["fighter", "side"] = "fighter"
    unskilled_power: Power = NO_POWER
    melee_damage: int = 1
    health: int = 3
    max_side: int = 3
    shot_damage: int = 2
    head_start: float = 1  # seconds
    reveal: Literal["arithmetic", "outcome"] = "arithmetic"
    fight_timeout: float = 20  # seconds until a fight left unattended ends (rule 30)
    proof: Literal["badge", "private"] = "badge"


@dataclass(frozen=True)
class Skill:
    id: str
    name: str
    combat: bool = True
    power: Power = NO_POWER
    hint: str = ""
    special: str = ""
    weapon: Arms = ()
    opponent_weapon: Arms = ()
    trait: tuple[str, ...] = ()
    opponent_trait: tuple[str, ...] = ()
    question: str = ""
    bonus: Power = NO_POWER
    bonus_when: Arms = ()  # or SURROUNDED, or SURROUNDING
    damage: int | None = None
    actions: tuple[str, ...] = ()
    copies: int = 1  # cards with no owner


@dataclass(frozen=True)
class Weapon:
    id: str
    name: str
    tags: tuple[str, ...] = ()
    power: Power = NO_POWER
    damage: int | None = None
    firearm: bool = False
    copies: int = 1


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    health: int | None = None
    traits: tuple[str, ...] = ()
    firearms: tuple[str, ...] = ()  # weapon ids or tags
    skills: tuple[str, ...] = ()


@dataclass(frozen=True)
class Drug:
    id: str
    name: str
    form: Form = "other"
    text: str = ""
    copies: int = 1
    doses: int = 1
    expires: datetime | None = None  # the first instant too late: for a bare date, next midnight
    terminal: str = ""
    giver_trait: tuple[str, ...] = ()
    in_combat: bool = False
    delay: float = 0  # minutes
    duration: float | None = None  # minutes
    health: int = 0
    power: Power = NO_POWER
    gives: tuple[str, ...] = ()
    cures: tuple[str, ...] = ()
    overdose: int | None = None
    overdose_damage: int = 1
    looks_like: str | None = None  # never a drug that is itself disguised


@dataclass(frozen=True)
class Game:
    title: str = ""
    language: Language = "en"
    blanks: int = 12
    master_pin: str | None = field(default=None, repr=False)
    settings: Settings = Settings()
    skills: Mapping[str, Skill] = field(default_factory=dict)
    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    characters: Mapping[str, Character] = field(default_factory=dict)
    drugs: Mapping[str, Drug] = field(default_factory=dict)

    def seems(self, drug: Drug) -> Drug:
        """Rule 36: the drug as players know it. Nothing shown to them may use any other."""
        return self.drugs[drug.looks_like] if drug.looks_like else drug

    def full_health(self, character: Character) -> int:
        return self.settings.health if character.health is None else character.health
