"""From "resolve" to the winner's choice. Once a round has begun, nothing cancels it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from terminal.referee.referee import Act
from terminal.rules.cards import Control
from terminal.rules.events import Event
from terminal.rules.fight.battles import Battle, Group, Split
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.rounds import Verdict, judge
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan
from terminal.station.flows.battles import split_up
from terminal.station.flows.between_rounds import BetweenRounds
from terminal.station.flows.shooting import AllyShot
from terminal.station.flows.verdicts import VerdictReport, wounded
from terminal.station.services import Fight, Services
from terminal.station.views import Line, PromptView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.verdicts import name, names


def begin(services: Services, fight: Fight) -> Flow:
    services.settle()
    ruling = services.referee.rule_on(fight.lineup.sides)
    services.unpark(fight.lineup)
    if isinstance(ruling, Battle):
        return split_up(services, ruling, partial(_play, services, fight))
    return _play(services, fight, ((ruling.sides[0].fighters, ruling.sides[1].fighters),))


def _play(services: Services, fight: Fight, groups: Split) -> Flow:
    """The groups of a mass battle fight at once, so each fights as it stood at the start."""

    def then(report: VerdictReport) -> Flow:
        after = replace(fight, rounds=fight.rounds + 1, attacker=None)
        if len(groups) == 1:
            return BetweenRounds(services, after, report)
        return NextGroup(report, partial(_play, services, fight, groups[1:]), groups[1])

    return _Round(services, fight, then).ask(groups[0])


class _Round:
    def __init__(
        self, services: Services, fight: Fight, then: Callable[[VerdictReport], Flow]
    ) -> None:
        self.services, self.fight, self.then = services, fight, then

    def ask(self, group: Group, asked: int = 0) -> Flow:
        """Rule 4: the cards' questions, now that everyone has committed."""
        askers = [f for side in group for f in side if f.skill and f.skill.question]
        if asked == len(askers):
            return self.compare(group, self.fight.attacker)
        asker = askers[asked]
        assert asker.skill

        def deny(side: Side) -> Side:
            return tuple(replace(f, answer=False) if f is asker else f for f in side)

        options = [
            Option(phrase("Yes"), partial(self.ask, group, asked + 1)),
            Option(phrase("No"), partial(self.ask, (deny(group[0]), deny(group[1])), asked + 1)),
        ]
        return Question(
            self.services, joined((name(asker), asker.skill.question), ": "), options, 4
        )

    def compare(self, group: Group, attacker: int | None) -> Flow:
        verdict = judge(self.services.game.settings, *group, attacker or 0)
        if verdict.tied and verdict.decider and attacker is None:
            sides = [
                Option(names(side), partial(self.compare, group, n)) for n, side in enumerate(group)
            ]
            return Question(self.services, phrase("Who attacked?"), sides, 13)
        report = VerdictReport(self.services, verdict, self.fight)
        round_ = self.services.referee.record_round(verdict, settled=False)
        self.services.tell(phrase("Round recorded"))
        if verdict.decider:
            return WinnersChoice(report, verdict, round_, self.then)
        return self.then(report.after(verdict.exchange))


class Committed(Flow):
    """A step inside a round. Walking away takes the marked option."""

    shows_camera = False

    @property
    def patience(self) -> float:
        return self.services.game.settings.fight_timeout

    def keys(self) -> Sequence[Control]:
        return ()

    def scan(self, scan: Scan) -> Flow:
        raise Refusal("round_in_progress")

    def back(self) -> Flow:
        raise Refusal("answer_first")

    def walk_away(self) -> Flow:
        return self.options()[self.selected].then()


class Question(Committed):
    def __init__(
        self, services: Services, question: Words, answers: Sequence[Option], rule: int
    ) -> None:
        super().__init__(services)
        self._question, self._answers, self._rule = question, answers, rule

    def view(self) -> View:
        return PromptView(
            self._question,
            (Line(phrase("The cards are played: answer to see the verdict."), "quiet"),),
        )

    def options(self) -> Sequence[Option]:
        return self._answers

    def rules(self) -> Sequence[int]:
        return (self._rule,)


