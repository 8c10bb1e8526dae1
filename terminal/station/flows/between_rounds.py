"""Rules 24-30: the pause after a round, when people may fight on, join or run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from terminal.rules.cards import Control
from terminal.rules.events import Event
from terminal.rules.fight.fighters import Side
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import Lineup
from terminal.rules.permissions import Fighting, UsingSkill
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.flows import single_card
from terminal.station.flows.defending import defending
from terminal.station.flows.labels import CheckLabel
from terminal.station.flows.running import HeadStart
from terminal.station.flows.verdicts import WITHDRAWN, VerdictReport
from terminal.station.views import Line, PromptView, View
from terminal.wording import phrase
from terminal.wording.verdicts import holding, name, names, receipt


class BetweenRounds(Flow):
    shows_camera = False

    def __init__(
        self,
        services: Services,
        fought: Fight,
        report: VerdictReport,
        begin: Callable[[Fight], Flow],
    ) -> None:
        super().__init__(services)
        self.seconds = services.game.settings.fight_timeout
        self.fight = self.referee.fights.after_round(fought)
        self._fought, self._report, self._begin = fought, report, begin

    def view(self) -> View:
        return self._report.view

    def options(self) -> Sequence[Option]:
        # Ending comes first, so that one Enter too many never fights a round.
        end = Option(phrase("End the fight"), self.home)
        if not self.fight.goes_on:
            return [end]
        return [
            end,
            Option(phrase("Same cards again"), partial(self._begin, self.fight), Control.AGAIN),
            *map(self._running, self.fight.lineup.sides),
            Option(phrase("Change cards, weapons or fighters"), self.line_up),
        ]

    def rules(self) -> Sequence[int]:
        return (*self._report.rules, 24, 25, 27, 28, 30)

    def details(self) -> Sequence[Line]:
        return self._report.details

    def reports(self) -> Sequence[Event]:
        return self._report.events

    def withdraw(self) -> Flow:
        return BetweenRounds(self.services, self._fought, WITHDRAWN, self._begin)

    def scan(self, scan: Scan) -> Flow:
        card, lineup = scan.card, self.fight.lineup
        if not self.fight.goes_on:
            return super().scan(scan)
        if card.kind == "drug":
            return CheckLabel(self, scan.printed, self.fight)
        if card.kind not in ("badge", "skill"):
            raise Refusal("no_fighter" if card.kind == "weapon" else "unassigned")
        game, people = self.services.game, self.referee.people
        skill = game.skills[card.subject] if card.kind == "skill" else None
        owner = game.characters.get(card.owner or "")
        if lineup.owner_of(card) is not None:
            if skill and not skill.combat:
                people.may(owner, UsingSkill(skill), self.fight).require()
            return self.line_up().scan(scan)
        if (skill and not skill.combat) or not people.may(owner, Fighting()):
            return self.turn_to([scan], self.fight)
        return Newcomer(self).scan(scan)

    def line_up(self, lineup: Lineup | None = None) -> Flow:
        return self.services.line_up(
            self.services, replace(self.fight, lineup=lineup or self.fight.lineup), self
        )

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
            Option(it.label, partial(self._apart, it.then))
            for it in single_card.options(self._own_turn(), fighter)
        ]
        # Someone with no skill card is more likely next in the queue, so their own options lead.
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

    def _own_turn(self) -> Flow:
        """Where their cards would have led from the home screen."""
        return self.services.line_up(self.services, Fight(self._own), None)

    def _apart(self, then: Callable[[], Flow]) -> Flow:
        self.referee.fights.leave_unattended(self._between.fight)
        return then()

    def _joined(self, place: int) -> Lineup:
        return self._between.fight.lineup.join(self._own.fighters[0], place)

    def _sides(self) -> Iterator[Option]:
        lineup = self._between.fight.lineup
        for place in sorted(set(lineup.places), reverse=True):
            words = phrase("Join: {names}", names=names(lineup.side(place)))
            yield Option(words, partial(self._between.line_up, self._joined(place)))
