"""What the masters do: rulings, corrections, edits, pauses, runs, and answers after a silence."""

from tests.aftermath.oracle import objections, reasons
from tests.venue.hardware import HOUR, MINUTE
from tests.venue.life.checks import check_silence
from tests.venue.life.edits import Editor, plain_effects, players
from tests.venue.life.story import PLAY

TURNS = ("pause", "resume", "start")


class Masters:
    def __init__(self, night):
        self.night, self.dice, self.tally = night, night.dice, night.tally
        self.editor, self.chance = Editor(night.dice), night.chance

    # Rulings

    def change_health(self, desk, who, change, at=None):
        id = desk.attempt([], at, "change_health", who, change)
        desk.record(id, "health", at, deeds=((who, "change_health", change),))

    def wound_or_heal(self, desk, at=None):
        for who in self.night.players.someone(desk, at):
            self.change_health(desk, who, self.dice.choice([-9, -9, -4, -2, -1, 1, 3, 9]), at)

    def raise_the_fallen(self, desk):
        for who, body in desk.story().bodies().items():
            if not body.health and who in desk.tables.characters:
                self.change_health(desk, who, self.dice.choice([2, 9]))

    def give_or_end(self, desk):
        for who in self.night.players.someone(desk):
            body = desk.story().body(who)
            held = [it.row.id for it in body.doses if not it.row.when]
            if held and self.chance(0.5):
                deed, effect, against = "end", self.dice.choice(held), []
            else:
                deed, effect = "give", self.dice.choice(plain_effects(desk.tables))
                against = objections(body, desk.tables.row(effect), ())
            if id := desk.attempt(against, None, deed, who, effect):
                desk.record(id, "effect", deeds=((who, deed, effect),))

    def undo(self, desk, kinds=(*PLAY, "health", "effect", "overrule", "undo", *TURNS)):
        gone = desk.recorded().undone
        if targets := [it for it in desk.known(*kinds) if it not in gone]:
            target = self.dice.choice(targets[-3:])
            desk.record(desk.attempt([], None, "undo", target.id), "undo", target=target)
            self.tally[f"undone: {target.kind}"] += 1

    def undo_a_turn(self, desk):
        self.undo(desk, [self.dice.choice([*TURNS, "start", "undo"])])

    def overrule(self, desk):
        """Each round only once: two that have not met have no order that an oracle could know."""
        done = {it.target for it in self.night.events if it.kind == "overrule"}
        people = set(self.night.players.someone(desk, count=99))
        rounds = [it for it in desk.story().present if it.kind == "round" and it not in done]
        if rounds := [it for it in rounds if people >= set(it.sides)]:
            round_, side = self.dice.choice(rounds), self.dice.randrange(2)
            id = desk.attempt([], None, "overrule", round_.id, f"side_{side + 1}", 3)
            deeds = ((round_.sides[1 - side], "strike", 3),)
            desk.record(id, "overrule", target=round_, deeds=deeds)

    # 51

    def edit(self, desk):
        """Mostly of the newest tables, and about someone who is hurt."""
        hurt = [id for id, it in desk.story().bodies().items() if it.health < it.full]
        base = self.night.versions[-1] if self.chance(0.8) else desk.tables
        kind, tables = self.editor.edit(base, self.dice.choice([*hurt, *players(base)[:1]]))
        self.tally[f"edit: {kind}"] += tables != base
        self.night.note(desk, "edits version", self.night.versions.index(base), "in", kind)
        self.night.versions.append(tables)
        self.load(desk, tables)
        if desk.lacks_a_row():
            self.find_a_way_out(desk, base)
        elif self.chance(0.4):
            self.night.wait(4, 3 * MINUTE)
            self.load(self.night.other_than(desk), tables)

    def find_a_way_out(self, desk, base):
        for scene in (self.night.players.act, self.wound_or_heal):
            self.night.play_scene(scene, desk)
        if self.chance(0.25):
            self.night.play_scene(self.start, desk)
        elif self.chance(0.85):
            self.night.versions.append(base)
            self.load(desk, base)

    def catch_up(self, desk):
        """With the newest tables, or with a stick that has been in a pocket for a while."""
        versions = self.night.versions
        self.load(desk, versions[-1] if self.chance(0.7) else self.dice.choice(versions))

    def revert(self, desk):
        if len(desk.held) > 1:
            self.night.versions.append(desk.held[-2])
            self.load(desk, desk.held[-2])

    def load(self, desk, tables):
        self.night.note(desk, "restart with version", self.night.versions.index(tables))
        desk.restart(tables)
        self.night.wait()
        if self.chance(0.6):
            desk.open_kiosk()
        elif self.chance(0.4):
            self.dice.choice([self.date_back] * 3 + [self.plan_ahead])(desk)
        self.tally["edits seen before they were recorded"] += desk.story() is not desk.recorded()
        self.night.look(desk)

    # 52 and 53

    def turn(self, desk, kind, at=None):
        paused = bool(desk.story(at).pauses)
        against = reasons(
            paused=kind == "pause" and paused, not_paused=kind == "resume" and not paused
        )
        if id := desk.attempt(against, at, kind):
            desk.record(id, kind, at)
        self.night.wait()

    def pause(self, desk):
        """Some hear of it and some play on. It ends here or at another terminal."""
        self.turn(
            desk, "pause", self.some_date(desk, -20 * MINUTE, 0) if self.chance(0.3) else None
        )
        self.night.spread_news(desk, self.dice.choice([0, 0.5, 1]))
        for _ in range(self.dice.randint(1, 4)):
            scenes = [self.night.players.act] * 4 + [self.wound_or_heal, self.give_or_end]
            self.night.play_scene(self.dice.choice([*scenes, self.edit, self.pause_again]))
        self.night.wait(4, 30 * MINUTE)
        desk = self.dice.choice([desk, self.night.other_than(desk)])
        self.turn(
            desk, "resume", self.some_date(desk, -5 * MINUTE, 0) if self.chance(0.2) else None
        )
        self.night.spread_news(desk, 0.7)

    def pause_again(self, desk):
        self.turn(desk, "pause")

    def plan_ahead(self, desk):
        if at := self.some_date(desk, 2 * MINUTE, 20 * MINUTE):
            self.turn(desk, kind := self.dice.choice(["pause", "pause", "pause", "start"]), at)
            soon = at - self.night.truth.now + MINUTE
            if kind == "pause" and (end := self.some_date(desk, soon, soon + 10 * MINUTE)):
                self.turn(desk, "resume", end)

    def start(self, desk):
        """Often a second master, who has not heard, starts the run too."""
        self.turn(
            desk, "start", self.some_date(desk, -15 * MINUTE, 0) if self.chance(0.2) else None
        )
        if self.chance(0.5):
            self.night.play_scene(self.night.players.act, desk)
            self.night.wait(4, self.dice.choice([5 * MINUTE, 90 * MINUTE]))
            self.turn(self.night.other_than(desk), "start")

    def date_back(self, desk):
        if at := self.some_date(desk, -10 * MINUTE, 0):
            self.dice.choice([self.wound_or_heal, self.night.players.act])(desk, at)

    def some_date(self, desk, least, most):
        """None where the rules do not say at which moment a dropped id is judged."""
        return None if desk.dropped_ids() else self.night.free_date(least, most - 2)

    # 54

    def ask_about_silence(self, desk):
        if (since := check_silence(desk)) is None or self.chance(0.15):
            return
        answer = self.dice.choice(["pause", "pause", "start", "game"])
        self.night.note(desk, "answer", answer)
        desk.terminal.answer(answer)
        known = {it.id for it in desk.events}
        ids = {it.kind: it.id for it in desk.terminal.log() if it.id not in known}
        if answer == "game":
            desk.record(ids.get("game_time"), "game_time")
        else:
            desk.take_up_tables()
            desk.record(ids.get("pause"), "pause", since)
            kind = "resume" if answer == "pause" else "start"
            desk.record(ids.get(kind), kind)
        self.tally[f"answered: {answer}"] += 1
        desk.require(desk.terminal.silence() is None, "the question is asked again")

    def break_length(self):
        return self.dice.choice([170 * MINUTE, 3 * HOUR, 4 * HOUR, 9 * HOUR, 30 * HOUR])
