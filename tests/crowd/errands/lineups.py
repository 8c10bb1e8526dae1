"""Getting a line-up right: showing its cards, answering questions, and reading the summary."""

import re

from tests.crowd.game import subject
from tests.crowd.group import Lost
from tests.crowd.rulings import names
from tests.crowd.screen import Seat, people_in


def cards_in_some_order(group, fighters):
    """Person by person, or everybody and then what they hold, or the other way round."""
    dice, hands = group.dice, [_hand(group, fighter) for fighter in fighters]
    if not group.habits.any_order:
        return [ref for hand in hands for ref in hand]
    dice.shuffle(hands)
    for hand in hands:
        dice.shuffle(hand)
    refs = [ref for hand in hands for ref in hand]
    order = dice.choice(("by person", "by person", "things last", "things first"))
    if order != "by person":
        refs.sort(key=lambda ref: ("#" in ref) == (order == "things last"))
    return refs


def _hand(group, fighter):
    if fighter.passive:
        return [fighter.who]
    is_personal = fighter.card and "/" in fighter.card
    needs_name = not is_personal or (group.habits.any_order and group.dice.random() < 0.15)
    return [*filter(None, (needs_name and group.name_card(fighter.who), *fighter[1:3]))]


class LiningUp:
    def __init__(self, group, sides):
        self._group, self._sides = group, sides
        self._fighters = {fighter.who: fighter for side in sides for fighter in side}
        self._victim = next((it.who for it in self._fighters.values() if it.passive), None)
        self._first_card = len(group.shown)

    def step(self, screen):
        """One answer, one correction, or the commit."""
        group = self._group
        seats = {seat.who: seat for side in screen.sides for seat in side}
        if screen.title.endswith("joining this fight?"):
            self._join(screen)
        elif label := screen.option("No drug: ") or screen.option("A new fight"):
            group.pick(label)
        elif screen.title.startswith("Who is with "):
            group.pick(self._next_ally(screen))
        elif seats.keys() | {self._victim} != self._fighters.keys() | {self._victim}:
            raise Lost
        elif self._victim and self._victim not in seats:
            group.pick(f"Attack {self._victim.title()}, who does not resist")
        elif screen.title == "Who is alone?":
            alone = [side[0].who.title() for side in self._sides if len(side) == 1]
            group.pick(alone[0] if alone else "Several against several")
        elif "hose is " in screen.title:
            group.pick(self._holder(screen.title, seats))
        elif asked := re.search("Show a card for this round, .*: (.*)", screen.text):
            self._show_again(asked[1].lower().split(", ")[0])
        elif label := screen.option("Fight: check"):
            group.pick(label)
        else:
            self._read_summary(screen, seats)

    def _join(self, screen):
        who = screen.title.partition(":")[0].lower()
        allies = next((names(side) - {who} for side in self._sides if who in names(side)), ())
        for label in screen.options:
            if label.startswith("Join: ") and set(label[6:].lower().split(", ")) == allies:
                return self._group.pick(label)
        return self._group.pick("A new fight")

    def _show_again(self, who):
        card = self._fighters[who].card
        self._group.tally["a card is shown again"] += 1
        self._group.show(card if card and "/" in card else self._group.name_card(who))

    def _next_ally(self, screen):
        named = people_in(screen.title)
        if screen.people != self._fighters.keys():
            raise Lost
        allies = next((names(side) for side in self._sides if named <= names(side)), ())
        return next((it for it in screen.options if it.lower() in allies), "Nobody else")

    def _holder(self, question, seats):
        if "nnamed" in question:
            return self._holder_of_unnamed_card(question)
        weapon = question.partition(":")[0].lower()
        for who, fighter in self._fighters.items():
            if _seat(fighter).weapon == weapon != seats[who].weapon:
                return who.title()
        return "Nobody's"

    def _holders_of_unnamed_cards(self):
        """In the order shown."""
        holders = {it.card: who.title() for who, it in self._fighters.items()}
        shown = dict.fromkeys(self._group.shown[self._first_card :])
        return [holders[ref] for ref in shown if ref in holders and "#" in ref]

    def _holder_of_unnamed_card(self, question):
        holders = self._holders_of_unnamed_cards()
        numbers = re.search(r"(\d+) of (\d+)", question)
        number, count = map(int, numbers.groups()) if numbers else (1, 1)
        if count != len(holders):
            raise Lost
        return holders[number - 1]

    def _read_summary(self, screen, seats):
        group = self._group
        for who, seat in seats.items():
            meant = _seat(self._fighters[who])
            if seat.card != meant.card and not (seat.card == "some" and meant.card != "none"):
                raise Lost
        order = re.search("in the order shown: (.*)", screen.text)
        if order and order[1].split(", ") != self._holders_of_unnamed_cards():
            raise Lost
        if wrong := [
            it for who, it in seats.items() if it.weapon != _seat(self._fighters[who]).weapon
        ]:
            group.tally["a weapon is put right"] += 1
            self._move_weapon(screen, wrong)
        elif who := self._on_the_wrong_side(screen.sides):
            group.tally["a fighter is moved"] += 1
            group.pick(f"{who.title()} → other side")
        else:
            group.pick(screen.option("Fight") or screen.option("Attack: "))

    def _move_weapon(self, screen, wrong):
        group = self._group
        held = next((seat for seat in wrong if seat.weapon), None)
        if not held:
            raise Lost
        if any(_seat(self._fighters[seat.who]).weapon == held.weapon for seat in wrong):
            # Two knives have two buttons with the same words.
            labels = [it for it in screen.options if it.startswith(f"{held.weapon.title()} → ")]
            if len(labels) != 1:
                raise Lost
            group.pick(labels[0])
        else:
            group.pick("More…")
            group.look()
            group.pick(f"{held.who.title()} puts the weapon away")

    def _on_the_wrong_side(self, shown):
        if len(shown) != 2:
            raise Lost
        first = names(shown[0])
        misplaced = min((first ^ names(side) for side in self._sides), key=len)
        movable = (seat.who for side in shown for seat in side if len(side) > 1)
        return next((who for who in movable if who in misplaced), None)


def _seat(fighter):
    card = "none" if not fighter.card else "unnamed" if "#" in fighter.card else "own"
    weapon = fighter.weapon and subject(fighter.weapon)
    return Seat(fighter.who, weapon, "passive" if fighter.passive else card)
