"""One seeded evening: random commands go to the product and to the oracle, which must agree."""

import io
import json
import random
import shlex
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from datetime import datetime
from pathlib import Path

from terminal.cli import main
from tests.aftermath.body import MINUTE
from tests.aftermath.games import PEOPLE, PISTOL, random_game
from tests.aftermath.oracle import Fighter, Oracle, row_id
from tests.aftermath.tables import write
from tests.venue.scratch import scratch_folder

OPENING = datetime(2024, 3, 2, 19)
COMMANDS = 40


class Differs(AssertionError):
    """Its note holds the tables and commands that show it."""


def play_evening(seed):
    """Return a Counter of what happened, or raise Differs."""
    dice = random.Random(seed)
    with scratch_folder() as folder:
        evening = Evening(random_game(dice), Path(folder))
        Players(evening, dice).play()
        return evening.tally


class Evening:
    def __init__(self, game, folder):
        self.game, self.folder, self.oracle = game, folder, Oracle(game)
        self.commands, self.tally = [], Counter()
        write(game, folder / "game")

    def run(self, at, *words):
        words = [*map(str, words), "--at", at.isoformat(" ", "minutes")]
        self.commands.append(shlex.join(words))
        places = ["--game", str(self.folder / "game"), "--data", str(self.folder / "data")]
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), suppress(SystemExit):
            main([*words, *places, "--lang", "en", "--json"])
        self.require(out.getvalue(), "an answer", err.getvalue())
        return [json.loads(line) for line in out.getvalue().splitlines()]

    def require(self, holds, expected, got):
        if not holds:
            error = Differs(f"{self.commands[-1]}\nexpected {expected}\ngot {got}")
            files = sorted((self.folder / "game").glob("*.[ct]*"))
            played = [it for it in self.commands if not it.startswith("status")]
            error.add_note("\n".join([*(it.read_text() for it in files), *played]))
            raise error

    def rule(self, ruling, at, *words):
        [answer] = self.run(at, *words)
        self.tally["commands"] += 1
        if ruling.refusals:
            # A label that is not valid is an answer, with its status, and not a refusal.
            reason = answer.get("refused", answer.get("status"))
            self.require(reason in ruling.refusals, ruling.refusals, answer)
            self.tally[f"refused: {reason}"] += 1
            return
        holds = "refused" not in answer and agrees(ruling.answer, tidy(answer))
        self.require(holds, ruling.answer, answer)
        for side in ruling.answer.get("sides", ()):
            self.tally.update(f"illegal: {why}" for it in side["fighters"] for why in it["illegal"])
        id = answer.get("id") or answer.get("event")
        self.require(bool(id) == bool(ruling.event), f"event: {bool(ruling.event)}", answer)
        if ruling.event:
            ruling.event.id = id
            self.oracle.events.append(ruling.event)
            self.commands[-1] += f"  # {id}"
            self.tally[ruling.event.kind] += 1

    def look(self, at):
        board = self.run(at, "status")
        names = sorted(it.get("character", "") for it in board)
        self.require(names == sorted(self.game.characters), "every character", board)
        for line in board:
            expected = self.oracle.status(line["character"], at)
            self.require(agrees(expected, tidy(line)), expected, line)
            self.tally["states checked"] += 1
        self.require(board == sorted(board, key=urgency), "the most urgent first", board)


def urgency(line):
    return ["down", "up", "dead"].index(line["state"]), line["dies_at"] or "never"


def tidy(answer):
    """Sorts the lists whose order no rule gives."""
    if isinstance(answer, list):
        return [tidy(it) for it in answer]
    if isinstance(answer, dict):
        free = ("effects", "feels", "illegal")
        return {key: sorted(it) if key in free else tidy(it) for key, it in answer.items()}
    return answer


def agrees(expected, got):
    """`got` may have more keys."""
    if isinstance(expected, dict) and isinstance(got, dict):
        return all(key in got and agrees(it, got[key]) for key, it in expected.items())
    if isinstance(expected, list) and isinstance(got, list):
        return len(expected) == len(got) and all(map(agrees, expected, got))
    return expected == got


