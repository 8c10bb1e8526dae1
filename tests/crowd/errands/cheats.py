"""Someone with photographs of other people's badges, who tries every button."""

from tests.crowd.errands.errand import Errand
from tests.crowd.game import UNNAMED_CARDS, WEAPON_CARDS, skill_cards


class Cheat(Errand):
    """Means whatever they can get, so only the checks on harm and secrets apply."""

    needs_proof = True
    has_habits = False

    def __init__(self, cast, dice):
        who, victims = cast.able(), [cast.anyone(), cast.anyone()]
        own = [f"private/{who}", f"{who}/splint", *skill_cards(who)] if dice.random() < 0.6 else []
        things = [cast.new_label(), dice.choice(WEAPON_CARDS), dice.choice(UNNAMED_CARDS), "exam#1"]
        self._cards = [*victims, *victims, *own, *things]

    def attempt(self, group):
        booth, dice = group.booth, group.dice
        booth.wait_until_home()
        group.means_anything = True
        for _ in range(4):
            for ref in dice.sample(self._cards, dice.randint(1, 3)):
                group.show(ref)
            for _ in range(dice.randint(1, 3)):
                booth.wait(0.8)
                if booth.screen.options and dice.random() < 0.7:
                    booth.touch(dice.randrange(len(booth.screen.options)))
                else:
                    booth.press(dice.choice(("enter", "enter", "tab", "f1", "backspace")))
        booth.wait_until_home()
