"""Rules 24-30: the pause after a round, when people may fight on, join or run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from terminal.rules.cards import NAME_CARDS, Control, asks_for_proof
from terminal.rules.events import Event
from terminal.rules.fight.draft import Draft
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import Lineup
from terminal.rules.permissions import Fighting, UsingSkill
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services, Turn
from terminal.station.flows import shooting
from terminal.station.flows.committed import BY_AGREEMENT, SAME_FIGHT
from terminal.station.flows.defending import defending
from terminal.station.flows.labels import CheckLabel
from terminal.station.flows.own_screen import own_screen
from terminal.station.flows.running import HeadStart
from terminal.station.flows.verdicts import WITHDRAWN, VerdictReport
from terminal.station.pages import Page
from terminal.station.pauses import SameOrNew
from terminal.station.views import Line, PromptView, View
from terminal.wording import phrase
from terminal.wording.refusals import user_error
from terminal.wording.verdicts import holding, name, names, receipt


class BetweenRounds(Flow):
    shows_camera = False
    guarded = True

    def __init__(
        self,
        services: Services,
        fought: Fight,
        events: Sequence[Event],
        report: VerdictReport,
        begin: Callable[[Fight], Flow],
    ) -> None:
        super().__init__(services)
        self.seconds = services.game.settings.fight_timeout
        self.fight = self.referee.fights.after_round(fought, events)
        if services.game.asks_who_attacked and self.fight.goes_on:
            self.fight = replace(self.fight, attacker=fought.attacker)
        services.presence.end_round(self.fight.lineup)
        self.takes_badges = not self.fight.goes_on
        self._fought, self._events, self._report, self._begin = fought, events, report, begin

    def view(self) -> View:
        return self._report.view

    def options(self) -> Sequence[Option]:
        # Ending comes first, so that one Enter too many never fights a round.
        if not self.fight.goes_on:
            return [Option(phrase("End the fight"), self.home)]
        return [
            Option(BY_AGREEMENT, self.home),
            Option(phrase("Same cards again"), self._again, Control.AGAIN),
            *map(self._running, self.fight.lineup.sides),
            Option(phrase("Change the line-up"), self.line_up),
        ]

    def keys(self) -> Sequence[Control]:
        return () if self.fight.goes_on else (Control.BACK,)

    def back(self) -> Flow:
        if self.fight.goes_on:
            raise Refusal("no_walking_out")
        return self.home()

    def rules(self) -> Sequence[int]:
        return (*self._report.rules, 62, 24, 25, 27, 28, 30, 40, 44)

    def details(self) -> Sequence[Line]:
        return self._report.details

    def reports(self) -> Sequence[Event]:
        return self._report.events

    def withdraw(self) -> Flow:
        return BetweenRounds(self.services, self._fought, self._events, WITHDRAWN, self._begin)

    def scan(self, scan: Scan) -> Flow:
        card, lineup = scan.card, self.fight.lineup
        if not self.fight.goes_on:
            return super().scan(scan)
        if card.kind == "drug":
            return CheckLabel(self, scan.printed, self.fight).announced()
        if card.kind == "blank":
            raise Refusal("unassigned")
        game, people = self.services.game, self.referee.people
        skill = game.skills[card.subject] if card.kind == "skill" else None
        owner = game.characters.get(card.owner or "")
        if lineup.owner_of(card) is not None:
            if skill and not skill.combat:
                people.may(owner, UsingSkill(skill), self.fight).require()
            return self.line_up().scan(scan)
        if (skill and not skill.combat) or not people.may(owner, Fighting()):
            return self.give_way([scan])
        if card.kind == "weapon" or (not owner and asks_for_proof(game)):
            return SameOrNew(self.line_up(), self._turn, [scan])
        return Newcomer(self, Draft(game, Fight()), ()).scan(scan)

    def turn(self, scan: Scan) -> Turn | None:
        """A stranger's card is asked about at any time."""
        is_own = self.fight.goes_on and self.fight.lineup.owner_of(scan.card) is not None
        return self._turn if is_own else None

    def give_way(self, scans: Sequence[Scan]) -> Flow:
        """The fight goes on unseen, until it ends by itself."""
        self.referee.fights.leave_unattended(self.fight)
        return super().give_way(scans)

    def line_up(self, lineup: Lineup | None = None) -> Flow:
        fight = replace(self.fight, lineup=lineup or self.fight.lineup)
        return self.services.summary(self.services, fight, self)

    @property
    def _turn(self) -> Turn:
        return Turn(SAME_FIGHT, names(self.fight.lineup.fighters))

    def _again(self) -> Flow:
        """That a defender does not resist has to be said anew for each round."""
        lineup = self.fight.lineup
        if any(it.passive for it in lineup.fighters) or self.services.presence.missing_from(lineup):
            return self.line_up()
        return self._begin(self.fight)

    def _running(self, side: Side) -> Option:
        run = partial(HeadStart, self, self.fight, side, self.line_up)
        who = phrase("{name} and allies", name=name(side[0])) if side[1:] else name(side[0])
        return Option(phrase("Run away: {names}", names=who), run)


