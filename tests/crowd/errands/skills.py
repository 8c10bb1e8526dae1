"""Using a non-combat skill on someone."""

from tests.crowd.errands.errand import Errand
from tests.crowd.group import Lost
from tests.crowd.rulings import Use


class UsingASkill(Errand):
    def __init__(self, cast, dice):
        to, by = cast.anyone(), cast.able()
        self._use = Use(dice.choice((f"{by}/splint", "exam#1")), to, by)
        self._by_badge = dice.random() < 0.6

    def attempt(self, group):
        use, since = self._use, len(group.seen)
        group.meant, skill = [use], "Splint" if "/" in use.card else "Exam"
        label = f"{use.by.title()}: {skill} → {use.to.title()}"
        people = [] if "/" in use.card else [group.name_card(use.by)]
        if self._by_badge and group.booth.asks_for_proof:
            people.append(use.to)
            label += ", who is here and does not resist"
        else:
            people.append(group.name_card(use.to))
        if group.habits.any_order:
            group.dice.shuffle(people)
        group.show_all([use.card, *people])
        group.confirm_without_looking()
        for _ in range(6):
            screen = group.look()
            if any(it.flash == "Use recorded" for it in group.seen[since:]):
                return
            if screen.title == f"{use.by.title()}: show your own card to confirm":
                group.show(group.name_card(use.by))
            else:
                group.pick(label)
        raise Lost
