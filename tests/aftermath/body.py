"""What time, wounds and effects do to one character, from the rules alone.

It shares no code with the product. Numbers in comments are those of the rules.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.aftermath.tables import Effect, Game

NEVER = datetime.max
MINUTE = timedelta(minutes=1)
FELT_FOR = 30 * MINUTE
MOST_RUNNING = 100


@dataclass(eq=False)
class Dose:
    row: Effect
    game: Game  # 51: what follows it is as these tables had it
    onset: datetime
    end: datetime
    too_many: bool
    by_itself: bool  # rule 50 gave it, or the effect that it follows
    acted: bool = False


def lasts(row):
    """38: whether it stays for the game if it has no duration."""
    return bool(row.power or row.gives or row.blocks or row.extra_health or row.state == "stable")


def when_rows(game):
    return {id: row for id, row in game.effects.items() if row.when}


def chain(game, id):
    """42: this id, and all that follow from it."""
    return {id}.union(*(chain(game, it) for it in game.row(id).then))


def constitution(game, character):
    """Full health, and minutes to bleed out."""
    return character.health or game.rules.health, character.bleed_out or game.rules.bleed_out


class Body:
    """Call `wait_until` before each event, and before reading anything."""

    def __init__(self, game, id):
        self.game, self.character = game, game.characters[id]
        self.full, self.bleed_out = constitution(game, self.character)
        self.health = self.full
        self.now = datetime.min
        self.dead, self.dies_at = False, None
        self.doses = []  # pending and active, in the order taken
        self.armour = {}  # what is left of each active effect's
        self.felt_until = {}  # by text, for effects that ran out at once
        self.not_before, self.running = {}, Counter()  # 50, by effect
        self.moments = set()  # every time for which something was ever set
        self.tally = Counter()  # shows that the tests reach each rule

    # What can be seen

    @property
    def state(self):
        return "dead" if self.dead else "up" if self.health else "down"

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

    def feels(self):
        lingering = {text for text, until in self.felt_until.items() if self.now < until}
        return sorted(lingering | {row.feels for row in self.active() if row.feels})

    def blocked(self, act):
        return any(act in row.blocks or "all" in row.blocks for row in self.active())

    def given_traits(self):
        return {trait for row in self.active() for trait in row.gives}

    def meets(self, condition):
        """46"""
        states = {
            "wounded": self.health < self.full,
            "down": not self.health,
            "dead": self.dead,
            "helpless": not self.health or self.blocked("all"),
        }
        traits = {*self.character.traits, *self.given_traits(), *filter(states.get, states)}
        return all(
            it.removeprefix("not ") not in traits if it.startswith("not ") else it in traits
            for it in condition
        )

    # Events

    def strike(self, damage):
        """41: a wound from a round or a shot."""
        for id in sorted(self.armour, key=self._spending_order):
            stopped = min(damage, self.armour[id])
            self.armour[id] -= stopped
            damage -= stopped
            self.tally["wounds on armour"] += stopped > 0
        self._change(-damage)
        self._settle()

    def change_health(self, change):
        """A master's own wound or healing."""
        if change > 0:
            self._revive()
        self._change(change)
        self._settle()

    def give(self, id, game=None):
        """`game` is the giver's tables, if they are not those in force."""
        dose = self._take(id, game or self.game)
        if dose and dose.onset == self.now:
            self._act(dose)
        self._settle()

    def end(self, id):
        self._remove(lambda row: row.id == id)
        self._settle()

    def edit(self, game):
        """51. Someone whom the new tables lack stays as they were last described."""
        gone = when_rows(self.game).keys() - when_rows(game).keys()
        if character := game.characters.get(self.character.id):
            full, bleed_out = constitution(game, character)
            self.tally["new full health while hurt"] += self.health < self.full != full
            self.health = full if self.health == self.full else min(self.health, full)
            if bleed_out != self.bleed_out:
                self.tally["counts begun afresh"] += self.state == "down"
                self.dies_at = None
            self.character, self.full, self.bleed_out = character, full, bleed_out
        self.game = game
        self.tally["ended with their row"] += self._remove(lambda row: row.id in gone)
        self._settle()

    # Time

    def wait_until(self, time):
        while (moment := self._next_moment()) <= time:
            self.now = moment
            if not self._do_what_is_due():
                self._apply_when(from_outside=False)
        self.now = time

    def _next_moment(self):
        moments = {it.end if it.acted else it.onset for it in self.doses}
        moments |= {self.not_before[row.id] for row in self._wanted()}
        moments |= {self.dies_at or NEVER}
        self.moments |= {*moments, *self.not_before.values(), *self.felt_until.values()} - {NEVER}
        return min(moments)

    def _settle(self):
        """After an event."""
        self._apply_when(from_outside=True)
        self._do_what_is_due()

    def _do_what_is_due(self):
        """The order at one instant. False if there was nothing to do."""
        done = 0
        while True:
            ending = [it for it in self.doses if it.acted and it.end <= self.now]
            acting = [it for it in self.doses if not it.acted and it.onset <= self.now][:1]
            if ending:  # 34: at their last instant they are all over
                self._run_out(ending)
            elif acting:
                self._act(*acting)
            elif self.dies_at and self.dies_at <= self.now:
                self.tally["bled out"] += 1
                self._die()
            else:
                self.tally["crowded instants"] += done > 1
                return done > 0
            done, causes = done + 1, ending or acting
            self._apply_when(from_outside=not causes or not all(it.by_itself for it in causes))

    # Doses

    def _take(self, id, game, by_itself=False):
        row = game.row(id)
        if self.dead and row.state != "alive":
            return None
        onset = self.now + row.delay * MINUTE
        end = onset + row.duration * MINUTE if row.duration else NEVER if lasts(row) else onset
        held = 1 + sum(it.row.id == id for it in self.doses)
        dose = Dose(row, game, onset, end, bool(row.overdose) and held >= row.overdose, by_itself)
        self.doses.append(dose)
        if row.delay:
            self._overdose(dose)
        return dose

    def _overdose(self, dose):
        if dose.too_many:
            self.tally["overdoses"] += 1
            self._change(-dose.row.overdose_damage)

    def _act(self, dose):
        row, dose.acted = dose.row, True
        if row.state == "dead":
            self.tally["killed"] += 1
            self._die()
            return
        if row.state == "alive":
            self._revive()
        if row.extra_health:
            self.armour[row.id] = row.extra_health
        self.tally["first aid"] += row.state == "stable" and not self.health
        self._change(row.health)
        self.tally["cures"] += self._remove(lambda it: it.id in row.cures)
        if not row.delay:  # 35: at once, but after any healing
            self._overdose(dose)
        if dose.end == dose.onset:
            if row.feels:
                self.felt_until[row.feels] = self.now + FELT_FOR
            self._run_out([dose])

    def _run_out(self, doses):
        """42"""
        self.doses = [it for it in self.doses if it not in doses]
        self._review()
        last = {it.row.id: it for it in doses if not self.has(it.row.id)}
        for dose in (it for it in doses if it in last.values()):
            for id in dose.row.then:
                self.tally["chains"] += 1
                self._take(id, dose.game, dose.by_itself)

    def _remove(self, ends):
        """Ends doses so that they lead to nothing. True if there were any."""
        before, self.doses = self.doses, [it for it in self.doses if not ends(it.row)]
        self._review()
        return self.doses != before

    def _spending_order(self, id):
        """41: by its end, then by its latest dose."""
        mine = ((it.end, n) for n, it in enumerate(self.doses) if it.acted and it.row.id == id)
        return max(mine)

    # Health, and rule 44

    def _change(self, change):
        if not self.dead:
            self.health = max(0, min(self.full, self.health + change))
        self._review()

    def _die(self):
        self.dead, self.health, self.doses, self.felt_until = True, 0, [], {}
        self._review()

    def _revive(self):
        self.tally["brought back"] += self.dead
        self.dead = False

    def _review(self):
        """What follows directly from health and the active effects."""
        if self.state != "down":
            self.doses = [it for it in self.doses if not (it.acted and it.row.state == "stable")]
        active = self.active()
        self.armour = {row.id: self.armour[row.id] for row in active if row.extra_health}
        stable = any(row.state == "stable" for row in active)
        if self.state != "down" or stable or not self.bleed_out:
            self.dies_at = None
        elif self.dies_at is None:
            self.dies_at = self.now + self.bleed_out * MINUTE

    # Rule 50

    def _apply_when(self, from_outside):
        """A run ends only `from_outside`, or effects could keep each other going for ever."""
        while self._remove(self._unmet):
            self.tally["ended by when"] += 1
        if from_outside:
            for row in filter(self._unmet, self.game.effects.values()):
                self.running[row.id] = 0
        for row in self._wanted():
            if self.not_before.get(row.id, self.now) <= self.now:
                self.not_before[row.id] = self.now + MINUTE
                self.running[row.id] += 1
                self.tally["given by when"] += 1
                self.tally["hundredth times"] += self.running[row.id] == MOST_RUNNING
                self._take(row.id, self.game, by_itself=True)

    def _unmet(self, row):
        when = self.game.effects.get(row.id, row).when  # 51: as it now reads
        return bool(when) and (self.dead or not self.meets(when))

    def _wanted(self):
        rows = (it for it in self.game.effects.values() if it.when and not self.has(it.id))
        return [it for it in rows if not self._unmet(it) and self.running[it.id] < MOST_RUNNING]
