"""One seeded night at a venue: what the players, the masters and the power supply do."""

import random
from collections import Counter
from pathlib import Path

from tests.venue.cards import Card, JournalFiles
from tests.venue.cast import BYSTANDER, PLAYERS
from tests.venue.checks import POINTS, Broken, Checks, ask
from tests.venue.hardware import DAY, HOUR, MINUTE, Board, Boot, TrueTime, date, seconds
from tests.venue.oracle import PLAY, Event, body_of, steps_for_present, undone
from tests.venue.players import Players
from tests.venue.scratch import scratch_folder, seeded_ids

__all__ = ["KINDS", "Broken", "play_night", "scratch_folder"]

# exact: every boot ends with its clock right to the second.
# drifting: crystals drift, and every boot ends with its clock right to the minute.
# unset: some boots are never set, and some slips are never put right. Half of these drift.
KINDS = ("exact", "drifting", "unset")

DRIFT = 100e-6
SLIPS = (3 * MINUTE, 10 * MINUTE, HOUR, 12 * HOUR, DAY, 365 * DAY)


def play_night(kind, seed, folder, points=POINTS):
    """Play in an empty folder and return a Counter of what happened, or raise Broken.

    Only the checks of `points` count, since one fault often breaks several.
    """
    if kind not in KINDS:
        raise ValueError(kind)
    with seeded_ids(f"{kind} {seed}"):
        return Night(kind, seed, Path(folder), points).play()