class VerdictStep(Committed):
    """A step that keeps the verdict on screen."""

    def __init__(self, report: VerdictReport) -> None:
        super().__init__(report.services)
        self.report = report

    def view(self) -> View:
        return self.report.view

    def rules(self) -> Sequence[int]:
        return self.report.rules

    def details(self) -> Sequence[Line]:
        return self.report.details

    def back(self) -> Flow:
        return self.walk_away()


class NextGroup(VerdictStep):
    def __init__(self, report: VerdictReport, then: Callable[[], Flow], group: Group) -> None:
        super().__init__(report)
        pair = phrase("{first} vs {second}", first=names(group[0]), second=names(group[1]))
        self._next = Option(phrase("Next: {group}", group=pair), then)

    def options(self) -> Sequence[Option]:
        return [self._next]


class WinnersChoice(VerdictStep):
    """Rules 14 and 15: the winner's choice, then the allies' shots."""

    def __init__(
        self,
        report: VerdictReport,
        verdict: Verdict,
        round_: Event,
        then: Callable[[VerdictReport], Flow],
    ) -> None:
        super().__init__(report)
        self._verdict, self._round, self._then = verdict, round_, then
        self._acts = list(self._possible_acts())
        self._outcome: Words = ""

    def options(self) -> Sequence[Option]:
        return [Option(self._label(*act), partial(self._choose, *act)) for act in self._acts]

    def scan(self, scan: Scan) -> Flow:
        """A loser's own card picks them as the target."""
        for index, (_, target, _) in enumerate(self._acts):
            if target and target.id in (scan.card.owner, scan.card.ref):
                self.selected = index
                self.services.tell(name(target))
                return self
        return super().scan(scan)

    def walk_away(self) -> Flow:
        flow = self._choose(*self._acts[self.selected])
        self.services.tell(self._outcome)
        while isinstance(flow, AllyShot):
            flow = flow.walk_away()
        # Nobody is there to fight on, but a mass battle's other groups still get their verdicts.
        return flow.walk_away() if isinstance(flow, BetweenRounds | NextGroup) else flow

    def _possible_acts(self) -> Iterator[tuple[Act, Fighter | None, str]]:
        decider, losers = self._verdict.decider, self._verdict.losers
        yield from (("damage", loser, "") for loser in losers)
        for action in decider.skill.actions if decider and decider.skill else ():
            yield from (("action", loser, action) for loser in losers)
        yield "mercy", None, ""

    def _label(self, act: Act, target: Fighter | None, action: str) -> Words:
        if not target:
            return phrase("Show mercy")
        what = action[:1].upper() + action[1:] or phrase(
            "Deal {damage} damage", damage=self._verdict.damage
        )
        return joined((what, name(target)), " → ")

    def _choose(self, act: Act, target: Fighter | None, action: str) -> Flow:
        self.services.unsettled = True  # so that the damage is dealt later if the disk fails now
        self.services.referee.record_choice(self._round, act, target, action)
        self.services.unsettled = False
        self._outcome = self._label(act, target, action) if target else phrase("Mercy is shown.")
        if target and act == "damage":
            self._outcome = wounded(self.services, target, self._verdict.damage or 0)
        return self._shots(self._verdict.may_shoot, self.report.noting(self._outcome))

    def _shots(self, allies: Side, report: VerdictReport) -> Flow:
        for index, ally in enumerate(allies):
            with suppress(Refusal):  # a stray shot may have felled this ally
                self.services.referee.ready(ally)
                rest = partial(self._shots, allies[index + 1 :])
                return AllyShot(report, ally, self._verdict.losers[0], self._round, rest)
        return self._then(report)
