"""The tables that a game begins with, and every kind of edit that its master makes to them."""

from dataclasses import fields, replace

from tests.aftermath.tables import TABLES, Character, Drug, Effect, table
from tests.aftermath.triggers import when_rows
from tests.venue.cast import BYSTANDER, DRUGS, GAME, MEDIC

TRAITS = ("frail", "tough")
# Both have a `target`, but no word is taken for the harmful one.
AIMED = table(
    Drug("plasma", delay=1, duration=30, health=2, target=("wounded",)),
    Drug("leech", health=-1, target=("wounded",)),
)
SPARE_WHEN_ROWS = (
    Effect("shock", when=("wounded", "frail"), delay=6, health=-1, feels="Cold."),
    Effect("grit", when=("wounded", "tough"), extra_health=1),
    Effect("rally", when=("down", "not frail"), delay=9, health=1, then=("groggy",)),
)
CONDITIONS = (("wounded",), ("down",), ("wounded", "not tough"), ("helpless", "frail"), ("cut",))


def first_tables(zone, expiries):
    """The other nights' game, with traits, aimed drugs and labels that only expire."""
    drugs = (replace(it, copies=40) for it in (DRUGS | AIMED).values())
    milk = (Drug(f"milk {number}", expires=it) for number, it in enumerate(expiries))
    game = replace(GAME, drugs=table(*drugs, *milk), timezone=zone)
    game = changed(game, "effects", SPARE_WHEN_ROWS[0])
    game = changed(game, "characters", game.characters["ann"], traits=("frail",))
    game = changed(game, "characters", game.characters["dan"], health=None)
    # Whatever the edits, somebody has each trait and can bleed out.
    return changed(game, "characters", game.characters[BYSTANDER], traits=TRAITS, bleed_out=5)


def players(game):
    return [id for id in game.characters if id not in (MEDIC, BYSTANDER)]


def usable_drugs(game):
    return [id for id, it in game.drugs.items() if not it.expires]


def plain_effects(game):
    return [id for id, it in game.effects.items() if not it.when]


def changed(game, name, row, /, **cells):
    return replace(game, **{name: getattr(game, name) | {row.id: replace(row, **cells)}})


def with_new_id(game, old, new):
    """In its own row, and wherever it is named."""

    def swap(cell):
        return tuple(map(swap, cell)) if isinstance(cell, tuple) else new if cell == old else cell

    def renamed(row):
        return replace(row, **{it.name: swap(getattr(row, it.name)) for it in fields(row)})

    return replace(game, **{it: table(*map(renamed, getattr(game, it).values())) for it in TABLES})


class Editor:
    """Each edit takes tables and returns others. `favourite` is whom it had best concern."""

    def __init__(self, dice):
        self.dice, self.count, self.favourite = dice, 0, None
        self.kinds = {
            "health": self.health,
            "bleed_out": self.bleed_out,
            "settings": self.settings,
            "traits": self.traits,
            "when row added": self.add_when_row,
            "when row changed": self.change_when_row,
            "when row removed": self.remove_when_row,
            "other row": self.other_row,
            "character added": self.add_character,
            "name": self.name,
            "character's id": self.character_id,
            "skill's id": self.skill_id,
            "effect's id": self.effect_id,
        }

    def edit(self, game, favourite, kind=None):
        """The kind of edit, and the new tables. They are the same if no such edit can be made."""
        self.count, self.favourite = self.count + 1, favourite
        kind = kind or self.dice.choice([*self.kinds, "health", "bleed_out"])
        tries = (self.kinds[kind](game) for _ in range(9))
        return kind, next((it for it in tries if it != game), game)

    def _player(self, game):
        ids = players(game)
        return game.characters[self.favourite if self.favourite in ids else self.dice.choice(ids)]

    def health(self, game):
        health = self.dice.choice([None, *range(1, 10)])
        return changed(game, "characters", self._player(game), health=health)

    def bleed_out(self, game):
        minutes = self.dice.choice([None, 2, 5, 15, 40])
        return changed(game, "characters", self._player(game), bleed_out=minutes)

    def settings(self, game):
        name, values = self.dice.choice([("health", [2, 3, 6]), ("bleed_out", [None, 3, 20])])
        return replace(game, rules=replace(game.rules, **{name: self.dice.choice(values)}))

    def traits(self, game):
        traits = tuple(it for it in TRAITS if self.dice.random() < 0.5)
        return changed(game, "characters", self._player(game), traits=traits)

    def add_when_row(self, game):
        row = self.dice.choice(SPARE_WHEN_ROWS)
        groggy = tuple(id for id in game.effects if row.then and id.startswith(row.then))
        return game if row.id in game.effects else changed(game, "effects", row, then=groggy)

    def change_when_row(self, game):
        row = self.dice.choice(list(when_rows(game).values()))
        cells = [{"when": self.dice.choice(CONDITIONS)}, {"delay": self.dice.randint(3, 12)}]
        return changed(game, "effects", row, **self.dice.choice(cells))

    def remove_when_row(self, game):
        # The first stays, since a cure or a condition may need it.
        gone = self.dice.choice(list(when_rows(game))[1:] or [None])
        return replace(game, effects={id: it for id, it in game.effects.items() if id != gone})

    def other_row(self, game):
        row = game.row(self.dice.choice([*usable_drugs(game), *plain_effects(game)]))
        columns = [it for it in ("delay", "duration", "health", "extra_health") if getattr(row, it)]
        cells = {it: getattr(row, it) * 2 for it in columns if self.dice.random() < 0.6}
        return changed(game, "drugs" if row.id in game.drugs else "effects", row, **cells)

    def add_character(self, game):
        skills = self._player(game).skills
        row = Character(f"guest {self.count}", self.dice.randint(2, 6), skills=skills, bleed_out=8)
        return changed(game, "characters", row)

    def name(self, game):
        name = self.dice.choice(["characters", "skills", "drugs", "effects"])
        row = self.dice.choice(list(getattr(game, name).values()))
        return changed(game, name, row, name=f"Renamed {self.count}")

    def _new_id(self, game, id):
        return with_new_id(game, id, f"{id} {self.count}")

    def character_id(self, game):
        return self._new_id(game, self._player(game).id)

    def skill_id(self, game):
        return self._new_id(game, self.dice.choice(self._player(game).skills))

    def effect_id(self, game):
        stems = ("groggy", "fever", "knock out", "poison", "vest", "serum", "limp")
        ids = [id for id in (*game.effects, *game.drugs) if id.startswith(stems)]
        return self._new_id(game, self.dice.choice(ids))
