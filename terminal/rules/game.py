"""What a master's tables and settings say.

Ids are kept as the master spelt them and compared with `fold`. A field that names another row
holds that row's exact id.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from terminal.rules.body.conditions import Condition
from terminal.rules.envelopes import Envelopes
from terminal.rules.names import fold
from terminal.rules.power import NO_POWER, Power

UNARMED, ARMED = "unarmed", "armed"
SURROUNDED, SURROUNDING = "surrounded", "surrounding"

Language = str  # a code in `wording.LANGUAGES`
Form = Literal["syringe", "pill", "liquid", "other"]
Block = Literal["fight", "shoot", "give", "skills", "all"]
Outcome = Literal["stable", "dead", "alive"]
Insight = Literal["identify", "diagnose"]
Situation = Literal["attacking", "defending", "question", "wounded", "not wounded"]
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
    proof: Literal["badge", "private"] = "private"
    bleed_out: float | None = None  # minutes
    ally_bonus: Literal["one", "power"] = "one"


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
    trait: Condition = ()
    opponent_trait: Condition = ()
    question: str = ""
    bonus: Power = NO_POWER
    # The column `bonus_when` fills one of these three.
    bonus_when: Arms = ()  # or SURROUNDED, or SURROUNDING
    bonus_situation: Situation | None = None
    bonus_against: Condition = ()
    damage: int | None = None
    actions: tuple[str, ...] = ()
    copies: int = 1  # cards with no owner
    uses: int | None = None
    cooldown: float = 0  # minutes
    # The column `effect` fills one of these two.
    effect: str | None = None
    reveals: Insight | None = None

    @property
    def is_limited(self) -> bool:
        return self.uses is not None or bool(self.cooldown)

    @property
    def leaves_a_record(self) -> bool:
        """Rule 48: whether a use outside a fight is journalled."""
        return bool(self.effect or self.reveals or self.is_limited)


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
    bleed_out: float | None = None  # minutes
    items: tuple[str, ...] = ()  # weapon and drug ids, once for each copy


@dataclass(frozen=True)
class EffectRow:
    """Rule 38: what a drug, an action or a skill does to someone."""

    id: str
    name: str
    _: KW_ONLY
    delay: float = 0  # minutes
    duration: float | None = None  # minutes
    health: int = 0
    power: Power = NO_POWER
    gives: tuple[str, ...] = ()
    cures: tuple[str, ...] = ()
    overdose: int | None = None
    overdose_damage: int = 1
    blocks: tuple[Block, ...] = ()
    extra_health: int = 0
    then: tuple[str, ...] = ()
    feels: str = ""
    state: Outcome | None = None
    target: Condition = ()
    when: Condition = ()  # never a drug's


@dataclass(frozen=True)
class Drug(EffectRow):
    form: Form = "other"
    text: str = ""
    copies: int = 1
    doses: int = 1
    expires: datetime | None = None  # the first instant too late: for a bare date, next midnight
    terminal: str = ""
    giver_trait: Condition = ()
    in_combat: bool = False
    looks_like: str | None = None  # never a drug that is itself disguised


@dataclass(frozen=True)
class Game:
    title: str = ""
    language: Language = "en"
    blanks: int = 12
    has_editions: bool = field(default=False, compare=False)  # the demo's two languages
    master_pin: str | None = field(default=None, repr=False)
    timezone: str | None = None  # an IANA name; None for the system's
    paper: str = "a4"
    rules_text: tuple[str, ...] = ()  # the master's own paragraphs for the rules sheet
    envelopes: Envelopes = field(default_factory=Envelopes)
    settings: Settings = Settings()
    skills: Mapping[str, Skill] = field(default_factory=dict)
    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    characters: Mapping[str, Character] = field(default_factory=dict)
    drugs: Mapping[str, Drug] = field(default_factory=dict)
    effects: Mapping[str, EffectRow] = field(default_factory=dict)

    @cached_property
    def effect_rows(self) -> Mapping[str, EffectRow]:
        """Drugs and effects alike."""
        return {**self.drugs, **self.effects}

    def effect_of(self, action: str) -> EffectRow | None:
        """Rule 39: the row that an action names, by its id or else by its name."""
        return self._effects_by_word.get(fold(action))

    @cached_property
    def _effects_by_word(self) -> Mapping[str, EffectRow]:
        rows = self.effects.values()
        return {fold(it.name): it for it in rows} | {fold(it.id): it for it in rows}

    @cached_property
    def open_effects(self) -> frozenset[str]:
        """The ids of those that some card gives, and so are no secret."""
        skills = self.skills.values()
        rows = (self.effect_of(action) for skill in skills for action in skill.actions)
        return frozenset(
            (*(it.id for it in rows if it), *(it.effect for it in skills if it.effect))
        )

    @cached_property
    def asks_who_attacked(self) -> bool:
        """Rule 46: before every round, or the question would give a card away."""
        return any(it.bonus_situation in ("attacking", "defending") for it in self.skills.values())

    def seems(self, drug: Drug) -> Drug:
        """Rule 36: the drug as players know it. Nothing shown to them may use any other."""
        return self.drugs[drug.looks_like] if drug.looks_like else drug

    def full_health(self, character: Character) -> int:
        return self.settings.health if character.health is None else character.health

    def bleed_out(self, character: Character) -> float | None:
        return self.settings.bleed_out if character.bleed_out is None else character.bleed_out
