"""Rules 24-30: the pause after a round, when people may fight on, join or run."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from terminal.rules.cards import Control
from terminal.rules.fighters import Side
from terminal.rules.lineup import Lineup
from terminal.rules.refusal import Refusal
from terminal.station.defending import defending
from terminal.station.flow import Flow, Option, Scan
from terminal.station.labels import Checking
from terminal.station.post import Fight, Post
from terminal.station.telling import Telling
from terminal.station.views import Line, PromptView, SignView, View
from terminal.wording import phrase
from terminal.wording.verdicts import holding, name, names, receipt


class Between(Flow):
    wants_scans = False  # it takes them, but the verdict needs the room

    def __init__(self, post: Post, fight: Fight, telling: Telling) -> None:
        super().__init__(post)
        self.seconds = post.game.settings.fight_timeout
        fallen = (
            index
            for index, fighter in enumerate(fight.lineup.fighters)
            if fighter.character and not post.referee.body(fighter.character).capable
        )
        self.fight = replace(fight, lineup=fight.lineup.without(*fallen))
        self._telling = telling

    @property
    def _goes_on(self) -> bool:
        return len(self.fight.lineup.sides) > 1

    def view(self) -> View:
        return self._telling.view

    def options(self) -> Sequence[Option]:
        # Ending comes first, so that one Enter too many never fights a round.
        end = Option(phrase("End the fight"), self.home)
        if not self._goes_on:
            return [end]
        return [
            end,
            Option(phrase("Same cards again"), self.again, Control.AGAIN),
            Option(phrase("Change cards, weapons or fighters"), self.line_up),
            *(
                Option(phrase("Run away: {names}", names=names(side)), partial(Running, self, side))
                for side in self.fight.lineup.sides
            ),
        ]

    def rules(self) -> Sequence[int]:
        return (*self._telling.rules, 24, 25, 27, 28, 30)

    def details(self) -> Sequence[Line]:
        return self._telling.details

    def scan(self, scan: Scan) -> Flow:
        card, lineup = scan.card, self.fight.lineup
        if not self._goes_on:
            return super().scan(scan)
        if card.kind == "drug":
            return Checking(self, scan.printed, self.fight)
        if card.kind not in ("badge", "skill"):
            raise Refusal("no_fighter" if card.kind == "weapon" else "unassigned")
        noncombat = card.kind == "skill" and not self.post.game.skills[card.subject].combat
        owner = self.post.game.characters.get(card.owner or "")
        if lineup.owner_of(card) is not None:
            if noncombat:
                raise Refusal("in_fight", name=owner.name) if owner else Refusal("fight_goes_on")
            return self.line_up().scan(scan)
        if noncombat or (owner and not self.post.referee.body(owner).capable):
            return self.set_aside([scan])
        return Newcomer(self).scan(scan)

    def line_up(self, lineup: Lineup | None = None) -> Flow:
        return self.post.lining(
            self.post, replace(self.fight, lineup=lineup or self.fight.lineup), self
        )

    def again(self) -> Flow:
        return self.line_up().press(Control.CONFIRM)

    def set_aside(self, scans: Sequence[Scan]) -> Flow:
        """These cards are about something else: the kiosk turns to them."""
        self.post.set_aside(self.fight)
        flow = self.home()
        for scan in scans:
            flow = flow.scan(scan)
        return flow


class Newcomer(Flow):
    """Someone from outside the fight: joining it, or just the next in the queue."""

    def __init__(self, between: Between) -> None:
        super().__init__(between.post)
        self.seconds = between.seconds
        self._between = between
        self._own = Lineup()
        self._scans: list[Scan] = []

    def view(self) -> View:
        [fighter] = self._own.fighters
        lines = [
            Line(phrase("Holding: {what}", what=holding(fighter))),
            Line(phrase("For a new fight, just show the opponent's card."), "quiet"),
        ]
        if self._between.fight.interruption:
            lines.append(
                Line(
                    phrase("An interruption cannot be interrupted. Join a side instead (rule 26)."),
                    "warning",
                )
            )
        return PromptView(
            phrase("{name}: joining this fight?", name=name(self._joined(0).fighters[-1])),
            tuple(lines),
        )

    def options(self) -> Sequence[Option]:
        between = self._between
        return [
            *self._sides(),
            Option(
                phrase("Defend an ally…"), lambda: defending(self, self._joined(0), between.line_up)
            ),
            Option(phrase("No, something else"), partial(between.set_aside, self._scans)),
        ]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK)

    def rules(self) -> Sequence[int]:
        return (24, 26, 27)

    def scan(self, scan: Scan) -> Flow:
        card = scan.card
        if card.kind not in ("badge", "skill", "weapon"):
            return self._between.scan(scan)
        if card.kind == "weapon" or self._own.owner_of(card) is None or card.owner:
            own = self._own.add(self.post.game, card, 0)
            if len(own.fighters) > 1:
                return self._between.set_aside([*self._scans, scan])
            self._own = own
        self._scans.append(scan)
        self.post.tell(receipt(self._joined(0).fighters[-1], card))
        return self

    def press(self, key: Control) -> Flow:
        return self.back() if key == Control.UNDO else super().press(key)

    def back(self) -> Flow:
        return self._between

    def _joined(self, place: int) -> Lineup:
        [fighter] = self._own.fighters
        lineup = self._between.fight.lineup
        for index, other in enumerate(lineup.fighters):
            if other.weapon and other.weapon_ref == fighter.weapon_ref:
                lineup = lineup.disarm(index)  # it has changed hands
        return lineup.join(fighter, place)

    def _sides(self) -> Iterator[Option]:
        lineup = self._between.fight.lineup
        for place in sorted(set(lineup.places), reverse=True):
            words = phrase("Join: {names}", names=names(lineup.side(place)))
            yield Option(words, partial(self._between.line_up, self._joined(place)))


class Running(Flow):
    """Rule 28. A count of three comes first, so that the head start is not spent on reading."""

    LEAD_IN = 3
    wants_scans = False

    def __init__(self, between: Between, runners: Side) -> None:
        super().__init__(between.post)
        self._between, self._runners = between, runners
        self._start = self.post.uptime() + self.LEAD_IN
        self._chase = self._start + self.post.game.settings.head_start
        self._signals = 0
        self.seconds = self._chase - self.post.uptime() + between.seconds

    def view(self) -> View:
        now, who = self.post.uptime(), names(self._runners)
        lineup = self._between.fight.lineup
        lines: tuple[Line, ...] = ()
        if len(self._runners) == 1 and len(lineup.fighters) > 2:
            lines = (
                Line(phrase("Whoever runs from a surround will most likely be caught."), "warning"),
            )
        if now < self._start:
            count = str(math.ceil(self._start - now))
            return SignView(count, "warning", phrase("Get ready to run: {names}", names=who), lines)
        if now < self._chase:
            title = phrase(
                "Run: {names}! Head start: {n} s", names=who, n=math.ceil(self._chase - now)
            )
            return SignView(phrase("Run!"), "good", title, lines)
        return SignView(phrase("Chase!"), "bad", phrase("The head start is over."), lines)

    def options(self) -> Sequence[Option]:
        if self._signals < 2:
            return ()
        return [
            Option(phrase("Got away: end the fight"), self.home),
            Option(phrase("Caught: fight on"), self._between.line_up),
        ]

    def rules(self) -> Sequence[int]:
        return (28,)

    def tick(self) -> Flow:
        signals = sum(self.post.uptime() >= moment for moment in (self._start, self._chase))
        if signals > self._signals:
            self._signals = signals
            self.post.tell(
                phrase("Run!") if signals == 1 else phrase("Chase!"), accepted=signals == 1
            )
        return self

    def back(self) -> Flow:
        return self._between
