"""What can be seen of one character at one moment. Numbers in comments are those of the rules."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.aftermath.conditions import PLAIN, Occasion, holds
from tests.aftermath.tables import Effect, Game

NEVER = datetime.max
MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Cause:
    """Why something happens to a body."""

    source: tuple = ()  # 58: tells one giving from every other
    occasion: Occasion = PLAIN
    direct: bool = True  # an event gave it, and not a `then` or a `when`
    by_itself: bool = False  # a `when` gave it, or the effect that it follows
    set_off: frozenset = frozenset()  # 57: the (id, time) of each moment's row that led to it


@dataclass(eq=False)
class Dose:
    row: Effect
    game: Game  # 51: what follows it is as these tables had it
    onset: datetime
    end: datetime
    too_many: bool
    cause: Cause
    acted: bool = False


@dataclass(frozen=True)
class Blow:
    """A round's damage or a shot."""

    damage: int
    arms: tuple = ()  # the weapon's id and tags
    pierces: bool = False
    effects: tuple = ()


def chain(game, id):
    """42: this id, and all that follow from it."""
    return {id}.union(*(chain(game, it) for it in game.row(id).then))


def constitution(game, character):
    """Full health, and minutes to bleed out."""
    return character.health or game.rules.health, character.bleed_out or game.rules.bleed_out


class Bearer:
    def __init__(self, game, id):
        self.game, self.character = game, game.characters[id]
        self.born_full, self.bleed_out = constitution(game, self.character)
        self.health, self.dead = self.born_full, False
        self.now = datetime.min
        self.count_began = None  # 44
        self.doses = []  # pending and active, in the order taken
        self.armour = {}  # what is left of each active effect's
        self.felt_until = {}  # by text, for effects that ran out at once
        self.undisguised = lambda: self  # the same life, with each drug what it looks like
        self.tally = Counter()  # shows that the tests reach each rule
        self.terms_met = set()  # and each kind of term

    @property
    def state(self):
        return "dead" if self.dead else "up" if self.health else "down"

    @property
    def full(self):
        return max(1, self.born_full + self.altered("full health"))

    @property
    def dies_at(self):
        if self.count_began is None:
            return None
        return self.count_began + max(0, self.bleed_out + self.altered("bleed_out")) * MINUTE

    def active(self):
        """35: each row once."""
        return list({it.row.id: it.row for it in self.doses if it.acted}.values())

    def has(self, id):
        return any(it.row.id == id for it in self.doses)

    def had_or_due(self):
        """51: `when` rows aside."""
        rows = (it.game.row(id) for it in self.doses for id in chain(it.game, it.row.id))
        return {row.id for row in rows if not row.when}

    def untouched(self):
        return self.health == self.full and not self.doses

    def power(self):
        return sum(row.power for row in self.active())

    def extra_health(self):
        return sum(self.armour.values())

    def altered(self, what):
        """59"""
        return sum(row.amounts.get(what, 0) for row in self.active())

    def wound_from(self, blow):
        """59: before armour."""
        by_weapon = sum(self.altered(f"wounds from {it}") for it in blow.arms)
        return max(0, blow.damage + self.altered("wounds") + by_weapon)

    def feels(self):
        lingering = {text for text, until in self.felt_until.items() if self.now < until}
        return sorted(lingering | {row.feels for row in self.active() if row.feels})

    def blockers(self, act):
        return [row for row in self.active() if act in row.blocks or "all" in row.blocks]

    def given_traits(self):
        return {trait for row in self.active() for trait in row.gives}

    def apparent_doses(self):
        """56: what they were given, as if no drug were disguised, and what has really followed."""
        given = [it for it in self.undisguised().doses if it.cause.direct]
        return given + [it for it in self.doses if not it.cause.direct]

    def traits(self):
        """46"""
        states = {
            "wounded": self.health < self.full,
            "down": not self.health,
            "dead": self.dead,
            "helpless": not self.health or self.blockers("all"),
        }
        return {*self.character.traits, *self.given_traits(), *filter(states.get, states)}

    def meets(self, condition, occasion=PLAIN, draw=None):
        return holds(condition, self, occasion, draw)