class Night:
    def __init__(self, kind, seed, folder, points):
        self.dice = dice = random.Random(f"{kind} {seed}")
        self.folder, self.truth, self.tally = folder, TrueTime(), Counter()
        self.careless = kind == "unset"
        self.rough = kind == "drifting" or (self.careless and dice.random() < 0.5)
        self.checks = Checks(self.truth, self.rough, points, self.tally)
        self.stick = JournalFiles(folder / "stick")
        self.cards, self.events, self.neglected = [], [], set()
        self.players, self.dates = Players(self), set()

    def play(self):
        terminals = self.dice.randint(3, 6)
        clones = self.dice.randint(terminals > 3, min(2, terminals - 2))
        for _ in range(terminals - clones):
            self.power_on(self.new_card())
        for scene in self.programme(clones):
            self.wait(4, self.dice.choice([20, 2 * MINUTE, 6 * MINUTE]))
            scene(self.dice.choice(self.cards))
        self.finish()
        return self.tally

    def programme(self, clones):
        dated = self.dice.random() < 0.6
        counts = {
            self.players.act: (25, 35),
            self.players.treat: (3, 5),
            self.players.dress: (1, 2),
            self.players.swing: (1, 2),
            self.power_cut: (2, 5),
            self.clone: (clones, clones),
            self.sync: (4, 10),
            self.correct_clock: (2, 4),
            self.slip: (1, 3),
            self.disturb: (1, 3),
            self.undo: (3, 5),
            self.overrule: (1, 3),
            self.overrule_after_cure: (1, 1),
            self.question: (1, 2),
            self.date_back: (dated, 2 * dated),
            self.date_ahead: (dated, 2 * dated),
        }
        scenes = [it for it, span in counts.items() for _ in range(self.dice.randint(*span))]
        self.dice.shuffle(scenes)
        return [self.players.act] * 5 + scenes

    def wait(self, least=2, most=10):
        """Things happen at even seconds and --at gives odd ones, so no two events tie."""
        self.truth.now += 2 * self.dice.randint(least // 2, most // 2)

    def record(self, card, id, kind, **facts):
        boot, number = card.boot, len(self.events)
        event = Event(id, kind, number, self.truth.now, boot, boot.uptime(), card.events, **facts)
        self.events.append(event)
        card.events |= {event}
        card.write_down()
        self.tally["events"] += 1
        self.tally["dated"] += event.date is not None
        return event

    def look(self, card, point=None):
        """Check everything. `point` is the one that the last action put to the test."""
        self.checks.clock(card, 3 if point == 3 else 4)
        seen = ask(card.terminal)
        # Asked first, so that a boot with no event of its own is tested too.
        self.locate(card)
        view = self.checks.log(card)
        self.checks.states(card, view, seen, point)
        return view

    def locate(self, card):
        """Only a plain event shows where a boot lies on the timeline."""
        if not any(it.plain and it.boot is card.boot for it in card.events):
            self.record(card, card.terminal.change_health(BYSTANDER, 1), "health")

    # Hardware

    def new_card(self, name=None):
        number = len(self.cards)
        drift = self.dice.uniform(-DRIFT, DRIFT) if self.rough else 0
        errors = [None] * 6 + [0, 0, self.dice.randint(-90, 90), self.slip_size()]
        board = Board(f"board-{number}", drift, self.dice.choice(errors))
        card = Card(self.folder / f"card-{number}", name or f"desk-{number}", board, self.truth)
        self.cards.append(card)
        self.tally["terminals"] += 1
        return card

    def power_on(self, card):
        error = card.board.clock_error
        if error is None:
            stale = self.dice.choice([0, 5 * MINUTE, HOUR, 30 * DAY, -HOUR])
            error = -int(stale * self.dice.random())
        self.tally["boots"] += 1
        name, uptime = f"boot-{self.tally['boots']}", self.dice.randint(40, 160) / 4
        card.power_on(Boot(name, card.board, self.truth, self.truth.now + error, uptime))
        if self.careless and (not self.neglected or self.dice.random() < 0.4):
            self.neglected.add(card.boot)
            self.tally["boots never set"] += 1
        self.checks.clock(card, 4)
        self.wait()
        if self.dice.random() < 0.3:
            self.correct_clock(card)
            self.wait()

    def power_cut(self, card):
        self.end_boot(card)
        self.wait()
        card.power_off()
        self.tally["power cuts"] += 1
        for _ in range(self.dice.randint(0, 2)):
            self.wait(4, 3 * MINUTE)
            self.players.act(self.dice.choice([it for it in self.cards if it.boot]))
        self.wait(40, self.dice.choice([MINUTE, 10 * MINUTE]))
        self.power_on(card)

    def clone(self, original):
        card = self.new_card(self.dice.choice([original.name, None]))
        if card.name == original.name:
            self.checks.shared_names.add(card.name)
        card.copy_of(original)
        self.tally["clones"] += 1
        self.wait(40, 3 * MINUTE)
        self.power_on(card)

    def disturb(self, card):
        """A new process or a new system time within a boot."""
        before = self.look(card)
        self.wait()
        jump = self.dice.random() < 0.6
        # A boot that nobody has set has only the system's time, and may move with it, but whole.
        free = jump and not any(it.boot is card.boot for it in card.known("clock"))
        if jump:
            card.boot.jump(self.slip_size())
        if not jump or self.dice.random() < 0.5:
            card.start_process()
        if free:
            card.read_clock()
        after = self.look(card, 1)
        if not free:
            self.checks.nothing_moved(1, card, before, after)

    def sync(self, card):
        self.exchange(card)
        self.tally["syncs"] += 1
        self.wait()
        self.look(card, 4)

    def exchange(self, card):
        counts, due = card.sync(self.stick)
        self.checks.require(4, card, counts == due, "received and sent {}, not {}", counts, due)
        self.checks.clock(card, 4)

    # Clocks

    def slip_size(self):
        return self.dice.choice(SLIPS) * self.dice.choice([-1, 1])

    def watch(self):
        return self.truth.now - self.truth.now % MINUTE if self.rough else self.truth.now

    def slip(self, card):
        card = self.tended(card)
        if card:
            self.set_clock(card, self.slip_size())
            self.tally["slips"] += 1

    def correct_clock(self, card):
        if card := self.tended(card):
            self.set_clock(card, 0)

    def tended(self, card):
        """This card, or another if nobody is to touch this one's clock."""
        cards = (it for it in [card, *self.cards] if it.boot and it.boot not in self.neglected)
        return next(cards, None)

    def set_clock(self, card, slip):
        before = self.look(card)
        self.wait()
        typed = self.watch() + slip
        id = card.terminal.set_clock(date(typed))
        card.trust(typed)
        event = self.record(card, id, "clock", error=typed - self.truth.now)
        self.tally["settings"] += 1
        self.checks.setting(card, event, typed, before, self.look(card, 3))

    def end_boot(self, card):
        """The master's last look at the clock."""
        if card.boot in self.neglected or (self.careless and self.dice.random() < 0.5):
            return
        shown, confirmed = card.terminal.clock()
        error = seconds(shown) - self.truth.now
        if not self.checks.is_right(error):
            self.set_clock(card, 0)
        elif not confirmed:
            id = card.terminal.confirm_clock()
            card.trust(seconds(shown))
            self.record(card, id, "clock", error=error)
            self.tally["confirmations"] += 1
            self.look(card, 3)

    # Corrections

    def in_force(self, card, *kinds):
        gone = undone(card.events)
        return [it for it in card.known(*kinds) if it not in gone and not it.touches(BYSTANDER)]

    def undo(self, card):
        before = self.look(card)
        anything = self.in_force(card, *PLAY, "overrule", "undo")
        special = [it for it in anything if it.target or it.date is not None]
        targets = self.dice.choice([anything, anything[-3:], special or anything])
        if not targets:
            return
        target = self.dice.choice(targets)
        self.wait(4)
        event = self.record(card, card.terminal.undo(target.id), "undo", target=target)
        self.tally["undos"] += 1
        after = self.look(card, 5)
        self.checks.nothing_moved(5, card, before, after)
        for step in (-1, 1):
            self.ask_at(card, after, after.times[event] + step, 5)

    def overrule(self, card, round_=None):
        # Two overrules of one round that have not met have no order that an oracle could know.
        open_ = {it.target for it in self.events if it.kind == "overrule" and it not in card.events}
        rounds = [it for it in self.in_force(card, "round") if it not in open_]
        again = [it.target for it in card.known("overrule") if it.target in rounds]
        if not rounds:
            return
        round_ = round_ or self.dice.choice(self.dice.choice([rounds, again or rounds]))
        before = self.look(card)
        self.wait(4)
        result, damage = self.dice.choice(["side_1", "side_2"] * 2 + ["draw"]), None
        deeds = ()
        if result != "draw":
            damage = self.dice.randint(1, 4)
            deeds = ((round_.sides[result == "side_1"], "strike", damage),)
        id = card.terminal.overrule(round_.id, result, damage)
        event = self.record(card, id, "overrule", target=round_, deeds=deeds)
        self.tally["overrules"] += 1
        after = self.look(card, 6)
        self.checks.nothing_moved(6, card, before, after)
        self.ask_at(card, after, after.times[event] + self.dice.choice([-1, 1]), 6)

    def overrule_after_cure(self, card):
        standing = [who for who, it in ask(card.terminal).items() if it.health] or list(PLAYERS)
        if round_ := self.players.fight(card, self.dice.choice(standing)):
            for character in round_.sides:
                self.wait(4, MINUTE)
                self.players.change_health(card, character, change=9)
            self.wait()
            self.overrule(card, round_)

    # --at

    def free_date(self, near):
        time = near | 1
        while time in self.dates:
            time += 2
        self.dates.add(time)
        return time

    def date_back(self, card):
        self.look(card)
        self.wait()
        self.players.act(card, self.free_date(self.truth.now - self.dice.randint(3 * MINUTE, HOUR)))
        self.look(card, 7)

    def date_ahead(self, card):
        """A rehearsal: several things for one character, with gaps, not always in date order."""
        self.look(card)
        character = self.dice.choice(list(PLAYERS))
        first = self.truth.now + self.dice.choice([5 * MINUTE, 30 * MINUTE, DAY])
        for _ in range(self.dice.randint(2, 3)):
            self.wait()
            at = self.free_date(first + self.dice.randint(0, 20 * MINUTE))
            self.players.act(card, at, character)
        self.ask_at(card, self.look(card, 7), at + self.dice.choice([0, 3 * MINUTE]), 7)

    def question(self, card):
        view = self.look(card)
        near = self.dice.choice(list(view.times.values()))
        self.ask_at(card, view, near + self.dice.randint(-MINUTE, 10 * MINUTE), 7)

    def ask_at(self, card, view, at, point):
        self.tally["questions"] += 1
        self.checks.states(card, view, ask(card.terminal.at(date(at))), point, at)

    # The end

    def finish(self):
        for card in self.cards:
            self.wait()
            self.end_boot(card)
            self.locate(card)
            card.boot.stop_drifting()
        # Each sync leaves marks of its own. They tell nothing new, so that the journals are as
        # good as the same, only once the pace is steady by every crystal.
        pace = self.dice.choice([6, 20, 40])
        for card in self.cards * 4:
            self.truth.now += pace
            self.exchange(card)
        self.wait()
        views = [self.look(card, 4) for card in self.cards]
        self.checks.one_timeline(self.cards, views, max(views[0].times.values()) + 1)
        for character in PLAYERS:
            steps = steps_for_present({it: it.time for it in self.events}, character)
            self.tally += body_of(steps, character, self.truth.now).tally
        if not self.careless:
            pairs = zip(self.cards, views, strict=True)
            matches = [self.checks.truth(card, view, ask(card.terminal)) for card, view in pairs]
            self.tally["same as the oracle"] += all(matches)
