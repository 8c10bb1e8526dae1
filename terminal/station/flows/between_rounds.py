"""Rules 24-30: the pause after a round, when people may fight on, join or run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from terminal.rules.cards import Control
from terminal.rules.fight.fighters import Side
from terminal.rules.fight.lineup import Lineup
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan
from terminal.station.flows import single_card
from terminal.station.flows.defending import defending
from terminal.station.flows.labels import CheckLabel
from terminal.station.flows.running import HeadStart
from terminal.station.flows.verdicts import VerdictReport
from terminal.station.services import Fight, Services
from terminal.station.views import Line, PromptView, View
from terminal.wording import phrase
from terminal.wording.verdicts import holding, name, names, receipt


class BetweenRounds(Flow):
    shows_camera = False

    def __init__(self, services: Services, fight: Fight, report: VerdictReport) -> None:
        super().__init__(services)
        self.seconds = services.game.settings.fight_timeout
        fallen = (
            index
            for index, fighter in enumerate(fight.lineup.fighters)
            if fighter.character and not services.referee.body(fighter.character).capable
        )
        self.fight = replace(fight, lineup=fight.lineup.without(*fallen))
        self._report = report

    @property
    def _goes_on(self) -> bool:
        return len(self.fight.lineup.sides) > 1

    def view(self) -> View:
        return self._report.view

    def options(self) -> Sequence[Option]:
        # Ending comes first, so that one Enter too many never fights a round.
        end = Option(phrase("End the fight"), self.home)
        if not self._goes_on:
            return [end]
        return [
            end,
            Option(phrase("Same cards again"), self.again, Control.AGAIN),
            *map(self._running, self.fight.lineup.sides),
            Option(phrase("Change cards, weapons or fighters"), self.line_up),
        ]

    def rules(self) -> Sequence[int]:
        return (*self._report.rules, 24, 25, 27, 28, 30)

    def details(self) -> Sequence[Line]:
        return self._report.details

    def scan(self, scan: Scan) -> Flow:
        card, lineup = scan.card, self.fight.lineup
        if not self._goes_on:
            return super().scan(scan)
        if card.kind == "drug":
            return CheckLabel(self, scan.printed, self.fight)
        if card.kind not in ("badge", "skill"):
            raise Refusal("no_fighter" if card.kind == "weapon" else "unassigned")
        noncombat = card.kind == "skill" and not self.services.game.skills[card.subject].combat
        owner = self.services.game.characters.get(card.owner or "")
        if lineup.owner_of(card) is not None:
            if noncombat:
                raise Refusal("in_fight", name=owner.name) if owner else Refusal("fight_goes_on")
            return self.line_up().scan(scan)
        if noncombat or (owner and not self.services.referee.body(owner).capable):
            return self.turn_to([scan], self.fight)
        return Newcomer(self).scan(scan)

    def line_up(self, lineup: Lineup | None = None) -> Flow:
        return self.services.line_up(
            self.services, replace(self.fight, lineup=lineup or self.fight.lineup), self
        )

    def again(self) -> Flow:
        return self.line_up().press(Control.CONFIRM)

    def _running(self, side: Side) -> Option:
        run = partial(HeadStart, self, self.fight, side, self.line_up)
        return Option(phrase("Run away: {names}", names=names(side)), run)


class Newcomer(Flow):
    """Someone from outside the fight: joining it, or just the next in the queue."""

    def __init__(self, between: BetweenRounds) -> None:
        super().__init__(between.services)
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
        between, [fighter] = self._between, self._own.fighters
        joining = [
            *self._sides(),
            Option(
                phrase("Defend an ally…"), lambda: defending(self, self._joined(0), between.line_up)
            ),
        ]
        apart = [
            Option(it.label, partial(self._apart, n))
            for n, it in enumerate(single_card.options(self, fighter))
        ]
        # With no skill card they are more likely the next in the queue, who expects the usual.
        return [*joining, *apart] if fighter.skill else [*apart, *joining]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK)

    def rules(self) -> Sequence[int]:
        return (24, 26, 27)

    def scan(self, scan: Scan) -> Flow:
        card = scan.card
        if card.kind not in ("badge", "skill", "weapon"):
            return self._between.scan(scan)
        own = self._own.add(self.services.game, card, 0)
        if len(own.fighters) > 1:
            return self.turn_to([*self._scans, scan], self._between.fight)
        self._own = own
        self._scans.append(scan)
        self.services.tell(receipt(self._joined(0).fighters[-1], card))
        return self

    def press(self, key: Control) -> Flow:
        return self.back() if key == Control.UNDO else super().press(key)

    def back(self) -> Flow:
        return self._between

    def _apart(self, option: int) -> Flow:
        return self.turn_to(self._scans, self._between.fight).options()[option].then()

    def _joined(self, place: int) -> Lineup:
        return self._between.fight.lineup.join(self._own.fighters[0], place)

    def _sides(self) -> Iterator[Option]:
        lineup = self._between.fight.lineup
        for place in sorted(set(lineup.places), reverse=True):
            words = phrase("Join: {names}", names=names(lineup.side(place)))
            yield Option(words, partial(self._between.line_up, self._joined(place)))
