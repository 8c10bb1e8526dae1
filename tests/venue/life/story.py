"""The oracle of a game's life: what a set of events comes to, from rules 51 to 55 alone.

Clocks are true, so an event lies at its date or else at the time of its recording. Bodies live in
game time, which stands still in a pause.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

from tests.aftermath.body import Body
from tests.aftermath.oracle import limits, objections, row_id
from tests.aftermath.tables import Game
from tests.venue import oracle
from tests.venue.hardware import HOUR, date
from tests.venue.life.editions import Editions

PLAY = ("round", "dose", "skill")
TABLES = ("edit", "tables")  # the second is no edit, as far as its terminal knew
SILENCE = 3 * HOUR


@dataclass(eq=False, repr=False)
class Event(oracle.Event):
    desk: str = ""
    tables: Game | None = None  # those that its terminal held
    held: tuple = ()  # of an edit: those that its terminal had held before
    word: bool = False  # 55

    @property
    def moment(self):
        return self.time if self.date is None else self.date


def in_order(events):
    return sorted(events, key=lambda it: (it.moment, it.number))


def places(events):
    """Where each lies. Tables dated ahead come no later than an edit made on top of them."""
    found = {it: it.moment for it in events}
    tables = sorted((it for it in events if it.kind in TABLES), key=lambda it: -it.number)
    for later, earlier in combinations(tables, 2):
        if earlier in later.seen and (later.kind == "edit" or later.desk == earlier.desk):
            found[earlier] = min(found[earlier], found[later])
    return found


def joint_starts(events):
    """53: for each start, all that are one with it, the earliest first."""

    def joins(start, group):
        strangers = all(it not in start.seen and start not in it.seen for it in group)
        return strangers and start.moment - group[0].moment <= HOUR

    groups = []
    for start in in_order(it for it in events if it.kind == "start"):
        if group := next((it for it in reversed(groups) if joins(start, it)), None):
            group.append(start)
        else:
            groups.append([start])
    return {start: group for group in groups for start in group}


def harmful(row):
    return row.state == "dead" or row.health < 0 or bool(row.blocks)


class Story:
    """As of `now`. A question `asked` with --at leaves out later corrections too."""

    def __init__(self, events, now, asked=False):
        place = places(events)
        events = sorted(events, key=lambda it: (place[it], it.number))
        first = next(it for it in events if it.kind in TABLES)
        events = [it for it in events if place[it] <= now or not asked or it is first]
        self.starts = joint_starts(events)
        self.undone = oracle.undone(events, lambda it: set(self.starts.get(it, [it])))
        live = [it for it in events if it not in self.undone]
        self._overrules = {it.target: it for it in live if it.kind == "overrule"}
        self.editions, self._events = Editions([first.tables]), events
        self.tally, self.runs = Counter(), 0
        self.edits = set()  # those that were taken
        self.untrue = {}  # by word: the reasons against it on this timeline
        self.covered = defaultdict(set)  # by pause: the play that had not heard of it
        self._time = self._game_time = 0
        self._begin_run(None)
        for event in (it for it in live if place[it] <= now):
            self._wait_until(place[event])
            self._apply(event)
        self._wait_until(now)

    # What can be asked

    @property
    def run(self):
        return max(self.runs, 1)

    def body(self, id):
        if id not in self._bodies:  # untouched so far, so only the last word on them matters
            editions = [*reversed(self.editions), *(it.tables for it in self._events)]
            self._bodies[id] = Body(next(it for it in editions if id in it.characters), id)
            self._bodies[id].game = self.editions.game
        self._bodies[id].wait_until(date(self._game_time))
        return self._bodies[id]

    def bodies(self):
        return {id: self.body(id) for id in self.editions.game.characters}

    def everyone(self):
        """With those whom an edit has dropped."""
        return {id: self.body(id) for game in self.editions for id in game.characters}

    def state(self, id):
        return oracle.state_of(self.body(id), self._game_time, bool(self.pauses))

    def limits(self, card, game):
        """47, in this run and in game time."""
        return limits(game.skills[row_id(card)], self.uses[card], date(self._game_time))

    def needs(self):
        """51: the ids that the run cannot do without."""
        bodies = {id: self.body(id) for id in self._bodies}
        return {
            *(("character", id) for id, it in bodies.items() if not it.untouched()),
            *(("skill", id) for id in self._limited_skills),
            *(("effect", id) for it in bodies.values() for id in it.had_or_due()),
        }

    def silence(self):
        """54: since when, and who would die of it. None if there is nothing to ask."""
        if not self._last_play:
            return None
        since, game_time = self._last_play
        then = Story(self._events, since).everyone()
        if self._game_time - game_time < SILENCE or all(it.untouched() for it in then.values()):
            return None
        dead = {id for id, it in then.items() if it.dead}
        return since, {id for id, it in self.everyone().items() if it.dead} - dead

    # The replay

    def _wait_until(self, time):
        self._game_time += 0 if self.pauses else time - self._time
        self._time = time

    def _begin_run(self, time):
        self.began, self.pauses, self._last_play = time, [], None
        self._bodies, self.uses, self._limited_skills = {}, defaultdict(list), set()
        self.missed = set()  # the ids that an edit dropped although they were needed
        self.present = []  # the events of this run

    def _apply(self, event):
        match event.kind:
            case kind if kind in TABLES:
                self._edit(event)
            case "pause":
                self.pauses.append(event)
            case "resume":
                self.pauses, self._last_play = [], (event.moment, self._game_time)
            case "start" if self.starts[event][0] is event:
                self.runs += 1
                self._begin_run(event.moment)
            case "start":
                self.tally["starts merged"] += 1
            case "game_time":
                self._last_play = None
            case "health" | "effect":
                self._do(event)
            case kind if kind in PLAY:
                self._play(event)
        self.present.append(event)

    def _edit(self, event):
        game = event.tables
        if not self.editions.is_edit(game, event.held):
            why = "in force" if game == self.editions.game else "replaced"
            self.tally[f"edits already {why}"] += event.kind == "edit"
        else:  # its terminal knew of no need for a row that it drops
            missed = self.editions.dropped(game) & self.needs()
            self.missed |= missed
            self.tally["needed rows dropped unawares"] += bool(missed)
            self.tally["edits taken"] += 1
            self.tally["reverts taken"] += self.editions.replaced(game)
            self.tally["ids dropped"] += bool(self.editions.dropped(game))
            for id in self._bodies:
                before = self.body(id).tally.copy()
                self._bodies[id].edit(game)
                self.tally += self._bodies[id].tally - before
            self.editions.append(game)
            self.edits.add(event)

    def _play(self, event):
        if self.began is None:
            self.began = event.moment
        for pause in self.pauses[:1]:
            if pause not in event.seen and event not in pause.seen:
                self.covered[pause].add(event)
        self.tally["play within a pause"] += bool(self.pauses)
        for card in event.uses:
            self.uses[card].append(date(self._game_time))
            if (skill := event.tables.skills.get(row_id(card))) and (skill.uses or skill.cooldown):
                self._limited_skills.add(skill.id)
        if event.word:
            [(to, _, id)] = event.deeds
            row = event.tables.row(id)
            self.untrue[event] = objections(self.body(to), row, row.target)
        self._do(event)

    def _do(self, event):
        self.runs = self.run  # a master's ruling is enough for what precedes a start to be a run
        self._last_play = event.moment, self._game_time
        if "target" in self.untrue.get(event, ()):
            return
        for who, deed, argument in self._overrules.get(event, event).deeds:
            tables = [event.tables] if deed == "give" else []
            getattr(self.body(who), deed)(argument, *tables)
