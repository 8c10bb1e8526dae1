"""Fights of one round or more."""

from tests.crowd.errands.errand import Errand
from tests.crowd.errands.lineups import LiningUp, cards_in_some_order
from tests.crowd.errands.rounds import Round
from tests.crowd.game import UNNAMED_CARDS, WEAPON_CARDS, skill_cards
from tests.crowd.group import Lost
from tests.crowd.rulings import Fighter

MOST_STEPS = 20


class Fight(Errand):
    sizes = ((1, 1),)
    armed = unnamed = 0.0  # each fighter's chance of a weapon, and of a card with no owner
    more_rounds = 0.25

    def __init__(self, cast, dice):
        self._cast, self._dice, self._round = cast, dice, None
        self._weapons = dice.sample(WEAPON_CARDS, len(WEAPON_CARDS))
        self._unnamed = dice.sample(UNNAMED_CARDS, len(UNNAMED_CARDS))
        sizes = dice.sample(dice.choice(self.sizes), 2)
        self.sides = tuple(tuple(self._fighter() for _ in range(size)) for size in sizes)

    def attempt(self, group):
        """After `Lost` between rounds, the next round is shown as a new fight."""
        cards = cards_in_some_order(group, self.sides[0] + self.sides[1])
        is_first = True
        while cards is not None:
            self._round = Round(group, self.sides)
            self._commit(group, cards, is_first)
            self._round.play()
            cards, is_first = self._next_round(group), False

    def left_unfinished(self, group):
        return self._round.left_unfinished() if self._round else []

    def _fighter(self):
        dice, who = self._dice, self._cast.able()
        card = dice.choice(skill_cards(who)) if dice.random() < 0.93 else None
        if self._unnamed and dice.random() < self.unnamed:
            card = self._unnamed.pop()
        weapon = self._weapons.pop() if self._weapons and dice.random() < self.armed else None
        return Fighter(who, card, weapon, yes=dice.random() < 0.6)

    def _commit(self, group, cards, is_first):
        round_, lining_up = self._round, LiningUp(group, self.sides)
        try:
            group.show_all(cards, until=lambda: round_.has_begun)
        except Lost:
            if not round_.has_begun:
                raise
        if is_first and not round_.has_begun:
            group.confirm_without_looking()
        for _ in range(MOST_STEPS):
            screen = group.look()
            if round_.has_begun:
                return
            if cards or "Same cards again" not in screen.options:
                lining_up.step(screen)
            else:
                group.pick("Same cards again")
        raise Lost

    def _next_round(self, group):
        """Plans it, and returns the cards to show for it. None ends the fight."""
        fallen, disarmed = self._round.fallen, self._round.disarmed
        sides = [
            [
                it._replace(weapon=None) if it.who in disarmed else it
                for it in side
                if it.who not in fallen
            ]
            for side in self.sides
        ]
        can_go_on = all(sides) and max(map(len, sides)) <= 3 * min(map(len, sides))
        if not can_go_on or self._dice.random() >= self.more_rounds:
            return None
        change = self._dice.choice((self._same, self._new_card, self._new_weapon, self._newcomer))
        side = self._dice.choice([it for it in sides if not it[0].passive])
        cards = change(group, side, self._dice.randrange(len(side)))
        group.tally["another round"] += 1
        self.sides = tuple(map(tuple, sides))
        return cards

    def _same(self, group, side, index):
        return []

    def _new_card(self, group, side, index):
        side[index] = side[index]._replace(card=self._dice.choice(skill_cards(side[index].who)))
        return [side[index].card]

    def _new_weapon(self, group, side, index):
        if not self._weapons:
            return []
        side[index] = side[index]._replace(weapon=self._weapons.pop())
        own_card = [group.name_card(side[index].who)] if self._dice.random() < 0.5 else []
        return [*own_card, side[index].weapon]

    def _newcomer(self, group, side, index):
        if len(side) >= 3:
            return []
        who = self._cast.able()
        side.append(Fighter(who, self._dice.choice(skill_cards(who))))
        return [side[-1].card]


class Duel(Fight):
    pass


class ArmedDuel(Fight):
    armed, unnamed = 0.7, 0.2


class Surround(Fight):
    sizes = ((1, 2), (1, 3))
    armed, unnamed = 0.35, 0.15


class MassBattle(Fight):
    sizes = ((2, 2), (2, 2), (2, 3), (3, 3), (2, 4))
    armed, unnamed = 0.2, 0.05


class AttackOnABadge(Fight):
    """The victim is here and does not resist, and shows nothing but their badge."""

    needs_proof = True
    sizes = ((1, 1), (1, 1), (2, 2))
    armed = 0.3

    def __init__(self, cast, dice):
        super().__init__(cast, dice)
        attackers, [victim, *_] = self.sides
        self.sides = attackers, (Fighter(victim.who, passive=True),)
