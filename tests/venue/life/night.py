"""One seeded game with true clocks, through edits, pauses, breaks, runs and changes of the hour."""

import random
from collections import Counter
from pathlib import Path

from tests.venue.cards import JournalFiles
from tests.venue.hardware import DAY, HOUR, MINUTE, Board, Boot, TrueTime, seconds
from tests.venue.life import checks
from tests.venue.life.desk import Desk
from tests.venue.life.edits import first_tables
from tests.venue.life.masters import Masters
from tests.venue.life.players import Players
from tests.venue.life.story import PLAY, Story
from tests.venue.life.zones import CHANGES, SYSTEM_ZONES, Zone
from tests.venue.scratch import seeded_ids
from tests.venue.terminal import deck_of


def play_life(seed, folder):
    """Return a Counter of what happened, or raise Broken, whose note tells the whole night."""
    night = Night(seed, Path(folder))
    try:
        with seeded_ids(f"life {seed}"):
            return night.play()
    except Exception as error:
        error.add_note("\n".join(night.diary))
        raise


class Night:
    def __init__(self, seed, folder):
        self.dice = dice = random.Random(f"life {seed}")
        name, change = dice.choice(CHANGES)
        self.opening = int(seconds(change)) - dice.randint(5, 240) * MINUTE
        self.folder, self.zone, self.truth = folder, Zone(name), TrueTime(self.opening)
        self.versions = [first_tables(name, self.zone.some_expiries(dice, self.opening))]
        self.stick, self.old_stick = JournalFiles(folder / "stick"), JournalFiles(folder / "old")
        self.desks, self.events, self.tally = [], [], Counter()
        self.diary = [f"{name}, from {self.zone.local(self.opening)}"]
        self._decks, self._stories, self._dates = {}, {}, set()
        self.players, self.masters = Players(self), Masters(self)

    def play(self):
        for _ in range(self.dice.randint(2, 3)):
            self.add_desk(self.versions[0])
        for scene in self.programme():
            self.play_scene(scene)
        self.finish()
        return self.tally

    def programme(self):
        players, masters = self.players, self.masters
        counts = {
            players.act: (10, 14),
            players.swing: (1, 3),
            players.dose_again: (1, 3),
            players.dress: (0, 2),
            players.treat: (1, 2),
            players.give_word: (2, 4),
            masters.wound_or_heal: (3, 5),
            masters.raise_the_fallen: (1, 3),
            masters.give_or_end: (1, 3),
            masters.undo: (1, 2),
            masters.undo_a_turn: (0, 2),
            masters.overrule: (0, 1),
            masters.date_back: (0, 1),
            masters.edit: (2, 5),
            masters.catch_up: (1, 3),
            masters.revert: (0, 2),
            masters.pause: (0, 2),
            masters.plan_ahead: (0, 1),
            masters.start: (0, 1),
            self.sync: (5, 9),
            self.reboot: (1, 3),
            self.long_break: (0, 1),
            self.late_desk: (0, 1),
            self.pass_old_stick: (2, 2),
            self.question: (1, 2),
            self.read_labels: (1, 2),
        }
        scenes = [it for it, span in counts.items() for _ in range(self.dice.randint(*span))]
        self.dice.shuffle(scenes)
        return scenes

    def play_scene(self, scene, desk=None):
        desk = desk or self.dice.choice(self.desks)
        self.wait(4, self.dice.choice([20, MINUTE, 4 * MINUTE]))
        scene(desk)
        self.look(desk)

    def look(self, desk):
        checks.check_clock(desk)
        checks.check_log(desk)
        checks.check_states(desk)
        checks.check_behind(desk)

    # What every scene uses

    def chance(self, chance):
        return self.dice.random() < chance

    def other_than(self, desk):
        return self.dice.choice([it for it in self.desks if it is not desk])

    def wait(self, least=2, most=10):
        """Things happen at even seconds and --at gives odd ones, so no two events tie."""
        self.truth.now += 2 * self.dice.randint(least // 2, most // 2)

    def free_date(self, least, most):
        """So far from now. None if it cannot be typed, being in the second of a repeated hour."""
        time = self.truth.now + self.dice.randint(least, most) | 1
        if time in self._dates or self.zone.local(time).fold:
            return None
        self._dates.add(time)
        return time

    def deck(self, tables):
        if id(tables) not in self._decks:
            self._decks[id(tables)] = deck_of(tables)
        return self._decks[id(tables)]

    def story(self, events, at=None):
        key = events, at, self.truth.now
        if key not in self._stories:
            self._stories[key] = Story(events, at or self.truth.now, asked=at is not None)
        return self._stories[key]

    def add(self, event):
        self.events.append(event)
        self.tally.update(["events", f"recorded: {event.kind}"])
        if event.moment != event.time:
            way = "back" if event.moment < event.time else "ahead"
            self.tally[f"dated {way}: {event.kind}"] += 1
        date = "" if event.date is None else f"dated {self.elapsed(event.date)}"
        self.diary.append(f"{'':16}= {event.kind} {event.number} {event.id} {event.deeds} {date}")

    def elapsed(self, time=None):
        return (time or self.truth.now) - self.opening

    def note(self, desk, *words, at=None):
        words = [*map(str, words), *([f"--at {self.elapsed(at)}"] if at else [])]
        self.diary.append(f"{self.elapsed():6} {desk.name}: {' '.join(words)}")

    # Hardware

    def add_desk(self, tables):
        name, zone = f"desk-{len(self.desks)}", self.dice.choice(SYSTEM_ZONES)
        desk = Desk(self, name, Board(name, 0, self.dice.choice([None, 0]), zone), tables)
        self.desks.append(desk)
        self.note(desk, "is new, with version", self.versions.index(tables))
        self.tally["terminals in another zone"] += str(zone) != self.zone.name
        self.power_on(desk)

    def late_desk(self, _):
        """With an empty journal, and tables of any age."""
        self.add_desk(self.dice.choice(self.versions))

    def reboot(self, desk):
        went_off = self.truth.now
        self.wait(40, self.dice.choice([MINUTE, 20 * MINUTE, HOUR]))
        self.power_on(desk, went_off)

    def power_on(self, desk, went_off=None):
        tables, error = desk.tables, 0
        if desk.board.clock_error is None:
            error = -self.dice.randint(0, self.dice.choice([5 * MINUTE, HOUR, 30 * DAY]))
            # Until its clock is set, the oracle cannot tell who this terminal thinks is hurt.
            tables = desk.held[-1] if desk.held and desk.dropped_ids() else tables
        offsets = {self.zone.offset(it) for it in (went_off or self.truth.now, self.truth.now)}
        self.tally.update({"boots": 1, "reboots across a change of the hour": len(offsets) - 1})
        name, uptime = f"boot-{self.tally['boots']}", self.dice.randint(40, 160) / 4
        desk.boot = Boot(name, desk.board, self.truth, self.truth.now + error, uptime)
        self.note(desk, "boots with version", self.versions.index(tables), "and error", error)
        desk.restart(tables)
        desk.open_kiosk()
        self.wait()
        if desk.board.clock_error is None:
            self.set_clock(desk)
        self.look(desk)
        self.wait()

    def set_clock(self, desk):
        """A repeated time means the nearer one, so a clock that is far out is set in two steps."""
        now, reading = self.truth.now, self.zone.time(desk.terminal.clock()[0])
        times = self.zone.occurrences(self.zone.local(now))
        self.tally["clocks set in a repeated hour"] += len(times) > 1
        misled = any(abs(it - reading) <= abs(now - reading) for it in times if it != now)
        for time in [now + (HOUR if now == times[-1] else -HOUR)] * misled + [now]:
            typed = self.zone.local(time).replace(fold=0)
            desk.record(desk.attempt([], None, "set_clock", typed), "clock")

    def long_break(self, desk):
        """Some terminals are off meanwhile, and the others sync afterwards."""
        if self.chance(0.2):
            self.masters.turn(desk, "pause")
        self.spread_news(desk, self.dice.choice([0, 1]))
        went_off = self.truth.now
        self.truth.now += self.masters.break_length()
        for it in self.dice.sample(self.desks, len(self.desks)):
            off = self.chance(0.7)
            if off:
                self.power_on(it, went_off)
            if not off or self.chance(0.3):
                self.sync(it)
            self.masters.ask_about_silence(it)
            self.look(it)
            self.wait()
        if desk.story().pauses:
            self.masters.turn(desk, "resume")

    # Sticks

    def sync(self, desk, stick=None):
        stick = stick or self.stick
        self.wait()
        self.note(desk, "sync", stick.folder.name)
        news = stick.events - desk.events, desk.events - stick.events
        due = tuple(sum(it.kind != "tables" for it in events) for events in news)
        counts = desk.terminal.sync(stick.folder)
        desk.require(counts == due, "received and sent {}, not {}", counts, due)
        stick.learn(desk)
        desk.learn(stick)
        story = desk.recorded()
        old = [it for it in news[0] if it.kind in PLAY and it.moment < (story.began or 0)]
        self.tally.update({"syncs": 1, "play that came after its run": len(old)})
        self.wait()

    def spread_news(self, desk, chance):
        hearers = [it for it in self.desks if it is not desk and self.chance(chance)]
        for it in [desk] * bool(hearers) + hearers:
            self.sync(it)

    def pass_old_stick(self, desk):
        self.sync(desk, self.old_stick)

    # Questions

    def question(self, desk):
        if at := self.free_date(-self.elapsed(), 30 * MINUTE):
            self.tally["questions"] += 1
            self.note(desk, "status", at=at)
            checks.check_states(desk, at)

    def read_labels(self, desk):
        """Now, and on either side of each one's expiry."""
        for drug in (it for it in desk.tables.drugs.values() if it.expires):
            expiry = checks.check_expiry(desk, drug)
            for at in (expiry - 1, expiry):
                if self.chance(0.3) and not self.zone.local(at).fold:
                    checks.check_expiry(desk, drug, at)

    # The end

    def finish(self):
        for desk in self.desks:
            self.wait()
            desk.open_kiosk()
        for desk in self.desks + self.desks[:-1]:
            self.sync(desk)
        for desk in self.desks:
            desk.require(desk.events == set(self.events), "the stick has not been round")
            self.look(desk)
            checks.check_words(desk)
            checks.check_disputes(desk)
        story = self.desks[0].recorded()
        self.tally += story.tally
        self.tally.update("false words" if it else "true words" for it in story.untrue.values())
        self.tally["pauses disputed"] += len(story.covered.keys() & set(story.present))
        self.tally["later runs"] += story.run - 1
        offsets = {self.zone.offset(it) for it in (self.opening, self.truth.now)}
        self.tally["changes of the hour"] += len(offsets) - 1
        self.tally["same as the oracle"] += 1
