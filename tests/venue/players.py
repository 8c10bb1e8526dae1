"""What the players do in a night. The oracle also judges whether each skill may be used."""

from collections import Counter
from functools import partial

from tests.venue import oracle
from tests.venue.cast import ACTIONS, DRESSING, DRUGS, HAYMAKER, MEDIC, PLAYERS
from tests.venue.checks import ask
from tests.venue.hardware import MINUTE, date
from tests.venue.terminal import Refusal


class Players:
    def __init__(self, night):
        self.night, self.dice, self.tally = night, night.dice, night.tally
        self.labels = Counter()

    def act(self, card, at=None, character=None):
        character = character or self.dice.choice(list(PLAYERS))
        action = self.dice.choices([self.fight, self.dose, self.change_health], [5, 5, 3])[0]
        action(card, character, at)

    def fight(self, card, character, at=None):
        cards = f"{character}/{character} style", self._opponent(character)
        try:
            return self._round(card, cards, self.dice.choice([None, None, *ACTIONS]), at)[0]
        except Refusal:  # one of them cannot fight
            return None

    def dose(self, card, character, at=None):
        drug = self.dice.choice(list(DRUGS))
        self.labels[drug] += 1
        try:
            id = _terminal(card, at).dose(f"{drug}#{self.labels[drug]}", character, MEDIC)
        except Refusal:  # dead
            return
        assert id, "a fresh label was refused"
        self.tally["doses"] += 1
        self.night.record(card, id, "dose", date=at, deeds=((character, "give", drug),))

    def change_health(self, card, character, at=None, change=None):
        change = change or self.dice.choice([-6, -4, -2, -1, 1, 3, 6])
        id = _terminal(card, at).change_health(character, change)
        deeds = ((character, "change_health", change),)
        self.night.record(card, id, "health", date=at, deeds=deeds)

    def treat(self, card):
        """The medic goes to someone who has fallen. If nobody has, someone usually does now."""
        states = ask(card.terminal)
        fallen = [who for who, it in states.items() if not it.health]
        to = self.dice.choice(fallen or list(PLAYERS))
        if states[to].health and self.dice.random() < 0.7:
            self.change_health(card, to, change=-9)
            self.night.wait(4, 8 * MINUTE)
        dead = card.terminal.state(to).state == "dead"
        skills = ["revival"] if dead else ["first aid", "first aid", "finish"]
        self._skill(card, MEDIC, self.dice.choice(skills), to)

    def dress(self, card):
        user = self.dice.choice(list(PLAYERS))
        for place in self._tries(card):
            self._skill(place, user, DRESSING.id, self.dice.choice(list(PLAYERS)))

    def swing(self, card):
        character = self.dice.choice(list(PLAYERS))
        limited = f"{character}/{HAYMAKER.id}"
        for place in self._tries(card):
            view, cards = self._look(place), (limited, self._opponent(character))
            refused = None
            try:
                _, illegal = self._round(place, cards)
            except Refusal as refusal:
                refused = refusal.code
            else:
                self.night.checks.ruling(place, view, illegal, partial(oracle.spent, card=limited))
            self.night.checks.ruling(place, view, refused, partial(oracle.refusals, cards=cards))

    def _tries(self, card):
        """A limited card is tried again, sometimes at a terminal that has not heard of its use."""
        for _ in range(self.dice.randint(2, 3)):
            yield card
            self.night.wait(4, self.dice.choice([MINUTE, 15 * MINUTE]))
            card = self.dice.choice([card, self.dice.choice(self.night.cards)])

    def _look(self, card):
        view = self.night.look(card)
        self.night.wait()
        return view

    def _opponent(self, character):
        other = self.dice.choice([it for it in PLAYERS if it != character])
        return f"{other}/{other} style"

    def _round(self, card, cards, action=None, at=None):
        """The event, and why the first card was illegal, if it was."""
        outcome = _terminal(card, at).fight(cards, action)
        sides = tuple(it.partition("/")[0] for it in cards)
        deeds = tuple((who, "strike", damage) for who, damage in outcome.wounds)
        if action and outcome.loser:
            deeds = ((outcome.loser, "give", action),)
            self.tally["actions"] += 1
        self.tally["rounds"] += 1
        uses = () if outcome.illegal else cards[:1]
        facts = {"date": at, "sides": sides, "deeds": deeds, "uses": uses}
        round_ = self.night.record(card, outcome.id, "round", **facts)
        if outcome.choice:
            self.night.record(card, outcome.choice, "choice", date=at, target=round_)
        return round_, outcome.illegal

    def _skill(self, card, user, skill, to):
        view, ref, refused = self._look(card), f"{user}/{skill}", None
        try:
            id = card.terminal.skill(ref, to)
        except Refusal as refusal:
            refused = refusal.code
        else:
            self.tally["skills"] += 1
            self.night.record(card, id, "skill", deeds=((to, "give", skill),), uses=(ref,))
        self.night.checks.ruling(card, view, refused, partial(oracle.refusals, cards=[ref], to=to))


def _terminal(card, at):
    return card.terminal if at is None else card.terminal.at(date(at))
