"""What the players do, each terminal by its own tables. The oracle foretells every refusal."""

from collections import Counter

from tests.aftermath.oracle import hindrances, objections, reasons
from tests.venue.cast import CRAFTS, MEDIC
from tests.venue.hardware import MINUTE
from tests.venue.life.edits import AIMED, players, usable_drugs
from tests.venue.life.story import harmful

STYLE, DRESSING, HAYMAKER = range(3)  # the order of each player's skills


class Players:
    def __init__(self, night):
        self.night, self.dice, self.tally = night, night.dice, night.tally
        self.labels = Counter()

    def act(self, desk, at=None):
        self.dice.choice([self.fight, self.dose])(desk, at)

    def someone(self, desk, at=None, count=1):
        """Mostly those who are up. All are both in the desk's tables and in those in force."""
        bodies = desk.story(at).bodies()
        ids = [it for it in players(desk.tables) if it in bodies]
        self.dice.shuffle(ids)
        if self.dice.random() < 0.8:
            ids.sort(key=lambda it: bodies[it].state != "up")
        return ids[:count]

    def fight(self, desk, at=None, skill=STYLE):
        story, game, sides = desk.story(at), desk.tables, self.someone(desk, at, 2)
        if len(sides) < 2:
            return
        first, second = (game.characters[it].skills for it in sides)
        skills = first[skill], second[STYLE]
        cards = [f"{who}/{it}" for who, it in zip(sides, skills, strict=True)]
        action = self.dice.choice([None, *game.skills[skills[0]].actions])
        against = [it for who in sides for it in hindrances(story.body(who), "fight")]
        if not (outcome := desk.attempt(against + stoppages(desk, at), at, "fight", cards, action)):
            return
        illegal = story.limits(cards[0], game)
        desk.require([outcome.illegal] == (illegal or [None]), "{}, not {}", outcome, illegal)
        deeds = tuple((who, "strike", damage) for who, damage in outcome.wounds)
        if action and outcome.loser:
            deeds = ((outcome.loser, "give", action),)
        uses = cards[:1] if skill == HAYMAKER and not illegal else ()
        round_ = desk.record(outcome.id, "round", at, sides=sides, deeds=deeds, uses=uses)
        if outcome.choice:
            desk.record(outcome.choice, "choice", at, target=round_)

    def swing(self, desk):
        self.fight(desk, skill=HAYMAKER)

    def dose(self, desk, at=None):
        drug = self.dice.choice(usable_drugs(desk.tables))
        for to in self.someone(desk, at):
            self._dose(desk, self._fresh_label(drug), to, at)

    def dose_again(self, desk):
        """The same label all night: spent within a run, and good again in the next."""
        for to in self.someone(desk):
            if self._dose(desk, "bandage#1", to):
                again = any("bandage#1" in it.uses for it in desk.known("dose")[:-1])
                self.tally["labels good again"] += again

    def dress(self, desk):
        for user in self.someone(desk):
            for _ in range(self.dice.randint(1, 3)):
                self._skill(desk, user, desk.tables.characters[user].skills[DRESSING], user)
                self.night.wait(4, 8 * MINUTE)

    def treat(self, desk):
        for to, body in desk.story().bodies().items():
            if not body.health and to in desk.tables.characters:
                self._skill(desk, MEDIC, "revival" if body.dead else "first aid", to)

    def give_word(self, desk):
        """55: someone says that a patient was hurt at another terminal, and often they were."""
        other = self.night.other_than(desk)
        if all(it.desk == desk.name for it in desk.events):  # it must know of others
            self.night.sync(other)
            self.night.sync(desk)
        for to in self.someone(desk):
            if to in self.someone(other, count=99) and self.dice.random() < 0.65:
                self.night.masters.change_health(other, to, self.dice.choice([-1, -9, -9]))
                self.night.wait(4, self.dice.choice([MINUTE, 10 * MINUTE]))
            if to not in self.someone(desk, count=99):
                return
            remedy = self.dice.choice([*CRAFTS, *AIMED, "first aid", "first aid", "plasma"])
            if remedy in CRAFTS:
                self._skill(desk, MEDIC, remedy, to, elsewhere=True)
            else:
                self._dose(desk, self._fresh_label(remedy), to, elsewhere=True)

    def _fresh_label(self, drug):
        self.labels[drug] += 1
        return f"{drug}#{self.labels[drug] + 1}"

    def _dose(self, desk, label, to, at=None, elsewhere=False):
        row = desk.tables.drugs[label.partition("#")[0]]
        against = reasons(spent=desk.story(at).uses[label])
        return self._give(desk, at, "dose", (label, to, MEDIC), row, against, elsewhere)

    def _skill(self, desk, user, skill, to, elsewhere=False):
        story, game, card = desk.story(), desk.tables, f"{user}/{skill}"
        against = hindrances(story.body(user), "skills") + story.limits(card, game)
        row = game.effects[game.skills[skill].effect]
        self._give(desk, None, "skill", (card, to), row, against, elsewhere)

    def _give(self, desk, at, kind, words, row, against, elsewhere):
        card, to = words[:2]
        against += objections(desk.story(at).body(to), row, row.target)
        word = elsewhere and against == ["target"] and not harmful(row)
        self.tally["words not taken"] += elsewhere and against == ["target"] and not word
        against = ([] if word else against) + stoppages(desk, at)
        if id := desk.attempt(against, at, kind, *words, elsewhere=elsewhere):
            desk.record(id, kind, at, deeds=((to, "give", row.id),), uses=(card,), word=word)
        return id


def stoppages(desk, at):
    """51, 52: why there can be no play at all."""
    return reasons(paused=desk.story(at).pauses, row_gone=desk.lacks_a_row())
