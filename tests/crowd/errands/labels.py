"""Checking a label, and taking or giving a dose."""

from tests.crowd.errands.errand import Errand
from tests.crowd.game import printed_name
from tests.crowd.group import Lost
from tests.crowd.rulings import Dose


class CheckingALabel(Errand):
    def __init__(self, cast, dice):
        self._label, is_spent = cast.any_label()
        self._title = f"{printed_name(self._label)}: {'Spent' if is_spent else 'Valid'}"

    def attempt(self, group):
        since = len(group.seen)
        group.show_all([self._label])
        group.confirm_without_looking()
        group.look()
        if not group.has_seen(self._title, since):
            raise Lost


class TakingADose(Errand):
    def __init__(self, cast, dice):
        who = cast.able()
        self._dose = Dose(cast.new_label(), who, who)

    def attempt(self, group):
        dose, since = self._dose, len(group.seen)
        group.meant, drug = [dose], printed_name(dose.label)
        people, label = self._cards_and_button(group, drug)
        if group.habits.any_order:
            group.dice.shuffle(people)
        place = group.dice.choice((0, 0, 0, 1, 2)) if group.habits.any_order else 0
        group.show_all([*people[:place], dose.label, *people[place:]])
        if not place:
            group.confirm_without_looking()
        for _ in range(8):
            screen = group.look()
            if any(it.flash == "Dose recorded" for it in group.seen[since:]):
                return
            if "not the label that was shown before" in screen.text:
                group.show(dose.label)
                place = 1  # or else it was a stranger's, and theirs clears the cards after it
            elif label in screen.options:
                group.pick(label)
            elif screen.title.startswith(f"{dose.to.title()}: for you"):
                group.pick("Take it all the same")
            elif screen.title == f"{drug}: Valid" and place:
                place = 0  # the label has cleared the cards that came before it
                group.show_all(people)
            else:
                raise Lost
        raise Lost

    def _cards_and_button(self, group, drug):
        who = self._dose.to
        return [group.proof(who)], f"{who.title()} takes {drug}"


class GivingADose(TakingADose):
    def __init__(self, cast, dice):
        self._dose = Dose(cast.new_label(), cast.anyone(), cast.able())
        self._by_badge = dice.random() < 0.6

    def _cards_and_button(self, group, drug):
        to, by = self._dose.to, self._dose.by
        label = f"{by.title()} gives {drug} to {to.title()}"
        if self._by_badge and group.booth.asks_for_proof:
            return [to, group.proof(by)], f"{label}, who is here and does not resist"
        return [group.proof(to), group.proof(by)], label
