"""Small random games that are valid. Times are a few minutes, so that instants coincide."""

from dataclasses import replace

from tests.aftermath.phrases import BORN_WITH, Dice, Phrases
from tests.aftermath.tables import Character, Drug, Effect, Game, Settings, Skill, Weapon, table

PEOPLE = ("ann", "bob", "cat", "dan")
EFFECTS = ("amber", "birch", "coral", "dusk", "ember", "frost", "gale")
DRUGS = ("pill", "syrup", "tonic", "vial")
STRIKES = ("boxing", "judo", "karate")
CRAFTS = ("nursing", "lore", "prayer")
GIVEN = ("brave", "numb", "handgun")
FIREARMS = {"pistol": ("handgun",), "stunner": ("handgun", "electric")}
HAND_WEAPONS = {"knife": ("blade",), "baton": ("electric",)}
ARMS = (*FIREARMS, *HAND_WEAPONS, "handgun", "blade", "electric")
GIVING = ("self", "at ?")  # terms that mean something only where someone gives
THEMES = ("extra_health", "then", "when", "state", "cures", "overdose")
THEMES += ("when", "until", "otherwise", "changes")


def random_game(dice):
    return _Author(dice).game()


class _Author(Dice):
    def __init__(self, dice):
        super().__init__(dice)
        self.bleed_out = self.maybe(0.8, 1, 2, 3, 5, 8)
        # An effect may share a skill's id, and takes the place of the built-in `disarm`.
        self.effects = [*dice.sample(EFFECTS, dice.randint(3, 6)), *self.some(0.2, CRAFTS[:1])]
        self.effects += self.some(0.2, ["disarm"])
        self.drugs = dice.sample(DRUGS, dice.randint(2, 4))
        self.ids = dice.sample([*self.effects, *self.drugs], len(self.effects + self.drugs))
        # Some rules show only where several rows use one column.
        self.themes = self.some(0.9, THEMES)
        self.odds_left = self.one(0, 1, 2)  # the oracle follows both outcomes of each draw
        self.repeated = set()  # what follows a `when` row: it may be drawn a hundred times unseen

    def how_often(self, column, usually):
        return 0.7 if column in self.themes else usually

    def later(self, id):
        """`then` and `otherwise` name only these, so no chain returns to itself."""
        return self.ids[self.ids.index(id) + 1 :]

    def game(self):
        rows = table(*map(self.row, self.ids))
        if self.chance(0.5):
            fake, real = self.drugs[:2]
            rows[fake] = replace(rows[fake], looks_like=real)
        self.phrases = Phrases(self.dice, list(rows.values()), ARMS)
        timed = [it.id for it in rows.values() if it.duration]
        rows = [self.with_changes(it, timed) for it in rows.values()]
        self.blocking = [it.id for it in rows if {"all", "skills"} & {*it.blocks}]
        for number, row in enumerate(rows):
            row = rows[number] = self.with_conditions(row)
            if row.when or row.id in self.repeated:
                self.repeated |= {*row.then, row.otherwise}
        self.starting = self.one(0, 0.3, 0.7)
        return Game(
            characters=table(*map(self.character, PEOPLE)),
            skills=table(*map(self.strike, STRIKES), *map(self.craft, CRAFTS)),
            weapons=table(*map(self.weapon, FIREARMS | HAND_WEAPONS)),
            drugs=table(*(it for it in rows if it.id in self.drugs)),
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

    def row(self, id):
        maybe, some, often = self.maybe, self.some, self.how_often
        states = ["dead", "alive", "alive", *["stable"] * 3 * bool(self.bleed_out)]
        row = (Drug if id in self.drugs else Effect)(
            id,
            name=maybe(0.3, f"Old{id}", otherwise=""),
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
            cures=some(often("cures", 0.25), [it for it in self.ids if it != id]),
            blocks=maybe(0.07, ("all",)) or some(0.12, ["fight", "shoot", "give", "skills"]),
            extra_health=maybe(often("extra_health", 0.25), 1, 2, 3, otherwise=0),
            feels=maybe(0.5, f"You feel the {id}.", otherwise=""),
        )
        if row.state != "alive" and self.chance(0.6):
            row = replace(row, health=-row.health)
        if row.duration or not row.lasts:
            row = replace(row, then=some(often("then", 0.4), self.later(id)))
        if (row.duration or row.delay or row.lasts) and self.chance(often("overdose", 0.3)):
            row = replace(row, overdose=maybe(1, 2, 2, 3), overdose_damage=maybe(1, 1, 2))
        return row

    def with_changes(self, row, timed):
        if row.state == "dead" or not self.chance(self.how_often("changes", 0.25)):
            return row
        others = [it for it in timed if it != row.id]
        row = replace(row, changes=self.phrases.changes(others, self.bleed_out))
        return replace(row, then=()) if row.lasts and not row.duration else row

    def with_branch(self, row):
        if not self.chance(self.how_often("otherwise", 0.2)):
            return row
        otherwise = self.maybe(0.75, *self.later(row.id) or [None]) or "nothing"
        odds = self.odds_left > 0 and row.id not in self.repeated
        self.odds_left -= odds
        target = self.phrases.branch(odds, *() if row.when else GIVING)
        return replace(row, otherwise=otherwise, target=target)

    def with_conditions(self, row):
        condition = self.phrases.condition
        if (row.duration or row.delay or row.lasts) and self.chance(self.how_often("until", 0.25)):
            row = replace(row, until=self.phrases.until())
        if row.id in self.drugs:
            row = replace(row, copies=2)
            if row.looks_like:
                return self.with_branch(row)
            giver = condition(0.25, *GIVING)
            row = replace(row, doses=self.dice.randint(1, 4), giver_trait=giver)
        elif row.state != "alive" and self.chance(self.how_often("when", 0.25)):
            return self.with_branch(replace(row, when=self.phrases.when()))
        return self.with_branch(replace(row, target=condition(0.3, "dead", *GIVING)))

    def weapon(self, id):
        weapon = Weapon(
            id,
            tags=(FIREARMS | HAND_WEAPONS)[id],
            copies=3,
            damage=self.maybe(0.3, 0, 1, 2),
            effect=self.maybe(0.5, *self.effects, otherwise=""),
            pierces=self.maybe(0.35, "yes", otherwise="no"),
        )
        if id in HAND_WEAPONS:
            return weapon
        damage, uses = self.maybe(0.5, 0, 1, 3), self.maybe(0.5, 1, 2, 3)
        return replace(weapon, firearm="yes", shot_damage=damage, uses=uses)

    def skill(self, id, type):
        return Skill(
            id,
            type,
            trait=self.phrases.condition(0.2, "at ?"),
            weapon=self.some(0.1, ["armed", "unarmed"], 1) or self.some(0.1, ARMS),
            question=self.maybe(0.25, "From behind?", otherwise=""),
            uses=self.maybe(0.35, 1, 2, 3),
            cooldown=self.maybe(0.5, 1, 2, 3, 5, 10),
            copies=1,
        )

    def strike(self, id):
        skill, condition = self.skill(id, "combat"), self.phrases.condition
        words = ["attacking", "defending", "wounded", "not wounded"]
        words += ["question"] * 3 * bool(skill.question)
        bonus_when = self.some(0.4, words, 1) or condition(0.6, "at ?")
        # There a firearm's tag would be a condition on weapons.
        bonus_when = tuple(it for it in bonus_when if "handgun" not in it)
        return replace(
            skill,
            power=self.one("1", "2", "2", "2+", "3"),
            opponent_trait=condition(0.15, "at ?"),
            bonus=self.dice.randint(1, 2) if bonus_when else 0,
            bonus_when=bonus_when,
            damage=self.maybe(0.3, 1, 2, 3),
            actions=self.some(0.9, sorted({*self.effects, "disarm", "taunt"}), 3),
            effect=self.maybe(0.35, *self.effects, otherwise=""),
        )

    def craft(self, id):
        effect = self.maybe(0.7, *self.effects) or self.one("identify", "diagnose", "")
        skill = replace(self.skill(id, "noncombat"), effect=effect)
        if self.chance(0.25):  # one that works in a state which stops the others
            state = self.one("down", "helpless", *self.blocking)
            return replace(skill, trait=(self.one(state, f"{state} or {self.phrases.term()}"),))
        return skill

    def character(self, id):
        first = id == PEOPLE[0]  # has every trait, so that each one exists
        return Character(
            id,
            health=self.maybe(0.4, 1, 2, 5),
            traits=BORN_WITH if first else self.some(0.6, BORN_WITH),
            firearms=self.some(0.8, ["pistol", "handgun", "handgun"], 1),
            skills=(*self.dice.sample(STRIKES, 2), *self.dice.sample(CRAFTS, 2)),
            bleed_out=self.maybe(0.25, 1, 2, 4),
            effects=self.some(self.starting, self.ids),
        )
