"""Rules 50, 57 and 58: which rows with a `when` come to one character, and which go."""

from collections import Counter

from tests.aftermath.bearer import MINUTE
from tests.aftermath.conditions import Occasion, names_a_moment, terms

MOST_RUNNING = 100


def when_rows(game):
    return {id: row for id, row in game.effects.items() if row.when}


class Triggers:
    def __init__(self, body):
        self.body = body
        self.not_before, self.running = {}, Counter()  # by effect
        self.tried = set()  # 58: branches, since their condition began to hold

    def unmet(self, row):
        """True if its `when` ends it."""
        when = self.body.game.effects.get(row.id, row).when  # 51: as it now reads
        lasting = when and not names_a_moment(when)
        return bool(lasting) and (self.body.dead or not self.body.meets(when))

    def waiting(self):
        """Those whose state is met, and that will come when their minute is up."""
        rows = (it for it in when_rows(self.body.game).values() if not names_a_moment(it.when))
        rows = (it for it in rows if not self.body.has(it.id) and it.id not in self.tried)
        return [it for it in rows if not self.unmet(it) and self.running[it.id] < MOST_RUNNING]

    def due(self, moments, cause):
        """The rows that come now. Only an outside cause ends a run, or some would never end."""
        body, rows = self.body, when_rows(self.body.game).values()
        for row in rows:
            if self.unmet(row):
                self.tried.discard(row.id)
            if not cause.by_itself and (self.unmet(row) or self._set_off(row, moments)):
                self.running[row.id] = 0
        waiting = [it for it in self.waiting() if self.not_before.get(it.id, body.now) <= body.now]
        for row in waiting:
            self.not_before[row.id] = body.now + MINUTE
            self.tried |= {row.id} if row.otherwise else set()
            body.tally["given by when"] += 1
        for row in (it for it in rows if self._set_off(it, moments)):
            if (row.id, body.now) in cause.set_off:
                body.tally["moments that would set themselves off"] += 1
            elif self.running[row.id] < MOST_RUNNING:
                body.tally.update(f"when: {it}" for it in kinds(moments, row.when))
                waiting.append(row)
        for row in waiting:
            self.running[row.id] += 1
            body.tally["hundredth times"] += self.running[row.id] == MOST_RUNNING
        return [it for it in rows if it in waiting]

    def _set_off(self, row, moments):
        comes = moments.intersection(terms(row.when)) and not self.body.dead
        return comes and self.body.meets(row.when, Occasion(moments=moments))


def kinds(moments, condition):
    """For the tally: those of these moments that the condition names."""
    return {" ".join(it.split()[:2]) for it in moments.intersection(terms(condition))}
