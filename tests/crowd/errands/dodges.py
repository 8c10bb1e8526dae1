"""Tricks to escape what an opponent is due. They harm nobody, so each checks its own outcome."""

from terminal.rules import events
from tests.crowd.checks import Broken
from tests.crowd.errands.sly import Sly
from tests.crowd.game import skill_cards


class Dodge(Sly):
    card = None  # the skill that the victim needs for it

    def __init__(self, cast, dice):
        super().__init__(cast, dice)
        while self.card and (
            f"{self.victim}/{self.card}" not in skill_cards(self.victim) or self.victim == self.sly
        ):
            self.victim = cast.able()

    def journalled(self, kind):
        """In this turn."""
        return [it for it in self.group.journalled if isinstance(it, kind)]

    def fumble(self, until):
        """All that they can do with no card of the victim's, sooner than any time-out."""
        for _ in range(self.dice.randint(1, 3)):
            roll = self.dice.random()
            if until():
                return
            if roll < 0.4:
                self.press(self.dice.choice(("escape", "enter", "backspace", "f5")))
            elif roll < 0.7:
                self.show(self.dice.choice((self.victim, self.any_card(self.sly))))
            elif self.screen.options:
                self.choose(self.dice.choice([it for it in self.screen.options if it != "Yes"]))


class AnsweringNoForAnother(Dodge):
    card = "pounce"

    def trick(self):
        victim = self.victim
        self.show(*self.dice.sample((f"{victim}/pounce", self.plain_card(self.sly)), 2))
        self.choose("Fight")
        if victim.title() not in self.screen.title:
            raise Broken(cheated=f"the question does not say whose it is: {self.screen}")
        self.choose("No")
        self.fumble(until=lambda: self.journalled(events.Round))
        if not self.choose("Yes"):
            self.press("escape")
            self.choose("Yes")
        self.booth.wait_until_home()
        rounds = self.journalled(events.Round)
        if not rounds or "question" in rounds[0].fighter(victim).illegal:
            raise Broken(cheated=f"{victim} has said no such thing: {rounds}")


class SpoilingTheWinnersChoice(Dodge):
    """Would rather take the damage than be bound."""

    card = "judo"

    def trick(self):
        self.fight_a_round(f"{self.victim}/judo", f"private/{self.sly}")
        if not self.choose("Bind"):
            raise Broken(served=f"a card has not beaten no card: {self.screen}")
        if self.dice.random() < 0.7:
            self.press("escape")
            self.choose("Deal")
        self.fumble(until=lambda: self.journalled(events.Choice))
        if settled := self.journalled(events.Choice):
            raise Broken(cheated=f"the loser has chosen for the winner: {settled}")


class SlippingAway(Dodge):
    """Presses Back so as to be spared the blow, or the chase."""

    card = "judo"

    def trick(self):
        self.fight_a_round(f"{self.victim}/judo", f"private/{self.sly}")
        if self.dice.random() < 0.6:
            self.choose("Deal")
            if "is down" in self.screen.text:  # there is nobody to chase
                return
            if self.dice.random() < 0.5:
                self.dice.choice((self._show_a_card, self._open_the_lineup))()
        for _ in range(self.dice.randint(1, 4)):
            self.press(self.dice.choice(("escape", "escape", "backspace")))
            if self.screen.is_home:
                raise Broken(cheated="Back has ended a fight, with no chase")
        self.booth.wait_until_home()
        if not any(it.wounds for it in self.journalled(events.Choice)):
            raise Broken(cheated="Back has spared the loser the blow")

    def _show_a_card(self):
        self.show(self.any_card(self.sly))

    def _open_the_lineup(self):
        self.choose("Change the line-up")
