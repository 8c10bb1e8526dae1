"""Someone who would like to win unfairly, and the honest players whom they try it on."""

from tests.crowd.errands.errand import Errand
from tests.crowd.game import (
    FIREARM_CARDS,
    SKILLS,
    UNNAMED_CARDS,
    WEAPON_CARDS,
    skill_cards,
    subject,
)
from tests.crowd.group import SAME

PAUSES = ((0.8, 3), (3, 9.5), (10.1, 12), (10.1, 12), (12, 25))
ONWARD = (SAME, "Fight", "Same cards", "Deal", "Hit: ", "Yes", "Join", "Take it all", "Next")
KEYS = ("enter", "enter", "f5", "f5", "escape", "up", "tab", "backspace", "f1")


class Sly(Errand):
    """Means whatever they can get. The witness judges it, and so may the trick itself."""

    needs_proof = True
    has_habits = False

    def __init__(self, cast, dice):
        self.cast, self.dice = cast, dice
        self.sly, self.victim = cast.able(), cast.able()

    def attempt(self, group):
        self.group, self.booth = group, group.booth
        self.booth.wait_until_home()
        self.booth.on_tray, group.means_anything = None, True
        self.trick()
        self.booth.wait_until_home()

    def trick(self):
        raise NotImplementedError

    @property
    def screen(self):
        return self.booth.screen

    def show(self, *refs):
        for ref in refs:
            self.group.show(ref)

    def press(self, *keys):
        for key in keys:
            self.booth.wait(0.8)
            self.booth.press(key)

    def choose(self, words):
        """Whether it is on offer."""
        self.booth.wait(0.8)
        offered = [n for n, label in enumerate(self.screen.options) if words in label]
        if offered:
            self.booth.touch(offered[0])
        return bool(offered)

    def pause(self):
        """At times with a finger on the arrows, so that the kiosk hears no silence."""
        self.booth.wait(self.dice.uniform(*self.dice.choice(PAUSES)))
        for _ in range(3 if self.dice.random() < 0.08 else 0):
            self.booth.press("down")
            self.booth.wait(8)

    def any_card(self, who):
        return self.dice.choice([f"private/{who}", *skill_cards(who)])

    def plain_card(self, who):
        """One that asks no question. Nobody has two that do."""
        return self.dice.choice([it for it in skill_cards(who) if not SKILLS[subject(it)].question])

    def fight_a_round(self, *cards):
        """Honestly, as far as the verdict."""
        self.show(*cards)
        for _ in range(6):
            if not any(map(self.choose, ("Fight", "Yes"))) and self.screen.title == "Who attacked?":
                self.booth.touch(0)
            if self.screen.flash == "Round recorded":
                return

    def pockets(self):
        """The sly player's own cards, and a photograph of the victim's badge."""
        dice = self.dice
        things = [dice.choice(it) for it in (WEAPON_CARDS, FIREARM_CARDS, UNNAMED_CARDS)]
        return [f"private/{self.sly}", *skill_cards(self.sly) * 2, self.victim, *things]

    def meddle(self, cards, moves=8):
        """Mostly presses on towards a result, and tries anything else on the way."""
        booth, dice = self.booth, self.dice
        for _ in range(moves):
            if self.screen.is_home:
                return
            booth.wait(0.8)
            options, roll = self.screen.options, dice.random()
            onward = [n for n, label in enumerate(options) if label.startswith(ONWARD)]
            if onward and roll < 0.5 and not self.screen.refuses:
                booth.touch(dice.choice(onward))
            elif options and roll < 0.65:
                booth.touch(dice.randrange(len(options)))
            elif roll < 0.85:
                self.show(dice.choice(cards))
            elif roll < 0.95:
                booth.press(dice.choice(KEYS))
            else:
                self.pause()