class Players:
    def __init__(self, evening, dice):
        self.evening, self.game, self.oracle = evening, evening.game, evening.oracle
        self.dice, self.now, self.last_cards = dice, OPENING, {}
        # Effects meet only if one character gets several.
        self.patients = [*PEOPLE, *[dice.choice(PEOPLE)] * 4]

    def play(self):
        weights = {self.fight: 7, self.shoot: 4, self.dose: 5, self.skill: 5, self.give: 5}
        weights |= {self.end: 1, self.health: 3, self.undo: 1.5, self.overrule: 1.5}
        for command in self.dice.choices(list(weights), list(weights.values()), k=COMMANDS):
            self.now += (
                self.dice.choices([0, 1, 2, 3, 10, 29], [12, 10, 3, 1, 0.5, 0.3])[0] * MINUTE
            )
            command()
            self.evening.look(self.now)
            if self.dice.random() < 0.25:
                self.evening.look(self.now + self.dice.choice([-5, -1, 1, 2, 3, 5, 30]) * MINUTE)
        end = self.now + 400 * MINUTE
        self.evening.look(end)
        for character in PEOPLE:
            self.evening.tally += self.oracle.body(character, end).tally

    def rule(self, ruling, *words):
        self.evening.rule(ruling, self.now, *words)

    def chance(self, chance):
        return self.dice.random() < chance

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
        return f"{self.dice.choice(list(self.game.drugs))}#{self.dice.randint(1, 2)}"

    def fighters(self):
        fighters = []
        for character in self.people(self.dice.choice([2, 2, 2, 3])):
            card = self.card(character, "combat")
            if self.chance(0.15) or card in [it.card for it in fighters]:
                card = None
            fighters.append(Fighter(character, card, PISTOL.id if self.chance(0.4) else None))
        return fighters

    def fight(self):
        fighters = self.fighters()
        cut = self.dice.randint(1, len(fighters) - 1)
        sides = fighters[:cut], fighters[cut:]
        skills = [self.game.skills[row_id(it.card)] for it in fighters if it.card]
        denied = sorted({it.id for it in skills if it.question and self.chance(0.4)})
        actions = ["mercy", *(action for it in skills for action in it.actions)]
        act = self.dice.choice(actions) if self.chance(0.55) else None
        result, hit = self.oracle.round(self.now, sides, denied).answer.get("result"), None
        if result in ("side_1", "side_2") and self.chance(0.5):
            hit = self.dice.choice(sides[result == "side_1"]).character
        words = [*scans(sides[0]), "vs", *scans(sides[1]), "--record", *options(act=act, hit=hit)]
        words += [word for skill in denied for word in ("--no", skill)]
        self.rule(self.oracle.round(self.now, sides, denied, act, hit), "fight", *words)

    def shoot(self):
        [shooter] = self.people(1)
        target, other = self.dice.sample([it for it in self.patients if it != shooter], 2)
        hit = self.dice.choice([target, target, target, other, None])
        ruling = self.oracle.shot(self.now, shooter, PISTOL.id, target, hit)
        self.rule(ruling, "shoot", shooter, PISTOL.id, target, *(options(hit=hit) or ["--miss"]))

    def dose(self):
        label, to, [by] = self.label(), self.dice.choice(self.patients), self.people(1)
        ruling = self.oracle.dose(self.now, label, to, by)
        self.rule(ruling, "drug", label, "--use", *options(to=to, by=by))

    def skill(self):
        [by] = self.people(1)
        card = self.card(by, "combat" if self.chance(0.03) else "noncombat")
        effect, to = self.game.skills[row_id(card)].effect, None
        if effect and (effect == "identify") != self.chance(0.05):
            to = self.label()
        elif effect in ("identify", "diagnose") or self.chance(0.75):
            to = self.dice.choice(self.patients)
        words = options(to=to, by=by if "#" in card else None)
        self.rule(self.oracle.skill(self.now, card, by, to), "skill", card, *words)

    def give(self):
        character = self.dice.choice(self.patients)
        id = self.dice.choice([*self.game.effects, *self.game.drugs])
        self.rule(self.oracle.give(self.now, character, id), "effect", character, "--give", id)

    def end(self):
        held = [(it, dose.row.id) for it in PEOPLE for dose in self.oracle.body(it, self.now).doses]
        if held:
            character, id = self.dice.choice(held)
            self.rule(self.oracle.end(self.now, character, id), "effect", character, "--end", id)

    def health(self):
        character, amount = self.dice.choice(self.patients), self.dice.randint(1, 3)
        heal = self.chance(0.3 if self.oracle.body(character, self.now).health else 0.8)
        ruling = self.oracle.health(self.now, character, amount if heal else -amount)
        self.rule(ruling, "health", character, "--heal" if heal else "--wound", amount)

    def undo(self):
        if events := self.oracle.in_force(self.now):
            event = self.dice.choice(self.dice.choice([events, events[-3:]]))
            self.rule(self.oracle.undo(self.now, event), "undo", event.id)

    def overrule(self):
        if rounds := [it for it in self.oracle.in_force(self.now) if it.kind == "round"]:
            round_ = self.dice.choice(rounds[-3:])
            result, hit, damage = self.dice.choice(["side_1", "side_2", "draw"]), None, None
            if result != "draw" and self.chance(0.6):
                hit = self.dice.choice(round_.sides[result == "side_1"])
                damage = self.dice.randint(1, 3)
            ruling = self.oracle.overrule(self.now, round_, result, hit, damage)
            self.rule(ruling, "overrule", round_.id, result, *options(hit=hit, damage=damage))


def scans(side):
    words = []
    for it in side:
        personal = it.card and "/" in it.card
        words += filter(None, [None if personal else it.character, it.card, it.weapon])
    return words


def options(**values):
    return [word for name, it in values.items() if it for word in (f"--{name}", it)]
