"""Random cells in the words of rules 56 to 59, each legal in its column."""

from tests.aftermath.conditions import COMPARISONS

BORN_WITH = ("medic", "veteran")
TERMINALS = ("bar", "ward")
STATES = ("wounded", "down", "helpless")


class Dice:
    def __init__(self, dice):
        self.dice = dice

    def chance(self, chance):
        return self.dice.random() < chance

    def one(self, *values):
        return self.dice.choice(values)

    def maybe(self, chance, *values, otherwise=None):
        return self.one(*values) if self.chance(chance) else otherwise

    def some(self, chance, values, most=2):
        if not values or not self.chance(chance):
            return ()
        return tuple(self.dice.sample(values, self.dice.randint(1, min(most, len(values)))))


class Phrases(Dice):
    """`rows` are the drugs and effects, and `arms` the weapons' ids and tags."""

    def __init__(self, dice, rows, arms):
        super().__init__(dice)
        self.arms = arms
        self.given = sorted({trait for row in rows for trait in row.gives})
        # Where a row is pending or active for a while, a word about it can be seen to work.
        self.lasting = [it for it in rows if it.duration or it.lasts] or rows
        self.disguised = [it for it in rows if getattr(it, "looks_like", "")]
        self.disguised += [it for it in rows for fake in self.disguised if it.id == fake.looks_like]

    def row(self):
        row = self.one(*self.lasting, *self.disguised)
        return self.one(row.id, row.name or row.id.capitalize())

    def count(self):
        return f"{self.maybe(0.3, *self.given or [None]) or self.row()} x{self.one(1, 2, 2, 2, 3)}"

    def comparison(self):
        number, limit = self.one(("health", 3), ("health", 3), ("armour", 2))
        return f"{number} {self.one(*COMPARISONS)} {self.dice.randint(0, limit)}"

    def term(self, extra=()):
        trait = self.one(*BORN_WITH, *self.given, *STATES, "wounded")
        term = self.one(trait, trait, self.row(), self.count(), self.comparison(), *extra)
        return self.one(term, f"not {term}")

    def condition(self, chance, *extra):
        """`extra` are the terms that this column takes beyond those that go anywhere."""
        if not self.chance(chance):
            return ()
        extra = [it.replace("at ?", f"at {self.one(*TERMINALS)}") for it in extra]
        clauses = (
            " or ".join(self.term(extra) for _ in range(self.one(1, 1, 2, 2, 3)))
            for _ in range(self.one(1, 1, 1, 2))
        )
        return tuple(clauses)

    def branch(self, odds, *extra):
        """The `target` of a row with `otherwise`. `odds` allows a chance that is really drawn."""
        target = self.condition(1, *extra)
        if self.chance(0.7 if odds else 0.25):
            luck = f"chance {self.one(30, 50, 70) if odds else self.one(0, 100)}%"
            return self.one((luck,), (*target, luck), (f"{target[0]} or {luck}", *target[1:]))
        return target

    def moment(self):
        def one():
            return self.one("hit", "hit", f"hit by {self.one(*self.arms)}", "fought", "fell")

        return " or ".join(dict.fromkeys(one() for _ in range(self.one(1, 1, 1, 2))))

    def mishap(self):
        """A clause that no unhurt character without effects meets."""

        def one():
            states = [*STATES, "wounded", "health < 1", "armour > 0", *self.given]
            return self.one(self.one(*states), self.one(*states), self.row(), self.count())

        return " or ".join(one() for _ in range(self.one(1, 1, 2)))

    def when(self):
        first = self.moment() if self.chance(0.55) else self.mishap()
        return first + self.maybe(0.05, " or hit", otherwise=""), *self.condition(0.35)

    def until(self):
        if self.chance(0.4):
            return self.one((self.mishap(),), self.condition(1))
        moment = self.moment() + self.maybe(0.15, f" or {self.mishap()}", otherwise="")
        return moment, *self.condition(0.25)

    def changes(self, timed, bleeding):
        """`timed` are the ids of rows with a duration."""
        amounts = {
            "full health": (-3, -1, 1, 2),
            "damage": (-2, -1, 1, 1, 2),
            "wounds": (-2, -1, 1),
            f"wounds from {self.one(*self.arms)}": (-9, -1, 1),
        }
        amounts |= {"bleed_out": (-5, -1, 2, 3, 20)} if bleeding else {}
        amounts |= dict.fromkeys(self.some(1, timed), (-20, -2, -1, 1, 3))
        return tuple(f"{it} {self.one(*amounts[it]):+}" for it in self.some(1, list(amounts)))
