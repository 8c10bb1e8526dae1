"""A game as plain data. Each field is the column or setting of that name; times are in minutes."""

import csv
from dataclasses import dataclass, field, fields
from functools import cached_property

KEY = bytes(range(32))
TABLES = ("characters", "skills", "weapons", "drugs", "effects")
LASTING_CHANGES = ("full health ", "damage ", "wounds ", "bleed_out ")


@dataclass(frozen=True)
class Effect:
    id: str
    delay: int = 0
    duration: int | None = None
    health: int = 0
    power: int = 0
    gives: tuple = ()
    cures: tuple = ()
    overdose: int | None = None
    overdose_damage: int = 1
    blocks: tuple = ()
    extra_health: int = 0
    then: tuple = ()
    feels: str = ""
    state: str = ""
    target: tuple = ()
    when: tuple = ()
    name: str = ""
    until: tuple = ()
    otherwise: str = ""
    changes: tuple = ()

    @property
    def words(self):
        return self.id, self.name.lower()

    @cached_property
    def amounts(self):
        """59: `changes`, by what they alter."""
        return {
            what: int(amount) for what, _, amount in (it.rpartition(" ") for it in self.changes)
        }

    @property
    def lasts(self):
        """38, 59: whether it stays for the run if it has no duration."""
        alters = any(it.startswith(LASTING_CHANGES) for it in self.changes)
        columns = self.power, self.gives, self.blocks, self.extra_health
        return alters or any(columns) or self.state == "stable"


@dataclass(frozen=True)
class Drug(Effect):
    copies: int = 1
    doses: int = 1
    expires: str = ""
    giver_trait: tuple = ()
    looks_like: str = ""


@dataclass(frozen=True)
class Skill:
    id: str
    type: str = "combat"
    power: str = ""
    trait: tuple = ()
    opponent_trait: tuple = ()
    question: str = ""
    bonus: int = 0
    bonus_when: tuple = ()
    damage: int | None = None
    actions: tuple = ()
    copies: int | None = None
    uses: int | None = None
    cooldown: int | None = None
    effect: str = ""
    name: str = ""
    weapon: tuple = ()


@dataclass(frozen=True)
class Weapon:
    id: str
    tags: tuple = ()
    firearm: str = "no"
    copies: int = 1
    damage: int | None = None
    effect: str = ""
    shot_damage: int | None = None
    uses: int | None = None
    pierces: str = "no"

    @property
    def words(self):
        return self.id, *self.tags


@dataclass(frozen=True)
class Character:
    id: str
    health: int | None = None
    traits: tuple = ()
    firearms: tuple = ()
    skills: tuple = ()
    bleed_out: int | None = None
    name: str = ""
    effects: tuple = ()


@dataclass(frozen=True)
class Settings:
    health: int = 3
    melee_damage: int = 1
    shot_damage: int = 2
    tie: str = "draw"
    ally_bonus: str = "one"
    bleed_out: int | None = None


@dataclass(frozen=True)
class Game:
    """Each table maps ids to rows."""

    characters: dict
    skills: dict = field(default_factory=dict)
    weapons: dict = field(default_factory=dict)
    drugs: dict = field(default_factory=dict)
    effects: dict = field(default_factory=dict)
    rules: Settings = field(default_factory=Settings)
    timezone: str = ""

    def row(self, id):
        return self.effects.get(id) or self.drugs[id]


def table(*rows):
    return {row.id: row for row in rows}


def filled(row):
    """The cells that a master would have to fill in."""
    values = ((it, getattr(row, it.name)) for it in fields(row))
    return {it.name: value for it, value in values if value != it.default}


def write(game, folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "secret.key").write_text(KEY.hex() + "\n")
    settings = (f"{name} = {value!r}" for name, value in filled(game.rules).items())
    zone = [f"timezone = {game.timezone!r}"] if game.timezone else []
    lines = ['title = "Aftermath"', "blanks = 0", *zone, "[rules]", *settings, ""]
    (folder / "game.toml").write_text("\n".join(lines))
    for name in TABLES:
        if rows := [_cells(row) for row in getattr(game, name).values()]:
            with (folder / f"{name}.csv").open("w", newline="") as file:
                writer = csv.DictWriter(file, list({it: None for row in rows for it in row}))
                writer.writeheader()
                writer.writerows(rows)


def _cells(row):
    cells = {"id": row.id, "name": row.id.capitalize()} | filled(row)
    return {name: ", ".join(it) if isinstance(it, tuple) else it for name, it in cells.items()}