class Newcomer(Page):
    """Someone from outside the fight: joining it, or just the next in the queue."""

    shows_camera = True

    def __init__(self, between: BetweenRounds, own: Draft, scans: Sequence[Scan]) -> None:
        super().__init__(between)
        self.seconds, self.takes_badges = between.seconds, True
        self._between, self._own, self._scans = between, own, scans
        if scans and self._fighter.skill and len([*self._sides()]) != 1:
            self.selected = None

    def view(self) -> View:
        lines = [
            Line(holding(self._fighter)),
            Line(phrase("For a new fight, just show the opponent's card."), "quiet"),
        ]
        if self._between.fight.interruption:
            lines.append(Line(user_error(Refusal("interrupting")).message, "warning"))
        title = phrase("{name}: joining this fight?", name=name(self._joined(0).fighters[-1]))
        return PromptView(title, tuple(lines))

    def options(self) -> Sequence[Option]:
        def defend() -> Flow:
            return defending(self, self._joined(0), self._between.line_up)

        joining = [*self._sides(), Option(phrase("Defend an ally…"), defend)]
        apart = [Option(it.label, partial(self._apart, it.then)) for it in self._own_business()]
        # Someone with no skill card is more likely next in the queue, so their own options lead.
        return [*joining, *apart] if self._fighter.skill else [*apart, *joining]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK)

    def rules(self) -> Sequence[int]:
        return (24, 26, 27)

    def scan(self, scan: Scan) -> Flow:
        card, scans = scan.card, [*self._scans, scan]
        if card.kind not in (*NAME_CARDS, "skill", "weapon"):
            return self._between.scan(scan)
        own = self._own.add(card)
        if len(own.lineup.fighters) > 1 or own.loose:
            return self.give_way(scans)
        newcomer = Newcomer(self._between, own, scans)
        if own.named == self._own.named:
            self.services.tell(receipt(newcomer._joined(0).fighters[-1], card))
        else:
            newcomer.selected = None
        return newcomer

    def turn(self, scan: Scan) -> Turn | None:
        return Turn(SAME_FIGHT, name(self._fighter))

    def press(self, key: Control) -> Flow:
        return self.back() if key == Control.UNDO else super().press(key)

    def reports(self) -> Sequence[Event]:
        return ()

    @property
    def _fighter(self) -> Fighter:
        return self._own.lineup.fighters[0]

    def _own_business(self) -> Iterator[Option]:
        home = self.home()
        for shooter, target in self._own.possible_shots():
            yield shooting.option(home, shooter, target)
        if who := self._fighter.character:
            yield own_screen(home, who, home)
        if self._own.named:
            yield Option(phrase("A new fight"), partial(home.scan_all, self._scans))

    def _apart(self, then: Callable[[], Flow]) -> Flow:
        self.referee.fights.leave_unattended(self._between.fight)
        return then()

    def _joined(self, place: int) -> Lineup:
        return self._between.fight.lineup.join(self._fighter, place)

    def _sides(self) -> Iterator[Option]:
        """Only those with room."""
        lineup = self._between.fight.lineup
        for place in sorted(set(lineup.places), reverse=True):
            if self.referee.fights.can_be_fought(self._joined(place)):
                words = phrase("Join: {names}", names=names(lineup.side(place)))
                yield Option(words, partial(self._between.line_up, self._joined(place)))
