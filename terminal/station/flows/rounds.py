"""From "Fight" to the winner's choice. Once a round has begun, no player can cancel it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from terminal.referee.fights import PlayedRound
from terminal.rules.events import Event
from terminal.rules.fight.battles import Battle, Group, Split
from terminal.rules.fight.bouts import Bout
from terminal.rules.fight.choices import WinnersAct, disarms
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.fights import Fight
from terminal.rules.permissions import Aiming
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import Viewer
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.flows.battles import split_up
from terminal.station.flows.between_rounds import BetweenRounds
from terminal.station.flows.committed import Committed, VerdictStep
from terminal.station.flows.outcomes import until_when
from terminal.station.flows.proving import on_their_card
from terminal.station.flows.shooting import AllyShot
from terminal.station.flows.verdicts import WITHDRAWN, News, VerdictReport, report_of, wounded
from terminal.station.views import Line, PromptView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.effects import as_given
from terminal.wording.verdicts import name, names

Then = Callable[[VerdictReport], Flow]


def begin(services: Services, fight: Fight) -> Flow:
    fights = services.referee.fights
    fights.settle_abandoned_round()
    services.referee.runs.require_play()
    presence = services.presence
    if missing := presence.missing_from(fight.lineup):
        raise Refusal("cards_again", names=[*map(name, missing)])
    contest = fights.begin(fight)
    presence.begin_round(fight.lineup)
    services.last_results.clear()

    def play_groups(groups: Split) -> Flow:
        return _play(services, fight, fights.split(fight, groups))

    if isinstance(contest, Battle):
        return split_up(services, contest, play_groups)
    return _play(services, fight, [contest])


def _play(
    services: Services, fight: Fight, bouts: Sequence[Bout], earlier: tuple[Event, ...] = ()
) -> Flow:
    """Ask what the first bout needs, record it, and go on. `earlier` is of the groups before."""
    bout, *rest = bouts

    def go_on(answered: Bout) -> Callable[[], Flow]:
        return partial(_play, services, fight, [answered, *rest], earlier)

    def then(report: VerdictReport) -> Flow:
        report.publish(services)
        events = (*earlier, *report.events)
        if not rest:
            return BetweenRounds(services, fight, events, report, partial(begin, services))
        play_on = partial(_play, services, fight, rest, events)
        return NextGroup(services, report, play_on, rest[0].sides)

    if (asker := bout.asker) and asker.skill:
        yes, no = go_on(bout.answer(True)), go_on(bout.answer(False))
        asked = phrase(
            "A question for {name}: {question}", name=name(asker), question=asker.skill.question
        )
        question = Question(services, asked, [Option(phrase("Yes"), yes)], no, 4)
        question.answers.append(on_their_card(question, asker.character, Option(phrase("No"), no)))
        return question
    if bout.needs_attacker:
        answers = [Option(names(it), go_on(bout.attacked_by(n))) for n, it in enumerate(bout.sides)]
        nobody = go_on(bout.attacked_by(None))
        return Question(services, phrase("Who attacked?"), answers, nobody, 13, 46)
    played = services.referee.fights.play(bout, Viewer.PUBLIC)
    report = report_of(services.referee, played, fight)
    services.tell(phrase("Round recorded"))
    return WinnersChoice(services, report, played, then) if played.acts else then(report)


class Question(Committed):
    """Whoever would gain by an answer has to give it: what is `unanswered` helps nobody."""

    def __init__(
        self,
        services: Services,
        question: Words,
        answers: list[Option],
        unanswered: Callable[[], Flow],
        *rules: int,
    ) -> None:
        super().__init__(services, question)
        self._question, self.answers, self._rules = question, answers, rules
        self._unanswered, self.selected = unanswered, None

    def view(self) -> View:
        return PromptView(
            self._question,
            (Line(phrase("The cards are played: answer to see the verdict."), "quiet"),),
        )

    def options(self) -> Sequence[Option]:
        return self.answers

    def rules(self) -> Sequence[int]:
        return self._rules

    def walk_away(self) -> Flow:
        return self._unanswered()


class NextGroup(VerdictStep):
    def __init__(
        self, services: Services, report: VerdictReport, then: Callable[[], Flow], group: Group
    ) -> None:
        super().__init__(services, report)
        pair = phrase("{first} vs {second}", first=names(group[0]), second=names(group[1]))
        self._next = Option(phrase("Next: {group}", group=pair), then)

    def options(self) -> Sequence[Option]:
        return [self._next]

    def walk_away(self) -> Flow:
        return self._next.then()

    def withdraw(self) -> Flow:
        self.report = WITHDRAWN
        return self


class WinnersChoice(VerdictStep):
    """The winner's choice, then the allies' shots."""

    def __init__(
        self, services: Services, report: VerdictReport, played: PlayedRound, then: Then
    ) -> None:
        super().__init__(services, report)
        self._played, self._then = played, then
        self._outcome: Words = ""
        self._is_begun = False  # another choice, so a loser may not fall back on the damage

    def options(self) -> Sequence[Option]:
        default, *others = (
            Option(self._label(act), partial(self._choose, act)) for act in self._played.acts
        )
        decider = self._played.verdict.decider
        winner = decider.character if decider else None
        otherwise = phrase("If you walk away, the damage is dealt.")
        first, *rest = (on_their_card(self, winner, it, otherwise) for it in (default, *others))
        begun = (replace(it, then=partial(self._begin, it)) for it in rest)
        return [first if self._is_begun else default, *begun]

    def _begin(self, option: Option) -> Flow:
        self._is_begun = True
        return option.then()

    def scan(self, scan: Scan) -> Flow:
        """A loser's own card marks them as the target."""
        for index, act in enumerate(self._played.acts):
            if act.target and act.target.id in (scan.card.owner, scan.card.ref):
                self.selected = index
                self.services.tell(name(act.target))
                return self
        return super().scan(scan)

    def walk_away(self) -> Flow:
        flow = self._choose(self._played.acts[0])
        self.services.tell(self._outcome)
        while isinstance(flow, AllyShot):
            flow = flow.walk_away()
        # Nobody is there to fight on, but a mass battle's other groups still get their verdicts.
        return flow.walk_away() if isinstance(flow, BetweenRounds | NextGroup) else flow

    def withdraw(self) -> Flow:
        return self._then(WITHDRAWN)

    def _label(self, act: WinnersAct) -> Words:
        if not act.target:
            return phrase("Show mercy")
        damage = self._played.verdict.damage
        what: Words = phrase("Deal {damage} damage", damage=damage) if damage else phrase("Strike")
        if act.action:
            what = act.action[:1].upper() + act.action[1:]
        return joined((what, name(act.target)), " → ")

    def _choose(self, act: WinnersAct) -> Flow:
        verdict = self._played.verdict
        choice = self.referee.fights.choose(self._played.event, act)
        if not act.target:
            news = News(phrase("Mercy is shown."), phrase("Mercy"))
        elif act.action:
            news = self._what_it_did(act, act.target, act.action)
        else:
            news = wounded(self.referee, act.target, verdict.damage, choice)
        self._outcome = news.words
        return self._shots(verdict.may_shoot, self.report.noting(news, choice))

    def _what_it_did(self, act: WinnersAct, target: Fighter, action: str) -> News:
        who, game = name(target), self.services.game
        if act.effect:
            words = phrase("{name}: {effect}.", name=who, effect=as_given(game, act.effect))
            words = joined((words, *until_when(self.referee, act.effect)), " ")
            return News(words, joined((who, act.effect.name), ": "))
        if disarms(game, action):
            banner = joined((who, phrase("no weapon")), ": ")
            return News(
                phrase("{name} loses the weapon until it is shown again.", name=who), banner
            )
        return News(self._label(act), joined((who, action), ": "))

    def _shots(self, allies: Side, report: VerdictReport) -> Flow:
        """Every armed ally is asked, trained or not, unless a stray shot has felled them."""
        for index, ally in enumerate(allies if report is not WITHDRAWN else ()):
            if ally.character and self.referee.people.may(ally, Aiming()):
                rest = partial(self._shots, allies[index + 1 :])
                return AllyShot(self.services, report, ally, self._played, rest)
        return self._then(report)
