"""Small random games that are valid. Times are a few minutes, so that instants coincide."""

from dataclasses import replace

from tests.aftermath.body import lasts
from tests.aftermath.tables import Character, Drug, Effect, Game, Settings, Skill, Weapon, table

PEOPLE = ("ann", "bob", "cat", "dan")
EFFECTS = ("amber", "birch", "coral", "dusk", "ember", "frost", "gale")
DRUGS = ("pill", "syrup", "tonic", "vial")
STRIKES = ("boxing", "judo", "karate")
CRAFTS = ("nursing", "lore", "prayer")
BORN_WITH, GIVEN = ("medic", "veteran"), ("brave", "numb", "handgun")
PISTOL = Weapon("pistol", tags=("handgun",), firearm="yes", copies=4)


def random_game(dice):
    return _Author(dice).game()


class _Author:
    def __init__(self, dice):
        self.dice = dice
        self.bleed_out = self.maybe(0.8, 1, 2, 3, 5, 8)
        # An effect may share a skill's id, and takes the place of the built-in `disarm`.
        self.effects = [*dice.sample(EFFECTS, dice.randint(3, 6)), *self.some(0.2, CRAFTS[:1])]
        self.effects += self.some(0.2, ["disarm"])
        self.drugs = dice.sample(DRUGS, dice.randint(2, 4))
        self.given = []
        # Some rules show only where several rows use one column.
        self.theme = dice.choice(["extra_health", "then", "when", "state", "cures", "overdose", ""])

    def how_often(self, column, usually):
        return 0.7 if column == self.theme else usually

    def chance(self, chance):
        return self.dice.random() < chance

    def maybe(self, chance, *values, otherwise=None):
        return self.dice.choice(values) if self.chance(chance) else otherwise

    def some(self, chance, values, most=2):
        if not values or not self.chance(chance):
            return ()
        return tuple(self.dice.sample(values, self.dice.randint(1, min(most, len(values)))))

    def condition(self, chance, states=("wounded",)):
        traits = self.some(chance, [*BORN_WITH, *self.given, *states], self.maybe(0.7, 1) or 2)
        return tuple(self.dice.choice([it, f"not {it}"]) for it in traits)

    def game(self):
        ids = [*self.effects, *self.drugs]
        self.dice.shuffle(ids)
        # `then` names only later rows, so no chain returns to itself.
        rows = [self.row(id, ids, ids[number + 1 :]) for number, id in enumerate(ids)]
        self.given = sorted({trait for row in rows for trait in row.gives})
        rows = [self.with_conditions(row) for row in rows]
        drugs = [it for it in rows if it.id in self.drugs]
        if self.chance(0.5):
            drugs[0] = replace(drugs[0], looks_like=drugs[1].id, doses=1, giver_trait=(), target=())
        return Game(
            characters=table(*map(self.character, PEOPLE)),
            skills=table(*map(self.strike, STRIKES), *map(self.craft, CRAFTS)),
            weapons=table(PISTOL),
            drugs=table(*drugs),
            effects=table(*(it for it in rows if it.id in self.effects)),
            rules=Settings(
                health=self.dice.randint(2, 4),
                melee_damage=self.dice.randint(1, 2),
                shot_damage=self.dice.randint(1, 3),
                tie=self.dice.choice(["draw", "both_hit", "attacker", "defender"]),
                ally_bonus=self.dice.choice(["one", "power"]),
                bleed_out=self.bleed_out,
            ),
        )

    def row(self, id, ids, later):
        maybe, some, often = self.maybe, self.some, self.how_often
        states = ["dead", "alive", "alive", *["stable"] * 3 * bool(self.bleed_out)]
        row = (Drug if id in self.drugs else Effect)(
            id,
            delay=maybe(0.4, 1, 1, 2, 3, otherwise=0),
            state=maybe(often("state", 0.25), *states, otherwise=""),
        )
        if row.state == "dead":
            return row
        row = replace(
            row,
            duration=maybe(0.6, 1, 2, 2, 3, 5, 10, 20),
            health=maybe(1 if row.state == "alive" else 0.4, 1, 2, otherwise=0),
            power=maybe(0.3, -2, -1, 1, 2, otherwise=0),
            gives=some(0.25, GIVEN),
            cures=some(often("cures", 0.25), [it for it in ids if it != id]),
            blocks=maybe(0.07, ("all",)) or some(0.12, ["fight", "shoot", "give", "skills"]),
            extra_health=maybe(often("extra_health", 0.25), 1, 2, 3, otherwise=0),
            feels=maybe(0.5, f"You feel the {id}.", otherwise=""),
        )
        if row.state != "alive" and self.chance(0.6):
            row = replace(row, health=-row.health)
        if row.duration or not lasts(row):
            row = replace(row, then=some(often("then", 0.4), later))
        if (row.duration or row.delay or lasts(row)) and self.chance(often("overdose", 0.3)):
            row = replace(row, overdose=maybe(1, 2, 2, 3), overdose_damage=maybe(1, 1, 2))
        return row

    def with_conditions(self, row):
        states = ("wounded", "down", "helpless", "dead")
        if row.id in self.drugs:
            giver = self.condition(0.2)
            row = replace(row, copies=2, doses=self.dice.randint(1, 4), giver_trait=giver)
        elif row.state != "alive" and self.chance(self.how_often("when", 0.2)):
            # No unhurt character without effects meets the first of these.
            first = self.dice.choice(["wounded", "wounded", "down", "helpless", *self.given])
            others = [it for it in self.condition(0.5, states[:3]) if not it.endswith(first)]
            return replace(row, when=(first, *others))
        return replace(row, target=self.condition(0.3, states))

    def limited(self, skill):
        uses, cooldown = self.maybe(0.35, 1, 2, 3), self.maybe(0.5, 1, 2, 3, 5, 10)
        return replace(skill, trait=self.condition(0.2), uses=uses, cooldown=cooldown, copies=1)

    def strike(self, id):
        question = self.maybe(0.25, "From behind?", otherwise="")
        words = ["attacking", "defending", "wounded", "not wounded"]
        words += ["question"] * 3 * bool(question)
        bonus_when = self.some(0.5, words, 1) or self.condition(0.4, ())
        # There a firearm's tag would be a condition on weapons.
        bonus_when = tuple(it for it in bonus_when if not it.endswith("handgun"))
        skill = Skill(
            id,
            power=self.dice.choice(["1", "2", "2", "2+", "3"]),
            opponent_trait=self.condition(0.15),
            question=question,
            bonus=self.dice.randint(1, 2) if bonus_when else 0,
            bonus_when=bonus_when,
            damage=self.maybe(0.3, 1, 2, 3),
            actions=self.some(0.9, sorted({*self.effects, "disarm", "taunt"}), 3),
        )
        return self.limited(skill)

    def craft(self, id):
        effect = self.maybe(0.7, *self.effects) or self.dice.choice(["identify", "diagnose", ""])
        return self.limited(Skill(id, "noncombat", effect=effect))

    def character(self, id):
        first = id == PEOPLE[0]  # has every trait, so that each one exists
        return Character(
            id,
            health=self.maybe(0.4, 1, 2, 5),
            traits=BORN_WITH if first else self.some(0.6, BORN_WITH),
            firearms=self.some(0.6, ["pistol", "handgun"], 1),
            skills=(*self.dice.sample(STRIKES, 2), *self.dice.sample(CRAFTS, 2)),
            bleed_out=self.maybe(0.25, 1, 2, 4),
        )
