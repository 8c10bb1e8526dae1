"""The random commands of one evening."""

from datetime import datetime

from tests.aftermath.bearer import MINUTE
from tests.aftermath.games import ARMS, FIREARMS, PEOPLE
from tests.aftermath.oracle import row_id
from tests.aftermath.phrases import TERMINALS, Dice, Phrases
from tests.aftermath.rounds import Fighter, Round

OPENING = datetime(2024, 3, 2, 19)
COMMANDS = 40


class Players(Dice):
    def __init__(self, evening, dice):
        super().__init__(dice)
        self.evening, self.game, self.oracle = evening, evening.game, evening.oracle
        self.now, self.last_cards = OPENING, {}
        self.rows = self.game.effects | self.game.drugs
        self.phrases = Phrases(dice, list(self.rows.values()), ARMS)
        # Effects meet only if one character gets several.
        self.patients = [*PEOPLE, *[dice.choice(PEOPLE)] * 4]

    def play(self):
        weights = {self.fight: 8, self.shoot: 4, self.dose: 5, self.skill: 5, self.give: 4}
        weights |= {self.end: 1, self.health: 3, self.undo: 1.5, self.overrule: 1.5}
        weights |= {self.for_all: 2, self.start: 0.5}
        for command in self.dice.choices(list(weights), list(weights.values()), k=COMMANDS):
            gap = self.dice.choices([0, 1, 2, 3, 10, 29], [12, 10, 3, 1, 0.5, 0.3])[0]
            self.now += gap * MINUTE
            self.oracle.terminal = self.one(*TERMINALS)
            command()
            self.evening.look(self.now)
            if self.chance(0.25):
                self.evening.look(self.now + self.one(-5, -1, 1, 2, 3, 5, 30) * MINUTE)
        self.evening.finish(self.now, self.now + 400 * MINUTE)

    def rule(self, ask, arguments, *words):
        involved = [it for it in PEOPLE if "--all" in words or it in " ".join(map(str, words))]
        self.evening.rule(lambda: ask(self.now, *arguments), involved, self.now, *words)

    def people(self, count):
        """Mostly those who are up, or most commands would be refused."""
        people = self.dice.sample(PEOPLE, len(PEOPLE))
        if self.chance(0.8):
            people.sort(key=lambda it: self.oracle.body(it, self.now).state != "up")
        return people[:count]

    def card(self, character, type):
        own = self.game.characters[character].skills
        skill = self.dice.choice([it for it in own if self.game.skills[it].type == type])
        card = f"{skill}#1" if self.chance(0.25) else f"{character}/{skill}"
        if self.chance(0.5):  # limits show only when a card is played again
            card = self.last_cards.get((character, type), card)
        self.last_cards[character, type] = card
        return card

    def label(self):
        return f"{self.one(*self.game.drugs)}#{self.one(1, 2)}"

    def weapon(self, card, copy):
        """Mostly one that the card asks for."""
        asked = {*self.game.skills[row_id(card)].weapon} if card else set()
        fitting = [id for id, it in self.game.weapons.items() if asked & {"armed", *it.words}]
        id = self.maybe(0.6, *fitting or [None]) or self.maybe(0.5, *self.game.weapons)
        return id and f"{id}#{copy}"

    def fighters(self):
        fighters = []
        for number, character in enumerate(self.people(self.one(2, 2, 2, 3))):
            card = self.card(character, "combat")
            if self.chance(0.15) or card in [it.card for it in fighters]:
                card = None
            fighters.append(Fighter(character, card, self.weapon(card, number + 1)))
        return fighters

    def fight(self):
        def ask(at, *choice):
            return Round(self.oracle, at, sides, denied).ruling(*choice)

        fighters = self.fighters()
        cut = self.dice.randint(1, len(fighters) - 1)
        sides = fighters[:cut], fighters[cut:]
        skills = [self.game.skills[row_id(it.card)] for it in fighters if it.card]
        denied = sorted({it.id for it in skills if it.question and self.chance(0.4)})
        act = self.maybe(0.4, "mercy", *(action for it in skills for action in it.actions))
        # Which side loses may turn on a draw that has yet to show.
        people = [it.character for it in fighters]
        rulings = self.oracle.luck.answers(people, lambda: ask(self.now))
        results = {it.answer.get("result") for it in rulings} if self.chance(0.5) else ()
        hit = None
        if results in ({"side_1"}, {"side_2"}):
            hit = self.one(*sides["side_1" in results]).character
        words = [*scans(sides[0]), "vs", *scans(sides[1]), "--record", *options(act=act, hit=hit)]
        words += [word for skill in denied for word in ("--no", skill)]
        self.rule(ask, (act, hit), "fight", *words)

    def shoot(self):
        [shooter], firearm = self.people(1), f"{self.one(*FIREARMS)}#{self.one(1, 1, 1, 2)}"
        target, other = self.dice.sample([it for it in self.patients if it != shooter], 2)
        hit = self.one(target, target, target, other, None)
        words = [shooter, firearm, target, *(options(hit=hit) or ["--miss"])]
        self.rule(self.oracle.shot, (shooter, firearm, target, hit), "shoot", *words)

    def dose(self):
        label, to, [by] = self.label(), self.one(*self.patients), self.people(1)
        words = [label, "--use", *options(to=to, by=by)]
        self.rule(self.oracle.dose, (label, to, by), "drug", *words)

    def skill(self):
        by = self.maybe(0.3, *self.patients) or self.people(1)[0]
        card = self.card(by, "combat" if self.chance(0.03) else "noncombat")
        skill, to = self.game.skills[row_id(card)], None
        if skill.effect and (skill.effect == "identify") != self.chance(0.05):
            to = self.label()
        elif skill.effect in ("identify", "diagnose") or self.chance(0.75):
            to = self.one(*self.patients)
        weapon, denied = self.weapon(card, 1), self.chance(0.3 if skill.question else 0.05)
        words = options(to=to, by=by if "#" in card else None, **{"with": weapon})
        words += ["--no"] if denied else []
        self.rule(self.oracle.skill, (card, by, to, weapon, denied), "skill", card, *words)

    def give(self):
        character, id = self.one(*self.patients), self.one(*self.rows)
        self.rule(self.oracle.give, (character, id), "effect", character, "--give", id)

    def held(self):
        return [(it, dose.row.id) for it in PEOPLE for dose in self.oracle.body(it, self.now).doses]

    def end(self):
        if held := self.held():
            character, id = self.one(*held)
            self.rule(self.oracle.end, (character, id), "effect", character, "--end", id)

    def for_all(self):
        deed, id, where = "give", self.one(*self.rows), self.phrases.condition(0.6)
        if (held := self.held()) and self.chance(0.3):
            deed, (_, id) = "end", self.one(*held)
        words = ["--all", *options(where=", ".join(where)), f"--{deed}", id]
        self.rule(self.oracle.for_all, (deed, id, where), "effect", *words)

    def health(self):
        character, amount = self.one(*self.patients), self.dice.randint(1, 3)
        heal = self.chance(0.3 if self.oracle.body(character, self.now).health else 0.8)
        words = [character, "--heal" if heal else "--wound", amount]
        self.rule(self.oracle.health, (character, amount if heal else -amount), "health", *words)

    def start(self):
        self.evening.count_bodies(self.now)
        self.rule(self.oracle.start, (), "start")

    def undo(self):
        if events := self.oracle.in_force(self.now):
            event = self.one(*self.one(events, events[-3:]))
            self.rule(self.oracle.undo, (event,), "undo", event.id)

    def overrule(self):
        if rounds := [it for it in self.oracle.in_force(self.now) if it.kind == "round"]:
            round_ = self.one(*rounds[-3:])
            result, hit, damage = self.one("side_1", "side_2", "draw"), None, None
            if result != "draw" and self.chance(0.6):
                hit, damage = self.one(*round_.sides[result == "side_1"]), self.one(1, 2, 3)
            words = [round_.id, result, *options(hit=hit, damage=damage)]
            self.rule(self.oracle.overrule, (round_, result, hit, damage), "overrule", *words)


def scans(side):
    words = []
    for it in side:
        personal = it.card and "/" in it.card
        words += filter(None, [None if personal else it.character, it.card, it.weapon])
    return words


def options(**values):
    return [word for name, it in values.items() if it for word in (f"--{name}", it)]
