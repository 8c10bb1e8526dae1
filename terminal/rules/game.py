"""What a master's tables and settings say.

Ids are kept as the master spelt them and compared with `fold`. A field that names another row
holds that row's exact id.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from datetime import datetime, time
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal

from msgspec.json import encode

from terminal.rules.body.conditions import At, Condition, Doses, Moment, Self, Under, atoms, names_a
from terminal.rules.body.effects import Alteration, Block, Effect, Outcome, lasts
from terminal.rules.body.sheets import Reaction, Sheet, Tables
from terminal.rules.envelopes import Envelopes
from terminal.rules.names import fold, folded
from terminal.rules.power import NO_POWER, Power
from terminal.rules.zones import Zone

UNARMED, ARMED = "unarmed", "armed"
NOTHING = ""  # in `otherwise`
SURROUNDED, SURROUNDING = "surrounded", "surrounding"

Language = str  # a code in `wording.LANGUAGES`
Form = Literal["syringe", "pill", "liquid", "other"]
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
    # `weapon` as players know it, for a refusal, which is worded with no game at hand.
    weapon_names: Arms = field(default=(), compare=False, repr=False)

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
    effect: str | None = None
    shot_damage: int | None = None
    uses: int | None = None  # shots in each copy
    pierces: bool = False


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
    effects: tuple[str, ...] = ()
    knows: tuple[str, ...] = ()  # disguised drugs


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
    until: Condition = ()
    otherwise: str | None = None  # a row, or NOTHING
    changes: tuple[Alteration, ...] = ()

    @property
    def requirement(self) -> Condition:
        """Rule 45: whoever fails this is refused. A branch refuses nobody."""
        return self.target if self.otherwise is None else ()

    @property
    def lasts(self) -> bool:
        return lasts(
            self.gives, self.blocks, self.extra_health, self.power, self.changes, self.state
        )


@dataclass(frozen=True)
class Drug(EffectRow):
    form: Form = "other"
    text: str = ""
    copies: int = 1
    doses: int = 1
    expires: datetime | time | None = None  # local, and the first moment too late
    terminal: str = ""
    giver_trait: Condition = ()
    in_combat: bool = False
    looks_like: str | None = None  # never a drug that is itself disguised


@dataclass(frozen=True)
class Game:
    title: str = ""
    language: Language = "en"
    blanks: int = 12
    is_built_in: bool = field(default=False, compare=False)  # the demo, which nobody edits
    salt: str = field(default="", compare=False, repr=False)  # for draws that no event causes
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
            (
                *(it.id for it in rows if it),
                *(it.effect for it in skills if it.effect),
                *(it.effect for it in self.weapons.values() if it.effect),
            )
        )

    def open_followers(self, row: EffectRow) -> list[str]:
        """Those of its `then` that a card may name: no disguise, and no part of a branch."""
        rows = (self.effect_rows[it] for it in row.then if row.otherwise is None)
        plain = (it for it in rows if not (isinstance(it, Drug) and it.looks_like))
        return [it.id for it in plain if it.otherwise is None]

    @cached_property
    def named_effects(self) -> frozenset[str]:
        """The ids of the rows whose names are printed on some card or label."""
        following = (self.open_followers(self.effects[it]) for it in self.open_effects)
        labelled = (it.id for it in self.drugs.values() if not it.looks_like)
        return self.open_effects.union(labelled, *following)

    @cached_property
    def asks_who_attacked(self) -> bool:
        """Rule 46: before every round, or the question would give a card away."""
        return any(it.bonus_situation in ("attacking", "defending") for it in self.skills.values())

    def seems(self, drug: Drug) -> Drug:
        """Rule 36: the drug as players know it. Nothing shown to them may use any other."""
        return self.drugs[drug.looks_like] if drug.looks_like else drug

    @property
    def zone(self) -> Zone:
        return Zone(self.timezone)

    def effect(self, row: EffectRow, *, judged: bool | None = None) -> Effect:
        """The row and all that follows it, as they stand now.

        By default its `target` is `judged` as it is given only if it has an `otherwise`.
        """
        judged = row.otherwise is not None if judged is None else judged
        other = self.effect_rows.get(row.otherwise or "") if judged and row.target else None
        own: dict[str, Any] = {
            "written_power": str(row.power),
            "then": tuple(self.effect(self.effect_rows[it]) for it in row.then),
            "target": row.target if judged else (),
            "otherwise": other and self.effect(other, judged=True),
        }
        return Effect(
            **{it: own[it] if it in own else getattr(row, it) for it in Effect.__struct_fields__}
        )

    def takes_a_word(self, row: EffectRow) -> bool:
        """Rule 55: whether play elsewhere could have met its `target`, and it shows no harm."""
        given = folded(trait for it in self.effect_rows.values() for trait in it.gives)
        asked = (atom for atom, _ in atoms(row.requirement) if not isinstance(atom, Self | At))
        can_change = any(not isinstance(it, str) or fold(it) in given for it in asked)
        return can_change and not self.effect(row).is_harmful

    def start_seed(self, run: str = "") -> str:
        """For the draws of starting effects. Terminals that have not met must draw alike."""
        return f"{self.salt}:{run}"

    def shot_damage(self, weapon: Weapon | None) -> int:
        own = weapon.shot_damage if weapon else None
        return self.settings.shot_damage if own is None else own

    @cached_property
    def followers(self) -> frozenset[str]:
        """The ids of the rows that follow another, or with which someone starts."""
        starting = (it for who in self.characters.values() for it in who.effects)
        return frozenset((*starting, *(it for row in self.effect_rows.values() for it in row.then)))

    @cached_property
    def fallbacks(self) -> frozenset[str]:
        """The ids of the rows that some `otherwise` names."""
        return frozenset(it.otherwise for it in self.effect_rows.values() if it.otherwise)

    @cached_property
    def ways(self) -> int:
        """The most ways in which one branch can go."""

        def ways_of(row: EffectRow | None) -> int:
            return (
                1 + ways_of(self.effect_rows.get(row.otherwise or "")) if row and row.target else 1
            )

        hits = [it.effect for it in self.weapons.values()]
        hits += (it.effect for it in self.skills.values() if it.combat)
        judged = {*hits, *(it.id for it in self.effect_rows.values() if it.otherwise is not None)}
        return max((ways_of(self.effect_rows.get(it or "")) for it in judged), default=1)

    @cached_property
    def asks_about_fakes(self) -> bool:
        """Rule 56: whether a refusal could depend on what a drug looks like."""
        asking = [
            *(it.trait + it.opponent_trait for it in self.skills.values()),
            *(it.giver_trait for it in self.drugs.values()),
            *(it.requirement for it in self.effect_rows.values()),
        ]
        return bool(self.fakes) and any(names_a((Under, Doses), it) for it in asking)

    def sheet(self, who: Character) -> Sheet:
        full = self.settings.health if who.health is None else who.health
        bleed_out = self.settings.bleed_out if who.bleed_out is None else who.bleed_out
        effects = tuple(self.effect(self.effect_rows[it]) for it in who.effects)
        return Sheet(who.name, full, bleed_out, who.traits, effects)

    @cached_property
    def tables(self) -> Tables:
        digest = sha256(_written(self.settings))
        for table in (self.characters, self.skills, self.weapons, self.drugs, self.effects):
            for id_ in sorted(table):
                digest.update(_written(table[id_]))
        rows = self.effect_rows.values()
        return Tables(
            digest.hexdigest()[:16],
            {who.id: self.sheet(who) for who in self.characters.values()},
            tuple(Reaction(self.effect(it), it.when) for it in rows if it.when),
            tuple(it.id for it in rows if not it.when or names_a(Moment, it.when)),
            tuple(it.id for it in self.skills.values() if it.is_limited)
            + tuple(it.id for it in self.weapons.values() if it.uses),
            tuple(sorted({word for it in self.weapons.values() for word in (it.id, *it.tags)})),
        )

    @cached_property
    def fakes(self) -> Mapping[str, tuple[Effect, ...]]:
        """By the folded id of the drug that they imitate."""
        fakes: dict[str, tuple[Effect, ...]] = {}
        for drug in self.drugs.values():
            if model := fold(drug.looks_like or ""):
                fakes[model] = (*fakes.get(model, ()), self.effect(drug))
        return fakes


def _written(row: Any) -> bytes:
    """Without defaults, so that a later release's new column is no edit. Nor is a reprint."""
    played = (it for it in fields(row) if it.compare and it.name not in ("copies", "items"))
    return encode({it.name: cell for it in played if (cell := getattr(row, it.name)) != it.default})
