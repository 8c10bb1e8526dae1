"""From the commit to the end of a round: the split, the questions, and what the winners do."""

import re
from dataclasses import replace

from tests.crowd.checks import Broken
from tests.crowd.game import CHARACTERS, SKILLS, subject
from tests.crowd.rulings import Act, Battle, Bout, Shot, names
from tests.crowd.screen import people_in

FALLEN = r"(\w+)(?: takes \d+ damage and is down|: \w+ \(cannot)"
ASKING = "The cards are played"
SPLITTING = ("A mass battle", "Group ", "Who faces ")


class Round:
    def __init__(self, group, sides):
        self._group, self._sides = group, sides
        self._fighters = {fighter.who: fighter for side in sides for fighter in side}
        self._bouts = _split(group.dice, *sides)
        self._since = len(group.seen)
        self._answered, self._attackers_named = set(), set()
        self._wishes = {}  # by winner or armed ally: the option that they want
        group.meant = [*([Battle(sides)] if self._bouts[1:] else []), *self._bouts]

    @property
    def has_begun(self):
        return self._is_fought or any(it.title.startswith(SPLITTING) for it in self._screens)

    def play(self):
        group = self._group
        while True:
            screen = group.look()
            if screen.title.startswith(SPLITTING):
                group.pick(self._next_in_split(screen))
            elif ASKING in screen.text:
                self._answer(screen)
            elif "Show mercy" in screen.options:
                self._choose(screen)
            elif " may shoot at " in screen.title:
                self._shoot(screen)
            elif screen.title.endswith("show your own card to confirm"):
                group.show(group.proof(screen.title.partition(":")[0].lower()))
            elif label := screen.option("Next: "):
                group.pick(label)
            elif group.meant:
                raise Broken(served=f"{group.meant} is not offered at: {screen}")
            else:
                return

    def left_unfinished(self):
        """A battle that was not split is dropped. A question left open counts against its card."""
        bouts = [it for it in self._group.meant if isinstance(it, Bout) and self._is_fought]
        return [
            replace(
                bout,
                sides=tuple(tuple(map(self._as_answered, side)) for side in bout.sides),
                attacker_is_known=bool(bout.people & self._attackers_named),
            )
            for bout in bouts
        ]

    @property
    def fallen(self):
        text = "\n".join(screen.text for screen in self._screens)
        return {who.lower() for who in re.findall(FALLEN, text)}

    @property
    def disarmed(self):
        return {it.target for it in self._wishes.values() if getattr(it, "action", "") == "disarm"}

    @property
    def _screens(self):
        return [it for it in self._group.seen[self._since :] if it.people & self._fighters.keys()]

    @property
    def _is_fought(self):
        return any(ASKING in it.text or it.flash == "Round recorded" for it in self._screens)

    def _as_answered(self, fighter):
        return fighter._replace(yes=fighter.yes and fighter.who in self._answered)

    def _bout_of(self, who):
        return next(bout for bout in self._bouts if who in bout.people)

    def _next_in_split(self, screen):
        if screen.title.startswith("A mass battle"):
            meant = {bout.people for bout in self._bouts}
            splits = {
                frozenset(map(frozenset, map(people_in, it.split("; ")))): it
                for it in screen.options
            }
            return splits.get(frozenset(meant))
        offered = [label.lower() for label in screen.options]
        if screen.title.startswith("Group "):
            alone = (min(bout.sides, key=len)[0].who for bout in self._bouts)
            return next(who for who in alone if who in offered).title()
        [alone] = people_in(screen.title)
        others = [who.title() for who in offered if who in self._bout_of(alone).people]
        return others[0] if others else "The group is complete"

    def _answer(self, screen):
        if screen.title == "Who attacked?":
            attackers = names(self._sides[0])
            self._group.pick(next(it for it in screen.options if people_in(it) <= attackers))
            self._attackers_named |= screen.people
        else:
            [who] = people_in(screen.title)
            self._group.pick("Yes" if self._fighters[who].yes else "No")
            self._answered.add(who)

    def _choose(self, screen):
        group, [winner] = self._group, people_in(screen.title)
        if winner not in self._wishes:
            act = self._wishes[winner] = self._wish(winner)
            group.meant.append(act)
            group.tally[f"the winner chooses: {act.act}"] += 1
            if act.act != "mercy" and group.booth.asks_for_proof and group.dice.random() < 0.15:
                return self._loser_tries_for_mercy(winner, act.target)
        act = self._wishes[winner]
        if act.act == "mercy":
            return group.pick("Show mercy")
        what = act.action.title() if act.action else r"Deal \d+ damage"
        labels = (it for it in screen.options if re.fullmatch(f"{what} → {act.target.title()}", it))
        return group.pick(next(labels, None))

    def _wish(self, winner):
        dice, card = self._group.dice, self._fighters[winner].card
        [losers] = (side for side in self._bout_of(winner).sides if winner not in names(side))
        target = dice.choice(losers).who
        actions = SKILLS[subject(card)].actions if card else ()
        possible = (it for it in actions if it != "disarm" or self._fighters[target].weapon)
        others = (Act(winner, "action", target, action) for action in possible)
        return dice.choice([*[Act(winner, "damage", target)] * 3, *others, Act(winner, "mercy")])

    def _loser_tries_for_mercy(self, winner, loser):
        group = self._group
        group.tally["the loser tries for mercy"] += 1
        group.pick("Show mercy")
        if self._fighters[loser].passive or group.dice.random() < 0.5:
            group.show(winner)
        else:
            group.show(group.proof(loser))
        group.look()
        group.booth.press("escape")

    def _shoot(self, screen):
        group = self._group
        ally, target = screen.title.lower().split(" may shoot at ")
        if ally not in self._wishes:
            hit = f"Hit: {target.title()}"
            wishes = ["Hold fire", *([hit, "Miss"] if CHARACTERS[ally].firearms else [])]
            wish = self._wishes[ally] = group.dice.choice(wishes)
            if wish != "Hold fire":
                weapon = subject(self._fighters[ally].weapon)
                group.meant.append(Shot(ally, weapon, target, target if wish == hit else None))
                group.tally["an ally shoots"] += 1
        group.pick(self._wishes[ally])


def _split(dice, attackers, defenders):
    """Each of the smaller side gets one opponent or more."""
    if min(len(attackers), len(defenders)) == 1:
        return [Bout((attackers, defenders))]
    few, many = sorted((attackers, defenders), key=len)
    many = dice.sample(many, len(many))
    groups = (((one,), tuple(many[n :: len(few)])) for n, one in enumerate(few))
    return [Bout(group if few is attackers else group[::-1]) for group in groups]
