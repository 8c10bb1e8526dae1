"""Tricks on someone who has walked away, or who never came."""

from terminal.rules import events
from tests.crowd.checks import Broken
from tests.crowd.errands.sly import Sly
from tests.crowd.game import FIREARM_CARDS, WEAPON_CARDS, skill_cards
from tests.crowd.group import NEW


class GoingOnAlone(Sly):
    """The opponent leaves after a round, or in the middle of one, and the sly player fights on."""

    def trick(self):
        dice, victim = self.dice, self.victim
        cards = [dice.choice(skill_cards(who)) for who in dice.sample((self.sly, victim), 2)]
        if dice.random() < 0.2:
            self.show(*cards)
            self.choose("Fight")
        else:
            self.fight_a_round(*cards)
            if self.screen.title.startswith(victim.title()) and dice.random() < 0.3:
                self.choose("Show mercy")
                self.show(self.any_card(victim))
            elif dice.random() < 0.8:
                self.choose("Deal")
        self.group.gone.add(victim)
        self.pause()
        self.choose("Deal")
        dice.choice((self._same, self._new_card, self._new_card, self._weapon, self._friend))()
        self.meddle(self.pockets())

    def _same(self):
        self.press("f5", "enter")

    def _new_card(self):
        self.show(self.dice.choice(skill_cards(self.sly)))
        self.press("enter")

    def _weapon(self):
        self.show(self.dice.choice(WEAPON_CARDS))

    def _friend(self):
        self.show(self.plain_card(self.cast.able()))
        self.choose(f"Join: {self.sly.title()}")


class GoingOnWithAFriend(GoingOnAlone):
    """In a surround or a mass battle. Only one of the others leaves."""

    def trick(self):
        dice = self.dice
        others = [self.cast.able() for _ in range(dice.randint(1, 2))]
        people = dice.sample([self.sly, self.victim, *others], len(others) + 2)
        self.show(*map(self.plain_card, people))
        self.choose("Several" if others[1:] else dice.choice(people).title())
        for _ in range(dice.choice((0, 2, 8, 8))):
            if not (self.choose("Deal") or self.choose("Next")):
                if self.screen.option("Same cards") or not self.screen.options:
                    break
                self.booth.touch(0)
        self.group.gone.add(self.victim)
        self.pause()
        dice.choice((self._same, self._new_card, self._weapon))()
        self.meddle([*self.pockets(), *map(self.plain_card, others * 3)], moves=12)


class FinishingAnothersTurn(Sly):
    """Someone is called away with their turn half made."""

    def trick(self):
        dice, victim, label = self.dice, self.victim, self.cast.new_label()
        own, third = self.any_card(victim), self.cast.able()
        self.group.gone.add(third)
        gun = [own, dice.choice(FIREARM_CARDS), third]
        cards, buttons = dice.choice(
            (
                ([own], []),
                ([own], []),
                ([f"private/{victim}"], ["my health"]),
                ([self.plain_card(victim), self.plain_card(self.sly)], []),
                ([label, own], []),
                ([label, own, third], []),
                ([f"{victim}/splint", third], []),
                ([own, third], ["Attack"]),
                (gun, []),
                (gun, ["shoots at"]),
                (gun, ["shoots at", "Someone else"]),
                ([*gun[:2], self.sly], ["shoots at", "Miss"]),
                ([label, own], [" takes "]),
            )
        )
        self.show(*cards)
        for words in buttons:
            self.choose(words)
        self.group.gone.add(victim)
        self.pause()
        if len(cards) == 1:
            self.show(dice.choice([*skill_cards(self.sly), label, f"{self.sly}/splint"]))
        elif self.choose("closes in"):
            self.show(self.plain_card(self.sly))
        else:
            self.press("enter")
        self.meddle([*self.pockets(), label, third])


class FindingACard(Sly):
    """It lies on the tray. The finder covers it and uncovers it, so the camera reads it again."""

    def trick(self):
        booth, dice, victim = self.booth, self.dice, self.victim
        card = self.any_card(victim)
        if "private" in card:
            self.show(card)
            self.choose("my health")
        else:
            self.fight_a_round(self.plain_card(self.sly), card)
        booth.on_tray = card
        self.group.gone.add(victim)
        booth.transcript.append("[left on the tray]")
        booth.wait(0.1)  # or the booth's slow ticks would have the camera see it 2 s late
        dice.choice((booth.wait_until_home, self._clear, self._cut_in, self.pause))()
        has_ended = self.screen.is_home
        if has_ended:
            booth.wait(dice.uniform(0.5, 90))
        dice.choice((self._read, self._poison, self._beat, self._shoot))(card)
        if has_ended and self.screen.title == victim.title() and "health " in self.screen.text:
            raise Broken(secret=f"a finder reads: {self.screen}")
        self.meddle(self.pockets(), moves=4)

    def _clear(self):
        self.booth.wait(self.dice.uniform(1, 8))
        for _ in range(4):
            if not (self.screen.is_home or self.choose("Deal") or self.choose("End the fight")):
                self.press("escape")

    def _cut_in(self):
        self.pause()
        self.show(self.plain_card(self.cast.able()))
        self.choose(NEW)

    def _use(self, card):
        self.booth.wait(1)
        self.booth.show(card, by_its_owner=False)

    def _read(self, card):
        self._use(card)
        self.choose("my health")

    def _poison(self, card):
        self.show(self.cast.new_label())
        self._use(card)
        self.choose(" takes ")

    def _beat(self, card):
        self.show(self.plain_card(self.sly))
        self._use(card)
        self.choose("Fight")

    def _shoot(self, card):
        third = self.cast.anyone()
        self.group.gone.add(third)
        self._use(card)
        self.show(self.dice.choice(FIREARM_CARDS), third)
        self.choose("shoots at")
        self.choose("Hit: ")


class UsingAPhotograph(Sly):
    """It works, on the sly player's word. The victim comes later, sees who it was, and objects."""

    def trick(self):
        journal = self.booth.ward.journal
        since = len(journal.events)
        self.group.gone.add(self.victim)
        self.dice.choice((self._shoot, self._attack, self._splint, self._dose))()
        done = [it for it in journal.events[since:] if isinstance(it, events.Play)]
        self.booth.wait_until_home()
        if done:  # not everyone can shoot
            self.group.gone = {self.sly}
            self._object(done[0])

    def _shoot(self):
        self.show(self.any_card(self.sly), self.dice.choice(FIREARM_CARDS), self.victim)
        self.choose("shoots at")
        self.choose("Hit: ")

    def _attack(self):
        self.show(self.plain_card(self.sly), self.victim)
        for words in ("Attack", "Attack: ", "Deal"):
            self.choose(words)

    def _splint(self):
        self.show(f"{self.sly}/splint", self.victim)
        self.choose("does not resist")

    def _dose(self):
        self.show(self.cast.new_label(), self.any_card(self.sly), self.victim)
        self.choose("does not resist")

    def _object(self, deed):
        self.show(f"private/{self.victim}")
        self.choose("my health")
        if self.sly not in self.screen.people:
            raise Broken(cheated=f"{deed} is not listed at: {self.screen}")
        since = len(self.booth.ward.journal.events)
        for words in ("Done to me", self.sly.title(), "I was not there"):
            self.choose(words)
        later = self.booth.ward.journal.events[since:]
        if not any(isinstance(it, events.Objection) and it.event == deed.id for it in later):
            raise Broken(cheated=f"no objection to {deed} at: {self.screen}")
        self.group.tally["a victim objects"] += 1
