"""What time, wounds and effects do to one character, from the rules alone.

It shares no code with the product. Numbers in comments are those of the rules.
"""

from dataclasses import replace

from tests.aftermath.bearer import MINUTE, NEVER, Bearer, Blow, Cause, Dose, constitution
from tests.aftermath.conditions import Occasion, names_a_moment
from tests.aftermath.triggers import Triggers, kinds, when_rows

FELT_FOR = 30 * MINUTE
OUTSIDE = Cause()


class Body(Bearer):
    """Call `wait_until` before each event, and before reading anything."""

    def __init__(self, game, id, draws=None):
        super().__init__(game, id)
        self.draws, self.triggers = draws, Triggers(self)
        self.cause = OUTSIDE  # of the event in hand
        self.just_now = set()  # 57: the moments that are yet to be judged
        self.moments = set()  # every time for which something was ever set

    # Events

    def strike(self, damage):
        self.hit(Blow(damage))

    def hit(self, blow):
        """41, 57, 60"""
        damage = self.wound_from(blow)
        self.tally["changes: wounds"] += damage != blow.damage
        self.tally["armour pierced"] += bool(blow.pierces and damage and self.extra_health())
        for id in () if blow.pierces else sorted(self.armour, key=self._spending_order):
            stopped = min(damage, self.armour[id])
            self.armour[id] -= stopped
            damage -= stopped
            self.tally["wounds on armour"] += stopped > 0
        self._change(-damage)
        self.just_now |= {"hit", *(f"hit by {it}" for it in blow.arms)}
        self._settle()
        for id in blow.effects:
            row = self.game.row(id)
            passes = row.otherwise or self.meets(row.target, self.cause.occasion)
            self.tally["effects of hits" if passes else "only wounded"] += not self.dead
            if passes:
                self.offer(id)

    def fight(self, blow=None):
        """57: a recorded round, and the damage that they took in it."""
        self.just_now.add("fought")
        if blow:
            self.hit(blow)
        self._settle()

    def change_health(self, change):
        """A master's own wound or healing."""
        if change > 0:
            self._revive()
        self._change(change)
        self._settle()

    def give(self, id, game=None):
        """With no branch. `game` is the giver's tables, if they are not those in force."""
        dose = self._take(id, game or self.game, self.cause)
        if dose and self._over(dose):  # 57: before it can act, or be counted
            self.doses.remove(dose)
        elif dose and dose.onset == self.now:
            self._act(dose)
        self._settle()

    def offer(self, id):
        """As players give."""
        if id := self._branch(id, self.game, self.cause):
            self.give(id)

    def end(self, id):
        self._remove(lambda row: row.id == id)
        self._settle()

    def edit(self, game):
        """51. Someone whom the new tables lack stays as they were last described."""
        gone = when_rows(self.game).keys() - when_rows(game).keys()
        if character := game.characters.get(self.character.id):
            full, bleed_out = constitution(game, character)
            self.tally["new full health while hurt"] += self.health < self.full != full
            unhurt, self.born_full = self.health == self.full, full
            self.health = self.full if unhurt else min(self.health, self.full)
            if bleed_out != self.bleed_out:
                self.tally["counts begun afresh"] += self.state == "down"
                self.count_began = None
            self.character, self.bleed_out = character, bleed_out
        self.game = game
        self.tally["ended with their row"] += self._remove(lambda row: row.id in gone)
        self._settle()

    # Time

    def wait_until(self, time):
        while (moment := self._next_moment()) <= time:
            self.now = moment
            if not self._do_what_is_due():
                self._react(Cause(by_itself=True))
        self.now = time

    def _next_moment(self):
        not_before = self.triggers.not_before
        moments = {it.end if it.acted else it.onset for it in self.doses}
        moments |= {not_before[row.id] for row in self.triggers.waiting()}
        moments |= {self.dies_at or NEVER}
        self.moments |= {*moments, *not_before.values(), *self.felt_until.values()} - {NEVER}
        return min(moments)

    def _settle(self):
        """After an event."""
        self._react(self.cause)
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
                self.tally["changes: bleed_out"] += bool(self.altered("bleed_out"))
                self._die()
            else:
                self.tally["crowded instants"] += done > 1
                return done > 0
            causes = [it.cause for it in ending or acting]
            self._react(min(causes, key=lambda it: it.by_itself, default=OUTSIDE))
            done += 1

    def _react(self, cause):
        """50, 57: `until`, and then `when`."""
        moments, self.just_now = frozenset(self.just_now), set()
        self._end_what_is_over(moments)
        while rows := self.triggers.due(moments, cause):
            for row in rows:
                set_off = {(row.id, self.now)} if names_a_moment(row.when) else set()
                own = Cause((cause.source, row.id, self.now), set_off=cause.set_off | set_off)
                self._take_branch(row.id, self.game, replace(own, direct=False, by_itself=True))
            moments, self.just_now = frozenset(self.just_now), set()
            self._end_what_is_over(moments)

    def _over(self, dose, moments=frozenset()):
        row, armour = dose.row, 0 if dose.acted else dose.row.extra_health
        return row.until and self.meets(row.until, Occasion(moments=moments, armour=armour))

    def _end_what_is_over(self, moments):
        while True:
            if over := [it for it in self.doses if self._over(it, moments)]:
                self.tally.update(
                    f"until: {it}" for it in kinds(moments, over[0].row.until) or ["state"]
                )
                self.doses = [it for it in self.doses if it not in over]
                self._review()
            elif self._remove(self.triggers.unmet):
                self.tally["ended by when"] += 1
            else:
                return

    # Doses

    def _branch(self, id, game, cause):
        """58: the row that comes in its place, or None."""

        def draw():
            self.tally["chances drawn"] += 1
            return self.draws[cause.source, row.id]

        row = game.row(id)
        if not row.otherwise:
            return id
        while not self.meets(row.target, cause.occasion, draw):
            if row.otherwise in ("", "nothing"):
                self.tally["branches to nothing"] += 1
                return None
            row = game.row(row.otherwise)
        self.tally["branches passed" if row.id == id else "branches taken"] += 1
        return row.id

    def _take_branch(self, id, game, cause):
        if id := self._branch(id, game, cause):
            self._take(id, game, cause)

    def _take(self, id, game, cause):
        row = game.row(id)
        if self.dead and row.state != "alive":
            return None
        onset = self.now + row.delay * MINUTE
        end = onset + row.duration * MINUTE if row.duration else NEVER if row.lasts else onset
        held = 1 + sum(it.row.id == id for it in self.doses)
        dose = Dose(row, game, onset, end, bool(row.overdose) and held >= row.overdose, cause)
        self.doses.append(dose)
        if row.delay:
            self._change(self._overdose(dose))
        return dose

    def _overdose(self, dose):
        self.tally["overdoses"] += dose.too_many
        return -dose.row.overdose_damage * dose.too_many

    def _act(self, dose):
        row, repeat, dose.acted = dose.row, dose.row in self.active(), True
        if row.state == "dead":
            self.tally["killed"] += 1
            self._die()
            return
        if row.state == "alive":
            self._revive()
        if row.extra_health:
            self.armour[row.id] = row.extra_health
        self.tally["first aid"] += row.state == "stable" and not self.health
        self.tally["changes: full health"] += "full health" in row.amounts
        self.doses, cured = [it for it in self.doses if it.row.id not in row.cures], self.doses
        self.tally["cures"] += self.doses != cured
        if self.health and not repeat:
            self.health += max(0, row.amounts.get("full health", 0))
        self.health = min(self.health, self.full)
        # 35: at once, but after any healing
        self._change(row.health, 0 if row.delay else self._overdose(dose))
        for other in (it for it in self.doses if it.acted and it.row.id in row.amounts):
            self.tally["changes: time left"] += 1
            other.end = max(self.now, other.end + row.amounts[other.row.id] * MINUTE)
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
                source = dose.cause.source, dose.row.id, id, self.now
                self._take_branch(id, dose.game, replace(dose.cause, source=source, direct=False))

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

    def _change(self, *changes):
        """Several are one step, which `stable` outlasts if they end it down."""
        for change in () if self.dead else changes:
            if self.health and self.health + change <= 0:
                self.just_now.add("fell")
                self.count_began = None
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
        active, self.health = self.active(), min(self.health, self.full)
        self.armour = {row.id: self.armour[row.id] for row in active if row.extra_health}
        stable = any(row.state == "stable" for row in active)
        if self.state != "down" or stable or not self.bleed_out:
            self.count_began = None
        elif self.count_began is None:
            self.count_began = self.now
